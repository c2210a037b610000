#include "llvm-passes/cpu/vectorizer/Lanes.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;

namespace lanewise {
namespace {

unsigned memberCount(const Type *Ty) {
  if (const auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return Vector->getNumElements();
  return Ty->isStructTy() ? Ty->getStructNumElements()
                          : Ty->getArrayNumElements();
}

Value *memberOf(IRBuilder<> &B, Value *Whole, unsigned Index) {
  return Whole->getType()->isVectorTy() ? B.CreateExtractElement(Whole, Index)
                                        : B.CreateExtractValue(Whole, Index);
}

Value *assemble(IRBuilder<> &B, Type *Ty,
                function_ref<Value *(unsigned)> Member) {
  Value *Whole = PoisonValue::get(Ty);
  for (unsigned Index = 0; Index != memberCount(Ty); ++Index)
    Whole = Ty->isVectorTy()
                ? B.CreateInsertElement(Whole, Member(Index), Index)
                : B.CreateInsertValue(Whole, Member(Index), Index);
  return Whole;
}

} // namespace

Type *Lanes::widen(Type *Ty) const {
  if (isElement(Ty))
    return FixedVectorType::get(Ty, Width);
  if (!Ty->isStructTy())
    return ArrayType::get(widen(Ty->getContainedType(0)), memberCount(Ty));
  return StructType::get(
      Ty->getContext(),
      map_to_vector(Ty->subtypes(), [&](Type *T) { return widen(T); }));
}

Value *Lanes::splat(Value *Scalar) {
  if (isElement(Scalar->getType()))
    return B.CreateVectorSplat(Width, Scalar);
  return assemble(B, widen(Scalar->getType()), [&](unsigned Index) {
    return splat(memberOf(B, Scalar, Index));
  });
}

Constant *Lanes::offsets(Type *Ty, int64_t Stride) const {
  SmallVector<Constant *, 64> Offsets;
  for (uint64_t Lane = 0; Lane != Width; ++Lane)
    Offsets.push_back(ConstantInt::get(
        Ty, APInt(64, Lane * Stride).sextOrTrunc(Ty->getIntegerBitWidth())));
  return ConstantVector::get(Offsets);
}

Type *Lanes::offsetType(Type *Ty) const {
  return Ty->isPointerTy() ? B.getInt64Ty() : Ty;
}

Value *Lanes::advance(Value *Base, Value *Offset) {
  if (Base->getType()->isPtrOrPtrVectorTy())
    return B.CreatePtrAdd(Base, Offset);
  if (Offset->getType() != Base->getType())
    Base = splat(Base);
  return B.CreateAdd(Base, Offset);
}

Value *Lanes::extract(Value *Wide, Type *Ty, Value *Lane) {
  if (isElement(Ty))
    return B.CreateExtractElement(Wide, Lane);
  return assemble(B, Ty, [&](unsigned Index) {
    return extract(memberOf(B, Wide, Index),
                   Ty->getContainedType(Ty->isStructTy() ? Index : 0), Lane);
  });
}

Value *Lanes::insert(Value *Wide, Value *Scalar, Value *Lane) {
  if (isElement(Scalar->getType()))
    return B.CreateInsertElement(Wide, Scalar, Lane);
  return assemble(B, Wide->getType(), [&](unsigned Index) {
    return insert(memberOf(B, Wide, Index), memberOf(B, Scalar, Index), Lane);
  });
}

Value *Lanes::select(Value *Condition, Value *IfTrue, Value *IfFalse) {
  if (isAll(Condition))
    return IfTrue;
  if (!IfTrue->getType()->isAggregateType())
    return B.CreateSelect(Condition, IfTrue, IfFalse);
  return assemble(B, IfTrue->getType(), [&](unsigned Index) {
    return select(Condition, memberOf(B, IfTrue, Index),
                  memberOf(B, IfFalse, Index));
  });
}

Constant *Lanes::allLanes() const {
  return Constant::getAllOnesValue(widen(B.getInt1Ty()));
}

bool Lanes::isAll(const Value *Mask) {
  return isa<Constant>(Mask) && cast<Constant>(Mask)->isAllOnesValue();
}

Value *Lanes::restrict(Value *Mask, Value *Condition) {
  return select(Mask, Condition, Constant::getNullValue(Mask->getType()));
}

Value *Lanes::bits(Value *Mask) {
  return B.CreateBitCast(Mask, B.getIntNTy(Width));
}

Value *Lanes::any(Value *Mask) {
  return isAll(Mask) ? B.getTrue() : B.CreateIsNotNull(bits(Mask));
}

Value *Lanes::firstLane(Value *Mask) {
  if (isAll(Mask))
    return B.getInt64(0);
  return B.CreateBinaryIntrinsic(
      Intrinsic::cttz, B.CreateZExt(bits(Mask), B.getInt64Ty()), B.getTrue());
}

Value *Lanes::lastLane(Value *Mask) {
  if (isAll(Mask))
    return B.getInt64(Width - 1);
  return B.CreateXor(B.CreateBinaryIntrinsic(
                         Intrinsic::ctlz,
                         B.CreateZExt(bits(Mask), B.getInt64Ty()), B.getTrue()),
                     63);
}

Value *Lanes::ifElse(Value *Condition, Branch Usual, Branch Rare) {
  if (auto *Known = dyn_cast<ConstantInt>(Condition))
    return Known->isOne() ? Usual() : Rare();
  BasicBlock *Join = createBlock("join");
  BasicBlock *Else = createBlock("rare");
  BasicBlock *Then = createBlock("usual");
  B.CreateCondBr(Condition, Then, Else,
                 MDBuilder(B.getContext()).createBranchWeights(16, 1));
  auto Emit = [&](BasicBlock *&Block, Branch Body) {
    B.SetInsertPoint(Block);
    Value *Result = Body();
    Block = B.GetInsertBlock();
    B.CreateBr(Join);
    return Result;
  };
  Value *UsualResult = Emit(Then, Usual);
  Value *RareResult = Emit(Else, Rare);
  B.SetInsertPoint(Join);
  if (!UsualResult)
    return nullptr;
  PHINode *Result = B.CreatePHI(UsualResult->getType(), 2);
  Result->addIncoming(UsualResult, Then);
  Result->addIncoming(RareResult, Else);
  return Result;
}

Value *Lanes::forEachLane(Value *Mask, Value *Initial,
                          function_ref<Value *(Value *, Value *)> Body) {
  Value *Active = B.CreateZExt(bits(Mask), B.getInt64Ty());
  BasicBlock *Before = B.GetInsertBlock();
  BasicBlock *After = createBlock("lanes.done");
  BasicBlock *Step = createBlock("lane");
  BasicBlock *Test = createBlock("lanes");
  B.CreateBr(Test);

  // With every lane active, a counter spares the loop its bit scans.
  bool Counted = isAll(Mask);
  B.SetInsertPoint(Test);
  PHINode *Left = B.CreatePHI(B.getInt64Ty(), 2);
  Left->addIncoming(Counted ? B.getInt64(0) : Active, Before);
  PHINode *Result = Initial ? B.CreatePHI(Initial->getType(), 2) : nullptr;
  B.CreateCondBr(B.CreateICmpEQ(Left, B.getInt64(Counted ? Width : 0)), After,
                 Step);

  B.SetInsertPoint(Step);
  Value *Updated = Body(
      Counted ? Left
              : B.CreateBinaryIntrinsic(Intrinsic::cttz, Left, B.getTrue()),
      Result);
  Left->addIncoming(Counted
                        ? B.CreateAdd(Left, B.getInt64(1))
                        : B.CreateAnd(Left, B.CreateSub(Left, B.getInt64(1))),
                    B.GetInsertBlock());
  if (Result) {
    Result->addIncoming(Initial, Before);
    Result->addIncoming(Updated, B.GetInsertBlock());
  }
  B.CreateBr(Test);
  B.SetInsertPoint(After);
  return Result;
}

BasicBlock *Lanes::createBlock(const Twine &Name) {
  BasicBlock *Current = B.GetInsertBlock();
  return BasicBlock::Create(B.getContext(), Name, Current->getParent(),
                            Current->getNextNode());
}

AllocaInst *Lanes::createVariable(Type *Ty, const Twine &Name) {
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Ty, nullptr, Name);
}

} // namespace lanewise

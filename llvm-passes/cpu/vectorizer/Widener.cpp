#include "llvm-passes/cpu/vectorizer/Widener.h"

#include "llvm-passes/cpu/VectorOperations.h"
#include "llvm-passes/device/AccessGroups.h"
#include "llvm-passes/device/MathFunctions.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanewise {
namespace {

bool isDisjointOr(const Instruction &I) {
  const auto *Or = dyn_cast<PossiblyDisjointInst>(&I);
  return Or && Or->isDisjoint();
}

/// Whether a vector of the type is laid out in memory like an array.
bool packsLikeArray(Type *Ty, const DataLayout &Layout) {
  return Lanes::isElement(Ty) &&
         Layout.getTypeSizeInBits(Ty) == Layout.getTypeAllocSizeInBits(Ty);
}

/// Each load of consecutive elements would test for a full mask. With many, one
/// test and a second copy of the block is less code and fewer branches.
bool repaysFullCopy(const BasicBlock &Block, const ShapeAnalysis &Shapes) {
  constexpr unsigned MinLoads = 4, MaxInstructionsPerLoad = 16;
  unsigned Loads = count_if(Block, [&](const Instruction &I) {
    const auto *Load = dyn_cast<LoadInst>(&I);
    return Load && !isScattered(I, Shapes) &&
           Shapes.of(Load->getPointerOperand()).Stride &&
           isa<LoadInst>(getUnderlyingObject(Load->getPointerOperand()));
  });
  // All vectors of a group must meet at the same barrier.
  return Loads >= MinLoads && Block.size() <= Loads * MaxInstructionsPerLoad &&
         none_of(Block, [](const Instruction &I) {
           return builtinOf(&I) == Builtin::Barrier;
         });
}

} // namespace

Value *Widener::baseOf(Value *Old) const { return Values.lookup_or(Old, Old); }

Value *Widener::lanesOf(Value *Old) {
  Shape S = Shapes.of(Old);
  if (!S.isLinear())
    return Values.at(Old);
  if (S.isUniform())
    return L.splat(baseOf(Old));
  return L.advance(baseOf(Old),
                   L.offsets(L.offsetType(Old->getType()), S.Stride));
}

void Widener::widenBlock(BasicBlock &Block, Value *ActiveLanes) {
  Mask = ActiveLanes;
  AccessGroups Groups(Shapes);
  Groups.addBlock(Block);
  if (Lanes::isAll(Mask) || !repaysFullCopy(Block, Shapes))
    return widenInstructions(Block, Groups);

  // Later accesses look through their addresses, so they may need any value.
  SmallMapVector<Instruction *,
                 SmallVector<std::pair<Value *, BasicBlock *>, 2>, 16>
      Copies;
  auto Copy = [&](Value *Active) -> Value * {
    SaveAndRestore Known(Mask, Active);
    SaveAndRestore Tested(TestsForFullMask, false);
    widenInstructions(Block, Groups);
    for (Instruction &I : Block)
      if (!isa<PHINode>(I) && !I.use_empty())
        Copies[&I].emplace_back(Values.at(&I), B.GetInsertBlock());
    return nullptr;
  };
  L.ifElse(
      B.CreateAndReduce(Mask), [&] { return Copy(L.allLanes()); },
      [&] { return Copy(ActiveLanes); });
  for (const auto &[Old, Both] : Copies) {
    PHINode *Joined = B.CreatePHI(Both[0].first->getType(), 2);
    for (auto [New, From] : Both)
      Joined->addIncoming(New, From);
    define(Old, Joined);
  }
}

void Widener::widenInstructions(BasicBlock &Block, const AccessGroups &Groups) {
  for (Instruction &I : Block) {
    if (isa<PHINode>(I) || I.isTerminator())
      continue;
    B.SetCurrentDebugLocation(I.getDebugLoc());
    if (Value *New =
            isa<LoadInst, StoreInst>(I) ? widenAccess(I, Groups) : widen(I))
      define(&I, New);
  }
}

Value *Widener::widen(Instruction &I) {
  std::optional<Builtin> Kind = builtinOf(&I);
  if (Kind == Builtin::SubGroupLocalId)
    return B.getInt32(0);
  if (Kind && isGroupOperation(*Kind))
    return widenCollective(cast<CallInst>(I), *Kind);
  if (Shapes.of(&I).isLinear())
    return computeBase(I);

  if (const MathFunction *Math = mathFunctionOf(I)) {
    return callVectorOperation(
        B, MathPrefix + Math->Name + ".",
        map_to_vector(seq(Math->Operands), [&](unsigned Index) {
          // Odd values in idle lanes would send the library down a slow path.
          Value *Operand = lanesOf(I.getOperand(Index));
          return L.select(Mask, Operand,
                          ConstantFP::get(Operand->getType(), 0.5));
        }));
  }
  if (auto *Atomic = dyn_cast<AtomicRMWInst>(&I))
    return widenAtomic(*Atomic);
  Value *Wide = nullptr;
  if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    Wide = widenCompareExchange(*Exchange);
  else if (auto *Call = dyn_cast<CallInst>(&I))
    Wide = widenCall(*Call);
  else
    Wide = widenElementwise(I);
  return Wide ? Wide : repeatPerLane(I);
}

Value *Widener::copyWith(Instruction &I, ArrayRef<Value *> Operands,
                         Type *Result) {
  Instruction *Copy = I.clone();
  Copy->mutateType(Result);
  for (auto [Index, Operand] : enumerate(Operands))
    Copy->setOperand(Index, Operand);
  // What held within one work-item need not hold between several.
  Copy->setMetadata(LLVMContext::MD_alias_scope, nullptr);
  Copy->setMetadata(LLVMContext::MD_noalias, nullptr);
  if (!isa<AllocaInst>(I) && !isa<CallInst>(I))
    Copy->dropUnknownNonDebugMetadata(LLVMContext::MD_tbaa);
  if (auto *Call = dyn_cast<CallInst>(Copy); Call && !builtinOf(Call))
    Call->dropUBImplyingAttrsAndMetadata();
  return B.Insert(Copy, I.getName());
}

Value *Widener::computeBase(Instruction &I) {
  bool Uniform = all_of(I.operands(),
                        [&](const Use &U) { return Shapes.of(U).isUniform(); });
  if (!Uniform && isa<SExtInst, ZExtInst>(I)) {
    // Without a proof of its own, a zext is linear only by its nneg flag.
    Value *Narrow = I.getOperand(0);
    return extendBase(Narrow, I.getType(),
                      isa<SExtInst>(I) ||
                          Shapes.proveExtension(Narrow, /*Signed=*/false) ==
                              ExtensionProof::None);
  }
  auto Operands =
      map_to_vector(I.operands(), [&](const Use &U) { return baseOf(U); });
  if (!Uniform && isDisjointOr(I))
    return B.CreateAdd(Operands[0], Operands[1], I.getName());
  auto *Base = cast<Instruction>(copyWith(I, Operands, I.getType()));
  // Lane 0 may be idle, and then nothing was promised about its value.
  if (!Uniform)
    Base->dropPoisonGeneratingFlags();
  return Base;
}

Value *Widener::extendBase(Value *Old, Type *To, bool Signed) {
  switch (Shapes.proveExtension(Old, Signed)) {
  case ExtensionProof::NoLaneWraps:
    return B.CreateIntCast(baseOf(Old), To, Signed);
  case ExtensionProof::NoOverflow:
    break;
  case ExtensionProof::None: // Linear only because `zext nneg` says so.
  case ExtensionProof::NonNegative:
    return B.CreateSExt(baseOf(Old), To);
  }
  auto &I = cast<Instruction>(*Old);
  if (isa<TruncInst>(I))
    return B.CreateTrunc(baseOf(I.getOperand(0)), To);
  Value *Left = extendBase(I.getOperand(0), To, Signed);
  Value *Right = extendBase(I.getOperand(1), To, Signed);
  return B.CreateBinOp(isDisjointOr(I) ? Instruction::Add
                                       : cast<BinaryOperator>(I).getOpcode(),
                       Left, Right);
}

/// A size_t id that fits in an int needs half the registers to compare.
Value *Widener::compareNarrow(ICmpInst &Test) {
  Value *Id = Test.getOperand(0), *Bound = Test.getOperand(1);
  CmpInst::Predicate Predicate = Test.getPredicate();
  if (Shapes.of(Id).isUniform()) {
    std::swap(Id, Bound);
    Predicate = CmpInst::getSwappedPredicate(Predicate);
  }
  Shape S = Shapes.of(Id);
  if (!Id->getType()->isIntegerTy(64) || Test.isSigned() || !S.isLinear() ||
      !Shapes.of(Bound).isUniform() ||
      computeKnownBits(Id, Test.getDataLayout()).countMaxActiveBits() > 31)
    return nullptr;
  Type *Int = B.getInt32Ty();
  Value *Clamped = B.CreateBinaryIntrinsic(Intrinsic::umin, baseOf(Bound),
                                           B.getInt64(1U << 31));
  return B.CreateICmp(
      Predicate,
      L.advance(B.CreateTrunc(baseOf(Id), Int), L.offsets(Int, S.Stride)),
      L.splat(B.CreateTrunc(Clamped, Int)));
}

/// Idle lanes must not divide by 0, nor the lowest integer by -1. A divisor
/// that the lanes share stays shared, which is quicker.
void Widener::makeDivisionSafe(Instruction &I,
                               MutableArrayRef<Value *> Operands) {
  Value *Divisor = I.getOperand(1);
  if (!Shapes.of(Divisor).isUniform()) {
    Operands[1] = L.select(Mask, Operands[1],
                           ConstantInt::get(Operands[1]->getType(), 1));
    return;
  }
  Operands[0] = L.select(Mask, Operands[0],
                         Constant::getNullValue(Operands[0]->getType()));
  Operands[1] = L.splat(L.select(L.any(Mask), baseOf(Divisor),
                                 ConstantInt::get(Divisor->getType(), 1)));
}

Value *Widener::widenElementwise(Instruction &I) {
  if (Value *Narrow =
          isa<ICmpInst>(I) ? compareNarrow(cast<ICmpInst>(I)) : nullptr)
    return Narrow;
  if (auto *Select = dyn_cast<SelectInst>(&I);
      Select && !Select->getCondition()->getType()->isVectorTy()) {
    Value *Condition = Select->getCondition();
    Value *Wide = L.select(
        Shapes.of(Condition).isUniform() ? baseOf(Condition)
                                         : lanesOf(Condition),
        lanesOf(Select->getTrueValue()), lanesOf(Select->getFalseValue()));
    if (auto *New = dyn_cast<SelectInst>(Wide); New && New->use_empty())
      New->copyIRFlags(&I);
    return Wide;
  }
  if (auto *Extract = dyn_cast<ExtractValueInst>(&I))
    return B.CreateExtractValue(lanesOf(I.getOperand(0)),
                                Extract->getIndices());
  if (auto *Insert = dyn_cast<InsertValueInst>(&I))
    return B.CreateInsertValue(lanesOf(I.getOperand(0)),
                               lanesOf(I.getOperand(1)), Insert->getIndices());
  if (isa<ExtractElementInst, InsertElementInst>(I)) {
    auto *Index = dyn_cast<ConstantInt>(I.getOperand(I.getNumOperands() - 1));
    Value *Whole = lanesOf(I.getOperand(0));
    if (!Index || Index->uge(Whole->getType()->getArrayNumElements()))
      return nullptr;
    unsigned Member = Index->getZExtValue();
    return isa<ExtractElementInst>(I)
               ? B.CreateExtractValue(Whole, Member)
               : B.CreateInsertValue(Whole, lanesOf(I.getOperand(1)), Member);
  }

  if (!isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, FreezeInst,
           GetElementPtrInst>(I) ||
      !Lanes::isElement(I.getType()) ||
      !Lanes::isElement(I.getOperand(0)->getType()))
    return nullptr;
  auto Operands = map_to_vector(I.operands(), [&](const Use &U) {
    return isa<GetElementPtrInst>(I) && Shapes.of(U).isUniform() ? baseOf(U)
                                                                 : lanesOf(U);
  });
  if (I.isIntDivRem() && !isSafeToSpeculativelyExecute(&I))
    makeDivisionSafe(I, Operands);
  return copyWith(I, Operands, L.widen(I.getType()));
}

Value *Widener::widenCall(CallInst &Call) {
  Intrinsic::ID Id = Call.getIntrinsicID();
  if (!isTriviallyScalarizable(Id, nullptr))
    return nullptr;
  SmallVector<Value *> Arguments;
  for (auto [Index, Argument] : enumerate(Call.args())) {
    bool StaysScalar = isVectorIntrinsicWithScalarOpAtArg(Id, Index, nullptr);
    if (!Lanes::isElement(Argument->getType()) ||
        (StaysScalar && !Shapes.of(Argument).isUniform()))
      return nullptr;
    Arguments.push_back(StaysScalar ? baseOf(Argument) : lanesOf(Argument));
  }
  return B.CreateIntrinsic(L.widen(Call.getType()), Id, Arguments,
                           isa<FPMathOperator>(Call) ? &Call : nullptr);
}

/// Operands and result go through memory once, instead of in every iteration.
Value *Widener::repeatPerLane(Instruction &I) {
  const DataLayout &Layout = I.getDataLayout();
  auto Operands = map_to_vector(I.operands(), [&](const Use &U) -> Value * {
    if (Shapes.of(U).isLinear())
      return baseOf(U);
    Value *Wide = lanesOf(U);
    if (!packsLikeArray(U->getType(), Layout))
      return Wide;
    AllocaInst *Spill = L.createVariable(Wide->getType(), "operand");
    B.CreateStore(Wide, Spill);
    return Spill;
  });
  auto OperandIn = [&](const Use &U, Value *Lane) -> Value * {
    Value *Operand = Operands[U.getOperandNo()];
    Type *Ty = U->getType();
    Shape S = Shapes.of(U);
    if (S.isUniform())
      return Operand;
    if (S.isLinear())
      return L.advance(Operand,
                       B.CreateTrunc(B.CreateMul(Lane, B.getInt64(S.Stride)),
                                     L.offsetType(Ty)));
    return packsLikeArray(Ty, Layout)
               ? B.CreateLoad(Ty, B.CreateGEP(Ty, Operand, Lane))
               : L.extract(Operand, Ty, Lane);
  };

  Type *Ty = I.getType();
  Type *WideTy = I.use_empty() ? nullptr : L.widen(Ty);
  AllocaInst *Results = WideTy && packsLikeArray(Ty, Layout)
                            ? L.createVariable(WideTy, "results")
                            : nullptr;
  Value *Wide = L.forEachLane(
      Mask, WideTy && !Results ? PoisonValue::get(WideTy) : nullptr,
      [&](Value *Lane, Value *SoFar) -> Value * {
        Value *Result = copyWith(
            I,
            map_to_vector(I.operands(),
                          [&](const Use &U) { return OperandIn(U, Lane); }),
            Ty);
        if (Results)
          B.CreateStore(Result, B.CreateGEP(Ty, Results, Lane));
        return SoFar ? L.insert(SoFar, Result, Lane) : nullptr;
      });
  return Results ? B.CreateLoad(WideTy, Results) : Wide;
}

} // namespace lanewise

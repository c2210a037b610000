// The back end mishandles aggregates in registers and most vector types. Every
// driver vectorizes across work-items, so it would split them anyway.
#include "llvm-passes/device/RunPasses.h"
#include "llvm-passes/spirv/Passes.h"
#include "llvm-passes/spirv/Rewrite.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanewise::spirv {
namespace {

/// LLVM's scalarizer leaves casts between vectors and scalars alone.
Value *expandBitCast(IRBuilder<> &B, Instruction &I) {
  if (!isa<BitCastInst>(I))
    return nullptr;
  auto *From = dyn_cast<FixedVectorType>(I.getOperand(0)->getType());
  auto *To = dyn_cast<FixedVectorType>(I.getType());
  if (!From && !To)
    return nullptr;
  if (From && To && From->getNumElements() == To->getNumElements())
    return nullptr;

  Type *Whole = B.getIntNTy(I.getType()->getPrimitiveSizeInBits());
  Value *Bits = From ? ConstantInt::get(Whole, 0)
                     : B.CreateBitCast(I.getOperand(0), Whole);
  for (unsigned Index = 0; From && Index != From->getNumElements(); ++Index) {
    uint64_t Width = From->getScalarSizeInBits();
    Value *Element = B.CreateBitCast(
        B.CreateExtractElement(I.getOperand(0), Index), B.getIntNTy(Width));
    Bits = B.CreateOr(B.CreateShl(B.CreateZExt(Element, Whole), Index * Width),
                      Bits);
  }
  if (!To)
    return B.CreateBitCast(Bits, I.getType());
  Value *Result = PoisonValue::get(To);
  for (unsigned Index = 0; Index != To->getNumElements(); ++Index) {
    uint64_t Width = To->getScalarSizeInBits();
    Value *Element =
        B.CreateTrunc(B.CreateLShr(Bits, Index * Width), B.getIntNTy(Width));
    Result = B.CreateInsertElement(
        Result, B.CreateBitCast(Element, To->getElementType()), Index);
  }
  return Result;
}

/// Copies an aggregate field by field, so that only fields are ever used.
Value *rebuild(IRBuilder<> &B, Type *Ty,
               function_ref<Value *(ArrayRef<unsigned>, Type *)> Field,
               SmallVector<unsigned> Path = {}) {
  if (!Ty->isAggregateType())
    return Field(Path, Ty);
  Value *Result = PoisonValue::get(Ty);
  unsigned Count =
      Ty->isArrayTy() ? Ty->getArrayNumElements() : Ty->getStructNumElements();
  Path.push_back(0);
  for (unsigned &Index = Path.back(); Index != Count; ++Index)
    Result = B.CreateInsertValue(
        Result,
        rebuild(B, ExtractValueInst::getIndexedType(Ty, Index), Field, Path),
        Index);
  return Result;
}

Value *splitAggregate(IRBuilder<> &B, Instruction &I) {
  auto *Store = dyn_cast<StoreInst>(&I);
  Type *Ty = Store ? Store->getValueOperand()->getType() : I.getType();
  if (!Ty->isAggregateType() || !isa<LoadInst, StoreInst, SelectInst>(I))
    return nullptr;
  return rebuild(B, Ty, [&](ArrayRef<unsigned> Path, Type *Field) -> Value * {
    auto Of = [&](unsigned Operand) {
      return B.CreateExtractValue(I.getOperand(Operand), Path);
    };
    if (isa<SelectInst>(I))
      return B.CreateSelect(I.getOperand(0), Of(1), Of(2));
    SmallVector<Value *> Indices = {B.getInt32(0)};
    for (unsigned Index : Path)
      Indices.push_back(B.getInt32(Index));
    uint64_t Offset = I.getDataLayout().getIndexedOffsetInType(Ty, Indices);
    Value *Address =
        B.CreatePtrAdd(getLoadStorePointerOperand(&I), B.getInt64(Offset));
    Align Alignment = commonAlignment(getLoadStoreAlignment(&I), Offset);
    if (!Store)
      return B.CreateAlignedLoad(Field, Address, Alignment, I.isVolatile());
    B.CreateAlignedStore(Of(0), Address, Alignment, I.isVolatile());
    return PoisonValue::get(Field);
  });
}

Value *forwardField(IRBuilder<> &, Instruction &I) {
  auto *Extract = dyn_cast<ExtractValueInst>(&I);
  if (!Extract || I.getType()->isAggregateType())
    return nullptr;
  return FindInsertedValue(I.getOperand(0), Extract->getIndices());
}

} // namespace

void scalarizeVectors(Module &M) {
  runPasses(M, "function(expand-reductions)");
  rewrite(M, expandBitCast);
  runPasses(M, "function(scalarizer<load-store>,adce)");
}

void scalarizeAggregates(Module &M) {
  for (Function &F : M) {
    SmallVector<PHINode *> Phis;
    for (Instruction &I : instructions(F))
      if (isa<PHINode>(I) && I.getType()->isAggregateType())
        Phis.push_back(cast<PHINode>(&I));
    for (PHINode *Phi : Phis)
      DemotePHIToStack(Phi);
  }
  rewrite(M, splitAggregate);
  runPasses(M, "function(sroa)");
  rewrite(M, forwardField);
  runPasses(M, "function(instsimplify,adce)");
}

} // namespace lanewise::spirv

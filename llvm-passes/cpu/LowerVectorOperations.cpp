#include "llvm-passes/cpu/LowerVectorOperations.h"
#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/cpu/VectorOperations.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanewise {
namespace {

Value *permute(IRBuilder<> &B, Value *Values, Value *Indices,
               CpuVectorSet Set) {
  unsigned Width = laneCount(Values);
  if (auto *Known = dyn_cast<Constant>(Indices))
    return B.CreateShuffleVector(
        Values, map_to_vector(seq(Width), [&](unsigned Lane) {
          auto *Index = dyn_cast<ConstantInt>(Known->getAggregateElement(Lane));
          return Index ? int(Index->getZExtValue() % Width) : 0;
        }));

  // The back end makes one instruction of this pattern within a register.
  unsigned Bits = Values->getType()->getScalarSizeInBits();
  unsigned Lanes = Set == CpuVectorSet::Sse2
                       ? Width
                       : std::min(Width, (128U << unsigned(Set)) / Bits);
  Indices = B.CreateZExtOrTrunc(B.CreateAnd(Indices, Width - 1),
                                Indices->getType()->getWithNewBitWidth(Bits));
  return inPieces(B, Indices, Lanes, [&](ArrayRef<Value *> Piece) {
    Value *Within = B.CreateAnd(Piece[0], Lanes - 1);
    Value *Result = nullptr;
    for (unsigned First = 0; First != Width; First += Lanes) {
      Value *Source = slice(B, Values, First, Lanes);
      Value *Moved = PoisonValue::get(Source->getType());
      for (unsigned Lane = 0; Lane != Lanes; ++Lane)
        Moved = B.CreateInsertElement(
            Moved,
            B.CreateExtractElement(Source,
                                   B.CreateExtractElement(Within, Lane)),
            Lane);
      Value *Start = ConstantInt::get(Within->getType(), First);
      Result = Result ? B.CreateSelect(B.CreateICmpUGE(Piece[0], Start), Moved,
                                       Result)
                      : Moved;
    }
    return Result;
  });
}

void lower(Instruction &I, CpuVectorSet Set) {
  if (I.isBinaryOp() && I.getType()->isVectorTy() && laneCount(&I) > 2)
    return lowerVectorArithmetic(I, Set);
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->getCalledFunction())
    return;
  if (Call->getCalledFunction()->getName().starts_with(PermutePrefix)) {
    IRBuilder<> B(Call);
    Call->replaceAllUsesWith(
        permute(B, Call->getArgOperand(0), Call->getArgOperand(1), Set));
    Call->eraseFromParent();
  } else if (is_contained({Intrinsic::masked_load, Intrinsic::masked_store,
                           Intrinsic::masked_gather, Intrinsic::masked_scatter},
                          Call->getIntrinsicID())) {
    lowerMaskedAccess(cast<IntrinsicInst>(I), Set);
  }
}

} // namespace

void lowerVectorOperations(Module &M) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    CpuVectorSet Set = vectorSetOf(F);
    for (Instruction *I : to_vector(make_pointer_range(instructions(F))))
      lower(*I, Set);
  }
}

} // namespace lanewise

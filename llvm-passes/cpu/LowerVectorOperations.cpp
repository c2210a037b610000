#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/cpu/VectorOperations.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Replaces `I` by `Quick` where the condition holds. `Quick` may give null.
void addFastPath(Instruction &I, Value *Condition,
                 function_ref<Value *(IRBuilder<> &)> Quick) {
  Instruction *Then = nullptr, *Else = nullptr;
  SplitBlockAndInsertIfThenElse(Condition, I.getIterator(), &Then, &Else);
  BasicBlock *Join = I.getParent();
  I.moveBefore(Else->getIterator());
  IRBuilder<> B(Then);
  Value *Result = Quick(B);
  if (I.use_empty())
    return;
  PHINode *Merged = PHINode::Create(I.getType(), 2, "", Join->begin());
  I.replaceAllUsesWith(Merged);
  Merged->addIncoming(Result, Then->getParent());
  Merged->addIncoming(&I, Else->getParent());
}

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

/// x86 divides integers one at a time. A double holds 32-bit operands, and
/// their quotient closely enough that it truncates to the right integer.
Value *divideAsDoubles(IRBuilder<> &B, const Instruction &I, Value *Dividend,
                       Value *Divisor, bool Signed) {
  Type *Ty = Dividend->getType();
  Type *Real = Ty->getWithNewType(
      Ty->getScalarSizeInBits() <= 16 ? B.getFloatTy() : B.getDoubleTy());
  auto ToReal = Signed ? Instruction::SIToFP : Instruction::UIToFP;
  Value *Quotient =
      B.CreateCast(Signed ? Instruction::FPToSI : Instruction::FPToUI,
                   B.CreateFDiv(B.CreateCast(ToReal, Dividend, Real),
                                B.CreateCast(ToReal, Divisor, Real)),
                   Ty);
  bool Remainder =
      I.getOpcode() == Instruction::SRem || I.getOpcode() == Instruction::URem;
  return Remainder ? B.CreateSub(Dividend, B.CreateMul(Quotient, Divisor))
                   : Quotient;
}

void lowerDivision(Instruction &I) {
  IRBuilder<> B(&I);
  Value *Dividend = I.getOperand(0), *Divisor = I.getOperand(1);
  unsigned Bits = I.getType()->getScalarSizeInBits();
  if (Bits <= 32 && !isa<Constant>(Divisor)) {
    bool Signed = I.getOpcode() == Instruction::SDiv ||
                  I.getOpcode() == Instruction::SRem;
    I.replaceAllUsesWith(divideAsDoubles(B, I, Dividend, Divisor, Signed));
    I.eraseFromParent();
    return;
  }
  if (Bits != 64)
    return;
  // Most 64-bit divisions are of indices, which are small.
  Value *High = B.CreateLShr(B.CreateFreeze(B.CreateOr(Dividend, Divisor)), 31);
  Value *Small = B.CreateAndReduce(B.CreateIsNull(High));
  addFastPath(I, Small, [&](IRBuilder<> &B) {
    Type *Narrow = I.getType()->getWithNewBitWidth(32);
    Value *Left = B.CreateTrunc(Dividend, Narrow);
    Value *Right = B.CreateTrunc(Divisor, Narrow);
    return B.CreateZExt(
        isa<Constant>(Right)
            ? B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), Left, Right)
            : divideAsDoubles(B, I, Left, Right, /*Signed=*/true),
        I.getType());
  });
}

/// Before AVX-512, masked stores are slow, and masked loads of small elements
/// are done lane by lane.
void skipFullMask(IntrinsicInst &Access, CpuVectorSet Set) {
  bool Stores = Access.getIntrinsicID() == Intrinsic::masked_store;
  Value *Address = Access.getArgOperand(Stores ? 1 : 0);
  Value *Mask = Access.getArgOperand(Stores ? 2 : 1);
  if (isa<Constant>(Mask) || (!Stores && Set == CpuVectorSet::Avx2 &&
                              Access.getType()->getScalarSizeInBits() >= 32))
    return;
  Align Alignment = Access.getParamAlign(Stores ? 1 : 0).valueOrOne();
  addFastPath(Access, IRBuilder<>(&Access).CreateAndReduce(Mask),
              [&](IRBuilder<> &B) -> Value * {
                if (Stores)
                  return B.CreateAlignedStore(Access.getArgOperand(0), Address,
                                              Alignment);
                return B.CreateAlignedLoad(Access.getType(), Address,
                                           Alignment);
              });
}

void lower(Instruction &I, CpuVectorSet Set) {
  if (I.isIntDivRem() && I.getType()->isVectorTy() && laneCount(&I) > 2)
    return lowerDivision(I);
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->getCalledFunction())
    return;
  if (Call->getCalledFunction()->getName().starts_with(PermutePrefix)) {
    IRBuilder<> B(Call);
    Call->replaceAllUsesWith(
        permute(B, Call->getArgOperand(0), Call->getArgOperand(1), Set));
    Call->eraseFromParent();
  } else if (Set != CpuVectorSet::Avx512 &&
             is_contained({Intrinsic::masked_load, Intrinsic::masked_store},
                          Call->getIntrinsicID())) {
    skipFullMask(cast<IntrinsicInst>(I), Set);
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

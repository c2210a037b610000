#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/cpu/VectorOperations.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"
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

/// x86 divides integers one at a time. A double holds 32-bit operands, and
/// their quotient closely enough that it truncates to the right integer.
Value *divideAsDoubles(IRBuilder<> &B, const Instruction &I, Value *Dividend,
                       Value *Divisor, bool Signed) {
  Type *Ty = Dividend->getType();
  Type *Real = Ty->getWithNewType(
      Ty->getScalarSizeInBits() <= 16 ? B.getFloatTy() : B.getDoubleTy());
  auto ToReal = Signed ? Instruction::SIToFP : Instruction::UIToFP;
  Value *Exact = B.CreateCast(ToReal, Dividend, Real);
  if (Value *Common = getSplatValue(Divisor)) {
    // A reciprocal that is a little too large never leaves a product below the
    // quotient, and never lifts one to the next integer.
    Type *Scalar = Real->getScalarType();
    Value *Reciprocal =
        B.CreateFDiv(ConstantFP::get(Scalar, Scalar->isFloatTy() ? 1 + 0x1p-20
                                                                 : 1 + 0x1p-40),
                     B.CreateCast(ToReal, Common, Scalar));
    Exact =
        B.CreateFMul(Exact, B.CreateVectorSplat(laneCount(Exact), Reciprocal));
  } else {
    Exact = B.CreateFDiv(Exact, B.CreateCast(ToReal, Divisor, Real));
  }
  Value *Quotient = B.CreateCast(
      Signed ? Instruction::FPToSI : Instruction::FPToUI, Exact, Ty);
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
    Value *Common = getSplatValue(Divisor);
    Value *Right =
        Common ? B.CreateVectorSplat(laneCount(&I),
                                     B.CreateTrunc(Common, B.getInt32Ty()))
               : B.CreateTrunc(Divisor, Narrow);
    return B.CreateZExt(
        isa<Constant>(Right)
            ? B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), Left, Right)
            : divideAsDoubles(B, I, Left, Right, /*Signed=*/true),
        I.getType());
  });
}

/// x86 gathers nothing smaller than 32 bits. The aligned word around a smaller
/// element is on the same page, so reading it cannot fault.
void gatherWords(IntrinsicInst &Gather) {
  IRBuilder<> B(&Gather);
  Type *Ty = Gather.getType();
  Type *Words = Ty->getWithNewType(B.getInt32Ty());
  Type *Longs = Ty->getWithNewType(B.getInt64Ty());
  Value *Addresses = B.CreatePtrToInt(Gather.getArgOperand(0), Longs);
  Value *Mask = Gather.getArgOperand(1);
  Value *Around =
      B.CreateMaskedGather(Words,
                           B.CreateIntToPtr(B.CreateAnd(Addresses, ~3ULL),
                                            Gather.getArgOperand(0)->getType()),
                           Align(4), Mask);
  Value *Shift =
      B.CreateShl(B.CreateAnd(B.CreateTrunc(Addresses, Words), 3), 3);
  Value *Elements = B.CreateTrunc(B.CreateLShr(Around, Shift),
                                  VectorType::getInteger(cast<VectorType>(Ty)));
  Gather.replaceAllUsesWith(B.CreateSelect(Mask, B.CreateBitCast(Elements, Ty),
                                           Gather.getArgOperand(2)));
  Gather.eraseFromParent();
}

/// Whether the CPU would be slow over the mask, mostly by testing each lane.
bool maskIsSlow(const IntrinsicInst &Access, CpuVectorSet Set) {
  bool Loads = !Access.getType()->isVoidTy();
  const Value *Data = Loads ? &Access : Access.getArgOperand(0);
  bool Small = Access.getDataLayout().getTypeSizeInBits(
                   Data->getType()->getScalarType()) < 32;
  switch (Access.getIntrinsicID()) {
  case Intrinsic::masked_load:
    return Set == CpuVectorSet::Sse2 || (Set == CpuVectorSet::Avx2 && Small);
  case Intrinsic::masked_store:
    return Set != CpuVectorSet::Avx512;
  case Intrinsic::masked_gather:
    return Set == CpuVectorSet::Sse2;
  default:
    return Set != CpuVectorSet::Avx512 || Small;
  }
}

void lowerMaskedAccess(IntrinsicInst &Access, CpuVectorSet Set) {
  bool Loads = !Access.getType()->isVoidTy();
  unsigned AddressIndex = Loads ? 0 : 1;
  Value *Address = Access.getArgOperand(AddressIndex);
  Value *Mask = Access.getArgOperand(AddressIndex + 1);
  Align Alignment = Access.getParamAlign(AddressIndex).valueOrOne();
  bool Scattered = Address->getType()->isVectorTy();
  unsigned Bits = Access.getType()->getScalarSizeInBits();
  if (Loads && Scattered && Set != CpuVectorSet::Sse2 && laneCount(Mask) > 2 &&
      (Bits == 8 || (Bits == 16 && Alignment >= 2)))
    return gatherWords(Access);
  if (isa<Constant>(Mask) || !maskIsSlow(Access, Set))
    return;

  addFastPath(
      Access, IRBuilder<>(&Access).CreateAndReduce(Mask),
      [&](IRBuilder<> &B) -> Value * {
        if (Scattered) {
          Instruction *Unmasked = B.Insert(Access.clone());
          Unmasked->setOperand(AddressIndex + 1,
                               Constant::getAllOnesValue(Mask->getType()));
          return Unmasked;
        }
        if (Loads)
          return B.CreateAlignedLoad(Access.getType(), Address, Alignment);
        return B.CreateAlignedStore(Access.getArgOperand(0), Address,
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

#include "llvm-passes/cpu/LowerVectorOperations.h"
#include "llvm-passes/cpu/VectorOperations.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace lanewise {
namespace {

bool isRemainder(const Instruction &I) {
  return I.getOpcode() == Instruction::SRem ||
         I.getOpcode() == Instruction::URem;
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
  return isRemainder(I) ? B.CreateSub(Dividend, B.CreateMul(Quotient, Divisor))
                        : Quotient;
}

/// The high half of a 128-bit product, from those of 32 bits that x86 has.
Value *multiplyHigh(IRBuilder<> &B, Value *X, Value *Y) {
  auto Low = [&](Value *V) { return B.CreateAnd(V, UINT32_MAX); };
  auto High = [&](Value *V) { return B.CreateLShr(V, 32); };
  Value *First = B.CreateAdd(B.CreateMul(High(X), Low(Y)),
                             High(B.CreateMul(Low(X), Low(Y))));
  Value *Second = B.CreateAdd(B.CreateMul(Low(X), High(Y)), Low(First));
  return B.CreateAdd(B.CreateMul(High(X), High(Y)),
                     B.CreateAdd(High(First), High(Second)));
}

/// The operand of a 128-bit product in 64 bits, or null.
Value *narrowFactor(IRBuilder<> &B, Value *Wide, bool Signed) {
  Type *Ty = Wide->getType()->getWithNewBitWidth(64);
  Value *Narrow = nullptr;
  const APInt *Number = nullptr;
  if (match(Wide, m_APInt(Number)) &&
      (Signed ? Number->isSignedIntN(64) : Number->isIntN(64)))
    return B.CreateTrunc(Wide, Ty);
  bool Extends = Signed ? match(Wide, m_SExtLike(m_Value(Narrow)))
                        : match(Wide, m_ZExt(m_Value(Narrow)));
  return Extends && Narrow->getType() == Ty ? B.CreateFreeze(Narrow) : nullptr;
}

/// Replaces the uses of the product that take one half of it.
void lowerLongProduct(Instruction &Product) {
  IRBuilder<> B(&Product);
  bool Signed = any_of(Product.operands(), IsaPred<SExtInst>);
  Value *X = narrowFactor(B, Product.getOperand(0), Signed);
  Value *Y = narrowFactor(B, Product.getOperand(1), Signed);
  if (!X || !Y)
    return;
  Value *Low = B.CreateMul(X, Y), *High = multiplyHigh(B, X, Y);
  if (Signed)
    High = B.CreateSub(High, B.CreateAdd(B.CreateAnd(B.CreateAShr(X, 63), Y),
                                         B.CreateAnd(B.CreateAShr(Y, 63), X)));
  auto ReplaceTruncations = [&](Value *Whole, Value *Half) {
    for (User *U : Whole->users())
      if (isa<TruncInst>(U) && U->getType() == Half->getType())
        U->replaceAllUsesWith(Half);
  };
  ReplaceTruncations(&Product, Low);
  for (User *U : Product.users())
    if (match(U, m_Shr(m_Value(), m_SpecificInt(64))))
      ReplaceTruncations(U, High);
}

/// Barrett's method: one scalar division gives a reciprocal, and that a
/// quotient which is at most one too small.
Value *divideByCommon(IRBuilder<> &B, const Instruction &I, Value *Common,
                      bool Signed) {
  auto Magnitude = [&](Value *V) {
    return Signed ? B.CreateBinaryIntrinsic(Intrinsic::abs, V, B.getFalse())
                  : V;
  };
  Value *Given = B.CreateFreeze(I.getOperand(0)), *Dividend = Magnitude(Given);
  Value *Divisor = B.CreateVectorSplat(laneCount(&I), Magnitude(Common));
  Value *Reciprocal = B.CreateUDiv(B.getInt64(UINT64_MAX), Magnitude(Common));
  Value *Quotient =
      multiplyHigh(B, Dividend, B.CreateVectorSplat(laneCount(&I), Reciprocal));
  Value *Rest = B.CreateSub(Dividend, B.CreateMul(Quotient, Divisor));
  Value *IsShort = B.CreateICmpUGE(Rest, Divisor);
  Value *Result =
      isRemainder(I)
          ? B.CreateSelect(IsShort, B.CreateSub(Rest, Divisor), Rest)
          : B.CreateAdd(Quotient, B.CreateZExt(IsShort, I.getType()));
  if (!Signed)
    return Result;
  Value *Sign = isRemainder(I) ? Given : B.CreateXor(Given, I.getOperand(1));
  return B.CreateSelect(B.CreateIsNeg(Sign), B.CreateNeg(Result), Result);
}

void lowerDivision(Instruction &I, CpuVectorSet Set) {
  IRBuilder<> B(&I);
  Value *Dividend = I.getOperand(0), *Divisor = I.getOperand(1);
  unsigned Bits = I.getType()->getScalarSizeInBits();
  bool Signed =
      I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  if (Bits <= 32 && !isa<Constant>(Divisor)) {
    I.replaceAllUsesWith(divideAsDoubles(B, I, Dividend, Divisor, Signed));
    I.eraseFromParent();
    return;
  }
  if (Bits != 64)
    return;
  Value *Common = getSplatValue(Divisor);
  // Most 64-bit divisions are of indices, which are small.
  Value *High = B.CreateLShr(B.CreateFreeze(B.CreateOr(Dividend, Divisor)), 31);
  Value *Small = B.CreateAndReduce(B.CreateIsNull(High));
  addFastPath(I, Small, [&](IRBuilder<> &B) {
    Type *Narrow = I.getType()->getWithNewBitWidth(32);
    Value *Left = B.CreateTrunc(Dividend, Narrow);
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
  // LLVM multiplies by a constant's reciprocal, but one lane at a time.
  if (Common && (!isa<Constant>(Common) ||
                 (Set == CpuVectorSet::Avx512 && !match(Common, m_Power2())))) {
    B.SetInsertPoint(&I);
    I.replaceAllUsesWith(divideByCommon(B, I, Common, Signed));
    I.eraseFromParent();
  }
}

} // namespace

void lowerVectorArithmetic(Instruction &I, CpuVectorSet Set) {
  if (I.isIntDivRem())
    lowerDivision(I, Set);
  else if (I.getOpcode() == Instruction::Mul &&
           I.getType()->isIntOrIntVectorTy(128) && Set == CpuVectorSet::Avx512)
    lowerLongProduct(I);
}

} // namespace lanewise

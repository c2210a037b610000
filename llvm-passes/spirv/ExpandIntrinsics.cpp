// The back end aborts on many intrinsics, and writes helper functions for
// others. Drivers match the plain forms again, and these work at any width.
#include "llvm-passes/spirv/Passes.h"
#include "llvm-passes/spirv/Rewrite.h"

#include "llvm/IR/IntrinsicInst.h"

#include <cmath>

using namespace llvm;

namespace lanewise::spirv {
namespace {

Value *countOnes(IRBuilder<> &B, Value *X) {
  Type *Ty = X->getType();
  unsigned Bits = Ty->getIntegerBitWidth();
  if (isLegalWidth(Bits))
    return callBuiltin(B, "__spirv_ocl_popcount", Ty, X);
  Value *Sum = B.getInt64(0);
  for (unsigned First = 0; First < Bits; First += 64)
    Sum = B.CreateAdd(Sum,
                      countOnes(B, B.CreateZExtOrTrunc(B.CreateLShr(X, First),
                                                       B.getInt64Ty())));
  return B.CreateZExtOrTrunc(Sum, Ty);
}

Value *countLeadingZeros(IRBuilder<> &B, Value *X) {
  unsigned Bits = X->getType()->getIntegerBitWidth();
  if (isLegalWidth(Bits))
    return callBuiltin(B, "__spirv_ocl_clz", X->getType(), X);
  for (unsigned Shift = 1; Shift < Bits; Shift *= 2)
    X = B.CreateOr(X, B.CreateLShr(X, Shift));
  return countOnes(B, B.CreateNot(X));
}

/// Reverses the order of the pieces of `Unit` bits.
Value *reversePieces(IRBuilder<> &B, Value *X, unsigned Unit) {
  Type *Ty = X->getType();
  unsigned Bits = PowerOf2Ceil(Ty->getIntegerBitWidth());
  X = B.CreateZExt(X, B.getIntNTy(Bits));
  for (unsigned Half = Unit; Half < Bits; Half *= 2) {
    APInt Mask = APInt::getSplat(Bits, APInt::getLowBitsSet(2 * Half, Half));
    X = B.CreateOr(B.CreateShl(B.CreateAnd(X, Mask), Half),
                   B.CreateAnd(B.CreateLShr(X, Half), Mask));
  }
  return B.CreateTrunc(B.CreateLShr(X, Bits - Ty->getIntegerBitWidth()), Ty);
}

Value *funnelShift(IRBuilder<> &B, IntrinsicInst &Call) {
  Value *High = Call.getArgOperand(0);
  Value *Low = Call.getArgOperand(1);
  Type *Ty = Call.getType();
  unsigned Bits = Ty->getIntegerBitWidth();
  Value *Count =
      B.CreateURem(Call.getArgOperand(2), ConstantInt::get(Ty, Bits));
  // In two steps, because a shift by the whole width is undefined.
  Value *Rest = B.CreateSub(ConstantInt::get(Ty, Bits - 1), Count);
  if (Call.getIntrinsicID() == Intrinsic::fshl)
    return B.CreateOr(B.CreateShl(High, Count),
                      B.CreateLShr(B.CreateLShr(Low, 1), Rest));
  return B.CreateOr(B.CreateShl(B.CreateShl(High, 1), Rest),
                    B.CreateLShr(Low, Count));
}

/// Arithmetic that reports overflow or saturates, done at twice the width.
Value *checkedArithmetic(IRBuilder<> &B, BinaryOpIntrinsic &Call) {
  Type *Ty = Call.getLHS()->getType();
  unsigned Bits = Ty->getIntegerBitWidth();
  auto Widen = [&](Value *X) {
    return B.CreateIntCast(X, B.getIntNTy(2 * Bits), Call.isSigned());
  };
  Value *Exact = B.CreateBinOp(Call.getBinaryOp(), Widen(Call.getLHS()),
                               Widen(Call.getRHS()));
  Value *Result = B.CreateTrunc(Exact, Ty);
  Value *Overflows = B.CreateICmpNE(Widen(Result), Exact);
  if (isa<WithOverflowInst>(Call))
    return createPair(B, Result, Overflows);
  APInt Max = Call.isSigned() ? APInt::getSignedMaxValue(Bits)
                              : APInt::getMaxValue(Bits);
  Value *Limit =
      B.CreateSelect(B.CreateIsNeg(Exact), B.getInt(~Max), B.getInt(Max));
  return B.CreateSelect(Overflows, Limit, Result);
}

Value *saturatingConversion(IRBuilder<> &B, Value *X, Type *Ty, bool Signed) {
  unsigned Bits = Ty->getIntegerBitWidth();
  APInt Max =
      Signed ? APInt::getSignedMaxValue(Bits) : APInt::getMaxValue(Bits);
  double End = std::ldexp(1.0, int(Bits - Signed));
  auto Real = [&](double V) { return ConstantFP::get(X->getType(), V); };
  Value *Result = Signed ? B.CreateFPToSI(X, Ty) : B.CreateFPToUI(X, Ty);
  Result = B.CreateSelect(B.CreateFCmpOGE(X, Real(End)), B.getInt(Max), Result);
  Result = B.CreateSelect(B.CreateFCmpOLE(X, Real(Signed ? -End : 0)),
                          B.getInt(~Max), Result);
  return B.CreateSelect(B.CreateFCmpUNO(X, X), ConstantInt::get(Ty, 0), Result);
}

Value *bitsOf(IRBuilder<> &B, Value *X) {
  return B.CreateBitCast(X, B.getIntNTy(X->getType()->getScalarSizeInBits()));
}

/// Each class is one interval of the bit patterns.
Value *isInClass(IRBuilder<> &B, Value *X, FPClassTest Classes) {
  const fltSemantics &Format = X->getType()->getFltSemantics();
  APInt Infinity = APFloat::getInf(Format).bitcastToAPInt();
  APInt Sign = APInt::getSignMask(Infinity.getBitWidth());
  const std::pair<FPClassTest, APInt> Ends[] = {
      {fcZero, APInt(Sign.getBitWidth(), 1)},
      {fcSubnormal, APFloat::getSmallestNormalized(Format).bitcastToAPInt()},
      {fcNormal, Infinity},
      {fcInf, Infinity + 1},
      {fcSNan, APFloat::getQNaN(Format).bitcastToAPInt()},
      {fcQNan, Sign}};
  Value *Bits = bitsOf(B, X);
  Value *Result = B.getFalse();
  APInt Begin = APInt::getZero(Sign.getBitWidth());
  for (const auto &[Class, End] : Ends) {
    auto Test = [&](FPClassTest Side, const APInt &First) {
      if (Classes & Class & (Side | fcNan))
        Result = B.CreateOr(B.CreateICmpULT(B.CreateSub(Bits, B.getInt(First)),
                                            B.getInt(End - Begin)),
                            Result);
    };
    Test(fcPositive, Begin);
    Test(fcNegative, Begin | Sign);
    Begin = End;
  }
  return Result;
}

/// A NaN wins, and -0 is less than +0.
Value *extremum(IRBuilder<> &B, Value *X, Value *Y, bool IsMax) {
  Value *XIsLess =
      B.CreateSelect(B.CreateFCmpOEQ(X, Y), B.CreateIsNeg(bitsOf(B, X)),
                     B.CreateFCmpOLT(X, Y));
  return B.CreateSelect(B.CreateFCmpUNO(X, Y), B.CreateFAdd(X, Y),
                        B.CreateSelect(XIsLess, IsMax ? Y : X, IsMax ? X : Y));
}

Value *expand(IRBuilder<> &B, Instruction &I) {
  if (isa<FreezeInst>(I))
    return isa<UndefValue>(I.getOperand(0))
               ? Constant::getNullValue(I.getType())
               : I.getOperand(0);
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!Call)
    return nullptr;
  Type *Ty = Call->getType();
  Value *X = Call->arg_size() > 0 ? Call->getArgOperand(0) : nullptr;
  Value *Y = Call->arg_size() > 1 ? Call->getArgOperand(1) : nullptr;
  if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(Call))
    return B.CreateSelect(B.CreateICmp(MinMax->getPredicate(), X, Y), X, Y);
  if (auto *Checked = dyn_cast<BinaryOpIntrinsic>(Call))
    return checkedArithmetic(B, *Checked);
  if (auto *Order = dyn_cast<CmpIntrinsic>(Call))
    return B.CreateSub(
        B.CreateZExt(B.CreateICmp(Order->getGTPredicate(), X, Y), Ty),
        B.CreateZExt(B.CreateICmp(Order->getLTPredicate(), X, Y), Ty));

  switch (Intrinsic::ID Id = Call->getIntrinsicID()) {
  case Intrinsic::abs:
    return B.CreateSelect(B.CreateIsNeg(X), B.CreateNeg(X), X);
  case Intrinsic::ctpop:
    return countOnes(B, X);
  case Intrinsic::ctlz:
    return countLeadingZeros(B, X);
  case Intrinsic::cttz:
    return countOnes(B, B.CreateAnd(B.CreateNot(X),
                                    B.CreateSub(X, ConstantInt::get(Ty, 1))));
  case Intrinsic::bswap:
    return reversePieces(B, X, 8);
  case Intrinsic::bitreverse:
    return reversePieces(B, X, 1);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return funnelShift(B, *Call);
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return saturatingConversion(B, X, Ty, Id == Intrinsic::fptosi_sat);
  case Intrinsic::is_fpclass:
    return isInClass(B, X, FPClassTest(cast<ConstantInt>(Y)->getZExtValue()));
  case Intrinsic::maximum:
  case Intrinsic::minimum:
    return extremum(B, X, Y, Id == Intrinsic::maximum);
  case Intrinsic::ptrmask:
    return B.CreatePtrAdd(
        X, B.CreateNeg(
               B.CreateAnd(B.CreatePtrToInt(X, Y->getType()), B.CreateNot(Y))));
  case Intrinsic::canonicalize:
  case Intrinsic::arithmetic_fence:
  case Intrinsic::annotation:
  case Intrinsic::ptr_annotation:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::strip_invariant_group:
    return X;
  case Intrinsic::prefetch:
  case Intrinsic::donothing:
    return PoisonValue::get(B.getInt1Ty());
  default:
    // The rest of these are only hints to the optimiser.
    if (Call->isAssumeLikeIntrinsic())
      return PoisonValue::get(Ty->isVoidTy() ? B.getInt1Ty() : Ty);
    return nullptr;
  }
}

} // namespace

void expandIntrinsics(Module &M) { rewrite(M, expand); }

} // namespace lanewise::spirv

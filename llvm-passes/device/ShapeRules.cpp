// The shape of an instruction, given the shapes of its operands.
//
// Whenever a rule says "linear", the same operation on the operands' bases
// gives the result's base. Extensions are the exception; see ExtensionProof.
#include "llvm-passes/device/Shapes.h"

#include "llvm/Analysis/SimplifyQuery.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace lanewise {
namespace {

Shape sum(Shape A, Shape B) {
  Shape::Certainty Kind = std::max(A.Kind, B.Kind);
  if (Kind == Shape::Varying)
    return Shape::varying();
  return {Kind, int64_t(uint64_t(A.Stride) + uint64_t(B.Stride)),
          std::min(A.BaseZeros, B.BaseZeros)};
}

Shape scaled(Shape S, uint64_t Factor) {
  if (S.isVarying())
    return S;
  unsigned Zeros = S.isLinear() ? S.BaseZeros + countr_zero(Factor) : 0;
  return {S.Kind, int64_t(uint64_t(S.Stride) * Factor), std::min(64U, Zeros)};
}

Shape guessed(Shape S) { return S.isVarying() ? S : Shape::likely(S.Stride); }

bool probablyUniform(Shape S) { return !S.isVarying() && S.Stride == 0; }

/// Steps this small leave room for 64 lanes in an int, and in a wider type.
bool isModest(int64_t Stride) { return isInt<20>(Stride); }

} // namespace

std::optional<unsigned> ShapeAnalysis::laneBits(Shape S) const {
  if (!S.isLinear() || S.Stride < 0 || !isModest(S.Stride))
    return std::nullopt;
  unsigned Bits = bit_width(uint64_t(S.Stride) * (Width - 1));
  return Bits <= S.BaseZeros ? std::optional(Bits) : std::nullopt;
}

ExtensionProof ShapeAnalysis::proveExtension(const Value *V, bool Signed,
                                             unsigned Depth) const {
  Shape S = of(V);
  unsigned TypeBits = V->getType()->getScalarSizeInBits();
  if (S.isUniform() || laneBits(S).value_or(TypeBits) < TypeBits)
    return ExtensionProof::NoLaneWraps;
  constexpr unsigned MaxDepth = 6;
  if (!S.isLinear() || !isModest(S.Stride) || TypeBits < 32 ||
      Depth == MaxDepth)
    return ExtensionProof::None;

  const auto *I = cast<Instruction>(V);
  auto Extends = [&](const Value *Operand) {
    return proveExtension(Operand, Signed, Depth + 1) != ExtensionProof::None &&
           isModest(of(Operand).Stride);
  };
  bool NoOverflow = match(I, m_DisjointOr(m_Value(), m_Value()));
  if (isa<OverflowingBinaryOperator>(I) || isa<TruncInst>(I))
    NoOverflow = Signed ? I->hasNoSignedWrap() : I->hasNoUnsignedWrap();
  // The stride must not have wrapped either.
  const APInt *Factor = nullptr;
  if (match(I, m_Mul(m_Value(), m_APInt(Factor))))
    NoOverflow &= Signed ? Factor->isSignedIntN(32) : Factor->isIntN(31);
  else if (match(I, m_Shl(m_Value(), m_APInt(Factor))))
    NoOverflow &= Factor->ult(31);
  if (NoOverflow && Factor)
    NoOverflow = S.Stride == of(I->getOperand(0)).Stride *
                                 (I->isShift() ? 1LL << Factor->getZExtValue()
                                               : Factor->getSExtValue());
  if (NoOverflow &&
      (isa<TruncInst>(I) ? of(I->getOperand(0)).Stride == S.Stride &&
                               I->getOperand(0)->getType()->isIntegerTy(64)
                         : all_of(I->operands(), Extends)))
    return ExtensionProof::NoOverflow;
  if (S.Stride > 0 && isKnownNonNegative(V, Layout))
    return ExtensionProof::NonNegative;
  return ExtensionProof::None;
}

Shape ShapeAnalysis::transferExtension(const Value *V, bool Signed) const {
  return proveExtension(V, Signed) == ExtensionProof::None ? guessed(of(V))
                                                           : of(V);
}

Shape ShapeAnalysis::transferAddress(const GetElementPtrInst &Address) const {
  Shape Result = of(Address.getPointerOperand());
  for (auto Step = gep_type_begin(Address); Step != gep_type_end(Address);
       ++Step) {
    if (Step.isStruct())
      continue;
    const Value *Index = Step.getOperand();
    bool NeedsExtension =
        !Index->getType()->isIntegerTy(64) && !of(Index).isUniform();
    Result = sum(Result, scaled(NeedsExtension ? guessed(of(Index)) : of(Index),
                                Step.getSequentialElementStride(Layout)));
  }
  Result.BaseZeros = 0;
  return Result;
}

/// Operations that treat the lane's bits and the base's bits apart.
Shape ShapeAnalysis::transferBits(const Instruction &I) const {
  Shape Left = of(I.getOperand(0));
  Shape Right = of(I.getOperand(1));
  if (I.isCommutative() && Left.isUniform())
    std::swap(Left, Right);
  if (Left.isVarying() || !probablyUniform(Right))
    return Shape::varying();

  unsigned TypeBits = I.getOperand(0)->getType()->getScalarSizeInBits();
  unsigned Bits = laneBits(Left).value_or(TypeBits);
  bool Separate = Bits < TypeBits && Right.isUniform();
  bool RightClearsLanes = Separate && Right.BaseZeros >= Bits;
  const auto *Constant = dyn_cast<ConstantInt>(I.getOperand(1));
  uint64_t Number = Constant ? Constant->getValue().getLimitedValue() : 0;
  uint64_t Span =
      SaturatingMultiply<uint64_t>(AbsoluteValue(Left.Stride), Width);
  Shape Lowest =
      Shape::linear(Left.Stride, std::min(Left.BaseZeros, Right.BaseZeros));

  switch (I.getOpcode()) {
  case Instruction::And:
    if (RightClearsLanes)
      return Shape::uniform();
    if (Separate && unsigned(countr_one(Number)) >= Bits)
      return Left;
    if (Constant && Number && (1ULL << countr_zero(Number)) >= Span)
      return Shape::likely(0);
    return !Constant || (isMask_64(Number) && Number >= Span - 1)
               ? guessed(Left)
               : Shape::varying();
  case Instruction::Or:
  case Instruction::Xor:
    if (RightClearsLanes)
      return Lowest;
    return Constant && Constant->isMinusOne() ? sum(scaled(Left, -1), Right)
                                              : Shape::varying();
  case Instruction::LShr:
  case Instruction::AShr:
    if (!Constant)
      return Shape::likely(0);
    if (Number >= TypeBits)
      return Shape::varying();
    if (Separate && Number >= Bits)
      return Shape::uniform();
    if (unsigned(countr_zero(uint64_t(Left.Stride))) >= Number)
      return Separate ? Shape::linear(Left.Stride >> Number,
                                      Left.BaseZeros - unsigned(Number))
                      : Shape::likely(Left.Stride >> Number);
    return (1ULL << Number) >= Span ? Shape::likely(0) : Shape::varying();
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::URem:
  case Instruction::SRem: {
    bool Remainder = I.getOpcode() == Instruction::URem ||
                     I.getOpcode() == Instruction::SRem;
    bool Unsigned = I.getOpcode() == Instruction::UDiv ||
                    I.getOpcode() == Instruction::URem ||
                    isKnownNonNegative(I.getOperand(0), Layout);
    if (RightClearsLanes && Unsigned)
      return Remainder ? Lowest : Shape::uniform();
    if (Constant && Number < Span)
      return Shape::varying();
    return Shape::likely(Remainder ? Left.Stride : 0);
  }
  default: {
    CmpInst::Predicate Test =
        ICmpInst::getUnsignedPredicate(cast<ICmpInst>(I).getPredicate());
    bool SplitsBelow = Test == CmpInst::ICMP_ULT || Test == CmpInst::ICMP_UGE;
    bool SplitsAbove = Test == CmpInst::ICMP_UGT || Test == CmpInst::ICMP_ULE;
    return (SplitsBelow && RightClearsLanes) ||
                   (SplitsAbove && Separate &&
                    unsigned(countr_one(Number)) >= Bits)
               ? Shape::uniform()
               : Shape::varying();
  }
  }
}

Shape ShapeAnalysis::transferArithmetic(const Instruction &I) const {
  auto Operand = [&](unsigned Index) { return of(I.getOperand(Index)); };
  const APInt *Number = nullptr;
  switch (I.getOpcode()) {
  case Instruction::Add:
    return sum(Operand(0), Operand(1));
  case Instruction::Sub:
    return sum(Operand(0), scaled(Operand(1), -1));
  case Instruction::Mul:
    return match(I.getOperand(1), m_APInt(Number))
               ? scaled(Operand(0), Number->getSExtValue())
               : Shape::varying();
  case Instruction::Shl:
    return match(I.getOperand(1), m_APInt(Number)) && Number->ult(64)
               ? scaled(Operand(0), 1ULL << Number->getZExtValue())
               : Shape::varying();
  case Instruction::Trunc:
    return Operand(0);
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
    return cast<CastInst>(I).isNoopCast(Layout) ? Operand(0) : Shape::varying();
  case Instruction::Freeze:
    // Each lane may freeze poison to any value, so also to the linear one.
    return Operand(0);
  case Instruction::SExt:
    return transferExtension(I.getOperand(0), /*Signed=*/true);
  case Instruction::ZExt:
    if (I.hasNonNeg() && Operand(0).isLinear() && Operand(0).Stride > 0 &&
        isModest(Operand(0).Stride) &&
        I.getOperand(0)->getType()->isIntegerTy(32))
      return Operand(0);
    return transferExtension(I.getOperand(0), /*Signed=*/false);
  case Instruction::GetElementPtr:
    return transferAddress(cast<GetElementPtrInst>(I));
  case Instruction::Or:
    if (cast<PossiblyDisjointInst>(I).isDisjoint())
      return sum(Operand(0), Operand(1));
    [[fallthrough]];
  case Instruction::And:
  case Instruction::Xor:
  case Instruction::LShr:
  case Instruction::AShr:
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::URem:
  case Instruction::SRem:
  case Instruction::ICmp:
    return I.getOperand(0)->getType()->isIntegerTy() ? transferBits(I)
                                                     : Shape::varying();
  default:
    if (isa<MinMaxIntrinsic>(I) && probablyUniform(Operand(1)))
      return guessed(Operand(0));
    if (isa<MinMaxIntrinsic>(I) && probablyUniform(Operand(0)))
      return guessed(Operand(1));
    return Shape::varying();
  }
}

Shape ShapeAnalysis::transfer(const Instruction &I) const {
  auto AllOperands = [&](auto Test) {
    return all_of(I.operands(), [&](const Use &U) { return Test(of(U)); });
  };
  if (AllOperands([](Shape S) { return S.isUniform(); })) {
    bool KeepsZeros = I.getOpcode() == Instruction::Add ||
                      I.getOpcode() == Instruction::Sub ||
                      isa<ZExtInst, SExtInst, TruncInst>(I);
    unsigned Zeros = KeepsZeros ? 64 : 0;
    for (const Value *Operand : I.operands())
      Zeros = std::min(Zeros, of(Operand).BaseZeros);
    return Shape::uniform(Zeros);
  }
  if (AllOperands(probablyUniform))
    return Shape::likely(0);

  auto IsWord = [](const Value *V) {
    return V->getType()->isIntOrPtrTy() &&
           V->getType()->getScalarSizeInBits() <= 64;
  };
  if (!IsWord(&I) || !all_of(I.operands(), IsWord))
    return Shape::varying();
  Shape Result = transferArithmetic(I);
  if (I.getType()->isIntegerTy())
    Result.Stride =
        SignExtend64(Result.Stride, I.getType()->getIntegerBitWidth());
  return Result;
}

} // namespace lanewise

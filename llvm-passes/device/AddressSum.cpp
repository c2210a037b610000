#include "llvm-passes/device/AddressSum.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace lanewise {
namespace {

constexpr unsigned MaxDepth = 6;

/// If `V` is a sum or a constant multiple, visits its operands with their
/// factors.
template <typename Operand, typename Visitor>
bool takeApart(Operand *V, Visitor Visit) {
  Value *Left = nullptr, *Right = nullptr;
  const APInt *Number = nullptr;
  if (match(V, m_AddLike(m_Value(Left), m_Value(Right)))) {
    Visit(Left, 1);
    Visit(Right, 1);
  } else if (match(V, m_Mul(m_Value(Left), m_APInt(Number)))) {
    Visit(Left, Number->getSExtValue());
  } else if (match(V, m_Shl(m_Value(Left), m_APInt(Number))) &&
             Number->ult(31)) {
    Visit(Left, 1ULL << Number->getZExtValue());
  } else {
    return false;
  }
  return true;
}

} // namespace

void AddressSum::addPointer(Value *V, const DataLayout &Layout) {
  SmallMapVector<Value *, APInt, 4> Indices;
  APInt Offset(64, 0);
  auto *Step = dyn_cast<GEPOperator>(V);
  if (!Step || !Step->collectOffset(Layout, 64, Indices, Offset)) {
    ++Terms[V];
    return;
  }
  Constant += Offset.getZExtValue();
  for (const auto &[Operand, Scale] : reverse(Indices))
    if (Operand->getType()->isIntegerTy(64))
      addWide(Operand, Scale.getZExtValue(), 0);
    else
      addSignExtended(Operand, Scale.getZExtValue());
  addPointer(Step->getPointerOperand(), Layout);
}

void AddressSum::addWide(Value *V, uint64_t Scale, unsigned Depth) {
  Value *Narrow = nullptr;
  if (auto *Number = dyn_cast<ConstantInt>(V)) {
    Constant += Scale * Number->getZExtValue();
  } else if (!Index && match(V, m_ZExtOrSExt(m_Value(Narrow))) &&
             Narrow->getType()->isIntegerTy(32)) {
    Index = V;
    IndexScale = Scale;
    IndexMayWrap = !match(V, m_SExtLike(m_Value()));
    addToIndex(Narrow, 1, 0);
  } else if (match(V, m_SExtLike(m_Value(Narrow)))) {
    addSignExtended(Narrow, Scale);
  } else if (Depth == MaxDepth ||
             !takeApart(V, [&](Value *Part, uint64_t Factor) {
               addWide(Part, Scale * Factor, Depth + 1);
             })) {
    Terms[V] += Scale;
  }
}

void AddressSum::addSignExtended(const Value *V, uint64_t Scale) {
  const Value *Inner = nullptr;
  const APInt *Number = nullptr;
  for (; match(V, m_NSWAddLike(m_Value(Inner), m_APInt(Number))); V = Inner)
    Constant += Scale * Number->getSExtValue();
  Terms[V] += Scale;
}

/// Modulo 2^32. Only small factors and constants are known not to wrap here.
void AddressSum::addToIndex(const Value *V, uint32_t Scale, unsigned Depth) {
  if (auto *Number = dyn_cast<ConstantInt>(V)) {
    int64_t Exact = IndexConstant + Scale * Number->getSExtValue();
    IndexConstant = int32_t(Exact);
    IndexMayWrap |= Exact != IndexConstant;
  } else if (Depth != MaxDepth &&
             takeApart(V, [&](Value *Part, uint64_t Factor) {
               IndexMayWrap |=
                   !isUInt<16>(Factor) || !isUInt<16>(Scale * Factor);
               addToIndex(Part, Scale * Factor, Depth + 1);
             })) {
    IndexMayWrap |= isa<OverflowingBinaryOperator>(V) &&
                    !cast<OverflowingBinaryOperator>(V)->hasNoSignedWrap();
  } else {
    IndexTerms[V] += Scale;
  }
}

} // namespace lanewise

#include "llvm-passes/cpu/LowerVectorOperations.h"
#include "llvm-passes/cpu/VectorOperations.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/PatternMatch.h"

#include <numeric>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace lanewise {
namespace {

/// `Base + Indices * Scale`, with signed indices of 32 bits. A gather or
/// scatter then has twice the lanes that it has with pointers.
struct NarrowAddresses {
  Value *Base, *Indices;
  uint64_t Scale;

  Value *create(IRBuilder<> &B) const {
    return B.CreateGEP(ArrayType::get(B.getInt8Ty(), Scale), Base, Indices);
  }
};

Value *commonValueOf(Value *V) {
  return V->getType()->isVectorTy() ? getSplatValue(V) : V;
}

std::optional<NarrowAddresses> narrowIndex(IRBuilder<> &B, Value *Base,
                                           Value *Index, uint64_t Scale) {
  constexpr uint64_t MaxScale = 8;
  Type *Ints = Index->getType()->getWithNewBitWidth(32);
  uint64_t Kept = std::gcd(Scale, MaxScale), Factor = Scale / Kept;
  Value *Source = Index;
  match(Index, m_ZExtOrSExt(m_Value(Source)));
  bool Unsigned = !match(Index, m_SExtLike(m_Value())) && Source != Index;
  if (ComputeMaxSignificantBits(Index, B.GetInsertBlock()->getDataLayout()) +
              Log2_64_Ceil(Factor) <=
          32 ||
      (Factor == 1 && !Unsigned && Source->getType() == Ints)) {
    Value *Indices = B.CreateIntCast(Source, Ints, !Unsigned);
    return NarrowAddresses{
        Base,
        Factor == 1 ? Indices
                    : B.CreateMul(Indices, ConstantInt::get(Ints, Factor)),
        Kept};
  }
  if (Factor != 1 || Source->getType() != Ints)
    return std::nullopt;
  // An unsigned index is a signed one from the middle of its range.
  return NarrowAddresses{B.CreatePtrAdd(Base, B.getInt64(Scale << 31)),
                         B.CreateXor(Source, 1U << 31), Scale};
}

std::optional<NarrowAddresses> narrowAddresses(IRBuilder<> &B,
                                               Value *Addresses) {
  SmallMapVector<Value *, APInt, 4> Terms;
  APInt Offset(64, 0);
  while (!commonValueOf(Addresses)) {
    auto *Step = dyn_cast<GEPOperator>(Addresses);
    if (!Step || !Step->collectOffset(B.GetInsertBlock()->getDataLayout(), 64,
                                      Terms, Offset))
      return std::nullopt;
    Addresses = Step->getPointerOperand();
  }
  Value *Base = B.CreatePtrAdd(commonValueOf(Addresses), B.getInt(Offset));
  Terms.remove_if([&](const auto &Term) {
    Value *Common = commonValueOf(Term.first);
    if (Common)
      Base = B.CreatePtrAdd(
          Base, B.CreateMul(B.CreateSExtOrTrunc(Common, B.getInt64Ty()),
                            B.getInt(Term.second)));
    return Common;
  });
  if (Terms.size() != 1 || !Terms.front().second.isStrictlyPositive())
    return std::nullopt;
  return narrowIndex(B, Base, Terms.front().first,
                     Terms.front().second.getZExtValue());
}

/// The aligned words around the elements, and each element's byte in its word.
std::pair<Value *, Value *> wordsAround(IRBuilder<> &B, Value *Addresses,
                                        std::optional<NarrowAddresses> Narrow) {
  Type *Ints = Addresses->getType()->getWithNewType(B.getInt32Ty());
  auto RoundDown = [&](Value *Pointer) {
    Type *Ty = Pointer->getType();
    return B.CreateIntToPtr(
        B.CreateAnd(
            B.CreatePtrToInt(Pointer, Ty->getWithNewType(B.getInt64Ty())),
            ~3ULL),
        Ty);
  };
  if (!Narrow)
    return {RoundDown(Addresses),
            B.CreateAnd(B.CreatePtrToInt(Addresses, Ints), 3)};

  Value *Bytes = B.CreateVectorSplat(
      laneCount(Addresses),
      B.CreateAnd(B.CreatePtrToInt(Narrow->Base, B.getInt32Ty()), 3));
  Narrow->Base = RoundDown(Narrow->Base);
  if (unsigned Shift = Log2_64(Narrow->Scale); Shift < 2) {
    Bytes =
        B.CreateAdd(Bytes, B.CreateAnd(B.CreateShl(Narrow->Indices, Shift), 3));
    Narrow->Indices = B.CreateAdd(B.CreateAShr(Narrow->Indices, 2 - Shift),
                                  B.CreateLShr(Bytes, 2));
    Narrow->Scale = 4;
  }
  return {Narrow->create(B), B.CreateAnd(Bytes, 3)};
}

/// x86 gathers nothing smaller than 32 bits. The aligned word around a smaller
/// element is on the same page, so reading it cannot fault.
void gatherWords(IntrinsicInst &Gather, std::optional<NarrowAddresses> Narrow) {
  IRBuilder<> B(&Gather);
  Type *Ty = Gather.getType();
  Value *Mask = Gather.getArgOperand(1);
  auto [Words, Bytes] = wordsAround(B, Gather.getArgOperand(0), Narrow);
  Value *Around = B.CreateMaskedGather(Bytes->getType(), Words, Align(4), Mask);
  Value *Elements = B.CreateTrunc(B.CreateLShr(Around, B.CreateShl(Bytes, 3)),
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

} // namespace

void lowerMaskedAccess(IntrinsicInst &Access, CpuVectorSet Set) {
  bool Loads = !Access.getType()->isVoidTy();
  unsigned AddressIndex = Loads ? 0 : 1;
  Value *Address = Access.getArgOperand(AddressIndex);
  Value *Mask = Access.getArgOperand(AddressIndex + 1);
  Align Alignment = Access.getParamAlign(AddressIndex).valueOrOne();
  bool Scattered = Address->getType()->isVectorTy();
  if (Scattered && Set != CpuVectorSet::Sse2 && laneCount(Mask) > 2) {
    IRBuilder<> B(&Access);
    std::optional<NarrowAddresses> Narrow = narrowAddresses(B, Address);
    unsigned Bits = Access.getType()->getScalarSizeInBits();
    if (Bits == 8 || (Bits == 16 && Alignment >= 2))
      return gatherWords(Access, Narrow);
    if (Narrow)
      Access.setArgOperand(AddressIndex, Narrow->create(B));
  }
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

} // namespace lanewise

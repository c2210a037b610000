// Loads and stores. An address that is provably a progression gets a plain
// vector access. One that is only likely to be gets a test at run time, with a
// gather or scatter behind it. Idle lanes and gaps are always masked off.
#include "formats/CpuImage.h"
#include "llvm-passes/cpu/vectorizer/Widener.h"
#include "llvm-passes/device/AccessGroups.h"
#include "llvm-passes/device/FlattenKernels.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace lanewise {

static bool isSmallObject(const Value *Object, const DataLayout &Layout) {
  uint64_t Bytes = 0;
  return builtinOf(Object) == Builtin::LocalMemory ||
         (isa<AllocaInst, GlobalVariable>(Object) &&
          getObjectSize(Object, Bytes, Layout, nullptr) && Bytes <= INT32_MAX);
}

Value *Widener::accessVector(const Instruction &Original, Type *Ty,
                             Value *Address, Value *Active, Value *Stored) {
  const DataLayout &Layout = Original.getDataLayout();
  Align Alignment =
      commonAlignment(getLoadStoreAlignment(&Original),
                      Layout.getTypeStoreSize(Ty->getScalarType()));
  Instruction *Access = nullptr;
  if (Address->getType()->isVectorTy())
    Access = Stored ? B.CreateMaskedScatter(Stored, Address, Alignment, Active)
                    : B.CreateMaskedGather(Ty, Address, Alignment, Active);
  else if (!Lanes::isAll(Active))
    Access = Stored ? B.CreateMaskedStore(Stored, Address, Alignment, Active)
                    : B.CreateMaskedLoad(Ty, Address, Alignment, Active);
  else if (Stored)
    Access = B.CreateAlignedStore(Stored, Address, Alignment);
  else
    Access = B.CreateAlignedLoad(Ty, Address, Alignment);
  return Stored ? nullptr : Access;
}

/// Follows index arithmetic that is linear unless it wraps between two lanes.
std::optional<Widener::Progression> Widener::deriveProgression(Value *Old,
                                                               unsigned Depth) {
  Shape S = Shapes.of(Old);
  if (S.isLinear())
    return Progression{baseOf(Old), S.Stride, B.getTrue()};
  constexpr unsigned MaxDepth = 8;
  if (S.isVarying() || Depth == MaxDepth)
    return std::nullopt;

  // InstCombine also writes extensions as a mask, or as shifts left and right.
  Value *Source = nullptr;
  uint64_t Shift = 0;
  unsigned Bits = Old->getType()->getScalarSizeInBits();
  bool Signed = isa<SExtInst>(Old) || isa<AShrOperator>(Old);
  if (match(Old, m_ZExtOrSExt(m_Value(Source))))
    Bits = Source->getType()->getIntegerBitWidth();
  else if (match(Old, m_And(m_Value(Source), m_SpecificInt(UINT32_MAX))))
    Bits = 32;
  else if (!match(Old, m_Shr(m_Value(Source), m_ConstantInt(Shift))))
    Source = nullptr;
  if (Source) {
    std::optional<Progression> Inner = deriveProgression(Source, Depth + 1);
    if (!Inner || Bits < 32 || Bits > 64 || Shift >= Bits ||
        !isIntN(Bits - 8, Inner->Stride) ||
        unsigned(countr_zero(uint64_t(Inner->Stride))) < Shift)
      return std::nullopt;
    Value *First = B.CreateTrunc(Inner->Base, B.getIntNTy(Bits));
    Value *Last =
        B.CreateAdd(First, ConstantInt::getSigned(First->getType(),
                                                  Inner->Stride * (Width - 1)));
    CmpInst::Predicate Ascends = Signed ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE;
    Value *NoWrap = Inner->Stride < 0 ? B.CreateICmp(Ascends, Last, First)
                                      : B.CreateICmp(Ascends, First, Last);
    Value *Base = B.CreateIntCast(First, Old->getType(), Signed);
    if (Shift != 0)
      Base = Signed ? B.CreateAShr(Base, Shift) : B.CreateLShr(Base, Shift);
    return Progression{Base, Inner->Stride >> Shift,
                       B.CreateAnd(NoWrap, Inner->Holds)};
  }

  auto &I = cast<Instruction>(*Old);
  bool IsOr = match(Old, m_DisjointOr(m_Value(), m_Value()));
  bool IsAffine =
      IsOr || match(Old, m_Add(m_Value(), m_Value())) ||
      match(Old, m_Sub(m_Value(), m_Value())) ||
      match(Old, m_Mul(m_Value(), m_ConstantInt())) ||
      match(Old, m_Shl(m_Value(), m_ConstantInt())) ||
      (isa<GetElementPtrInst>(I) &&
       all_of(drop_begin(I.operands()), [&](const Use &Index) {
         return Index->getType()->isIntegerTy(64) || isa<Constant>(Index);
       }));
  if (!IsAffine)
    return std::nullopt;
  SmallVector<Value *> Bases;
  Value *Holds = B.getTrue();
  for (Value *Operand : I.operands()) {
    std::optional<Progression> Part = deriveProgression(Operand, Depth + 1);
    if (!Part || Part->Stride != Shapes.of(Operand).Stride)
      return std::nullopt;
    Bases.push_back(Part->Base);
    Holds = B.CreateAnd(Part->Holds, Holds);
  }
  if (IsOr)
    return Progression{B.CreateAdd(Bases[0], Bases[1]), S.Stride, Holds};
  auto *Base = cast<Instruction>(copyWith(I, Bases, I.getType()));
  Base->dropPoisonGeneratingFlags();
  return Progression{Base, S.Stride, Holds};
}

/// Compares the active lanes with what lane 0 predicts. An idle lane 0 usually
/// holds a sensible value; if not, the comparison fails.
Widener::Progression Widener::observeProgression(Value *Address) {
  int64_t Stride = Shapes.of(Address).Stride;
  // A 32-bit index is quicker to compare than the addresses made from it.
  Value *Compared = Address;
  Value *Array = nullptr, *Index = nullptr;
  auto *Step = dyn_cast<GetElementPtrInst>(Address);
  if (Step && Step->getNumIndices() == 1 &&
      Shapes.of(Array = Step->getPointerOperand()).isUniform() &&
      match(Step->getOperand(1), m_ZExtOrSExt(m_Value(Index))) &&
      Index->getType()->isIntegerTy(32) &&
      isUInt<20>(Shapes.of(Index).Stride) &&
      Shapes.of(Index).Stride == Shapes.of(Step->getOperand(1)).Stride)
    Compared = Index;

  int64_t ComparedStride = Shapes.of(Compared).Stride;
  Value *Wide = B.CreateFreeze(lanesOf(Compared));
  Value *Base = B.CreateExtractElement(Wide, uint64_t(0));
  Value *Predicted =
      L.advance(Base, L.offsets(L.offsetType(Base->getType()), ComparedStride));
  Value *Holds =
      B.CreateNot(L.any(L.restrict(Mask, B.CreateICmpNE(Wide, Predicted))));
  if (Compared == Address)
    return {Base, Stride, Holds};

  // Below this limit no lane wraps, whether the index is signed or not.
  Holds = B.CreateAnd(
      Holds,
      B.CreateICmpULE(Base, B.getInt32(INT32_MAX - ComparedStride * Width)));
  return {B.CreateGEP(Step->getSourceElementType(), baseOf(Array),
                      B.CreateZExt(Base, B.getInt64Ty())),
          Stride, Holds};
}

/// A loop that steps by the work-group's or the grid's size takes a few cache
/// lines from each of many places, and the CPU cannot foresee that. The next
/// vector of work-items will want the lines right after them.
void Widener::prefetchForNextVector(Instruction &Load, Value *Base,
                                    int64_t Stride) {
  Value *Address = Load.getOperand(0);
  const Loop *Around = Shapes.loops().getLoopFor(Load.getParent());
  if (!Around || Around->isLoopInvariant(Address) ||
      !isa<LoadInst>(getUnderlyingObject(Address)))
    return;
  constexpr int64_t CacheLine = CpuCacheLineBytes, Read = 0, SecondLevel = 2,
                    Data = 1;
  for (int64_t Line = 0; Line + CacheLine / 2 <= Stride * Width;
       Line += CacheLine)
    B.CreateIntrinsic(
        B.getVoidTy(), Intrinsic::prefetch,
        {B.CreatePtrAdd(Base,
                        B.getInt64(std::max(Stride * Width, CacheLine) + Line)),
         B.getInt32(Read), B.getInt32(SecondLevel), B.getInt32(Data)});
}

/// Most masks have all their lanes, as under `if (id < count)`. Some CPUs do
/// not prefetch for masked loads, and spreading a mask over fields is slow on
/// all.
Value *Widener::unmaskedIfFull(Lanes::Branch Access) {
  if (Lanes::isAll(Mask) || !TestsForFullMask)
    return Access();
  return L.ifElse(
      B.CreateAndReduce(Mask),
      [&] {
        SaveAndRestore<Value *> Full(Mask, L.allLanes());
        return Access();
      },
      Access);
}

/// Gives a widened load, or null.
Value *Widener::accessStrided(Instruction &I, Value *Base, int64_t Stride) {
  Type *Ty = getLoadStoreType(&I);
  Value *Stored = isa<StoreInst>(I) ? lanesOf(I.getOperand(0)) : nullptr;
  if (Stride == 0 && !Stored)
    return L.splat(copyWith(I, Base, Ty));
  if (Stride == 0) {
    copyWith(I, {L.extract(Stored, Ty, L.lastLane(Mask)), Base}, I.getType());
    return nullptr;
  }

  if (!Stored)
    prefetchForNextVector(I, Base, Stride);
  auto Reversed = [&](Value *Wide) {
    return Wide && Stride < 0 ? B.CreateVectorReverse(Wide) : Wide;
  };
  if (Stride < 0)
    Base = B.CreatePtrAdd(Base, B.getInt64(Stride * (Width - 1)));
  auto Access = [&] {
    return accessVector(I, L.widen(Ty), Base, Reversed(Mask), Reversed(Stored));
  };
  const Value *Address = getLoadStorePointerOperand(&I);
  bool IsCached =
      isInLocalMemory(Address) || isa<AllocaInst>(getUnderlyingObject(Address));
  return Reversed(Stored || IsCached ? Access() : unmaskedIfFull(Access));
}

/// Within a small object, 32 bits hold the offset whatever the indices' types.
Value *Widener::addressLanes(Value *Address) {
  SmallMapVector<Value *, APInt, 4> Terms;
  APInt Offset(64, 0);
  Value *Object = Address;
  while (auto *Step = dyn_cast<GEPOperator>(Object)) {
    if (!Step->collectOffset(B.GetInsertBlock()->getDataLayout(), 64, Terms,
                             Offset))
      return lanesOf(Address);
    Object = Step->getPointerOperand();
  }
  if (!isSmallObject(Object, B.GetInsertBlock()->getDataLayout()) ||
      Terms.empty())
    return lanesOf(Address);

  uint64_t Scale = MinAlign(8, Offset.getZExtValue());
  for (const auto &[Index, Factor] : Terms)
    Scale = MinAlign(Scale, Factor.getZExtValue());
  auto Number = [&](const APInt &Bytes) {
    return L.splat(B.getInt(Bytes.ashr(Log2_64(Scale)).trunc(32)));
  };
  Value *Sum = Number(Offset);
  for (const auto &[Index, Factor] : Terms) {
    Value *Lanes =
        Shapes.of(Index).isUniform()
            ? L.splat(B.CreateSExtOrTrunc(baseOf(Index), B.getInt32Ty()))
            : B.CreateSExtOrTrunc(lanesOf(Index), Sum->getType());
    Sum = B.CreateAdd(B.CreateMul(Lanes, Number(Factor)), Sum);
  }
  return B.CreateGEP(ArrayType::get(B.getInt8Ty(), Scale), baseOf(Object), Sum);
}

Value *Widener::accessScattered(Instruction &I, Value *Addresses) {
  return accessVector(I, L.widen(getLoadStoreType(&I)), Addresses, Mask,
                      isa<StoreInst>(I) ? lanesOf(I.getOperand(0)) : nullptr);
}

Value *Widener::widenAccess(Instruction &I, const AccessGroups &Groups) {
  Value *Address = getLoadStorePointerOperand(&I);
  Shape S = Shapes.of(Address);
  if (Shapes.of(&I).isUniform())
    return computeBase(I);
  if (S.isUniform())
    return accessStrided(I, baseOf(Address), 0);
  if (!isVectorizableAccess(I))
    return repeatPerLane(I);
  const AccessGroup *Group = Groups.groupOf(I);
  if (Group && Group->Leader != &I)
    return nullptr;
  if (Group && !Group->Chunks.empty()) {
    widenScatteredGroup(*Group);
    return nullptr;
  }
  if (isScattered(I, Shapes))
    return accessScattered(I, addressLanes(Address));

  std::optional<Progression> Steps = deriveProgression(Address, 0);
  if (!Steps || Steps->Stride != S.Stride)
    Steps = observeProgression(Address);
  else if (!isa<Constant>(Steps->Holds))
    Steps->Holds = B.CreateFreeze(Steps->Holds);
  if (Group) {
    widenDenseGroup(*Group, *Steps);
    return nullptr;
  }
  return L.ifElse(
      Steps->Holds, [&] { return accessStrided(I, Steps->Base, S.Stride); },
      [&] { return accessScattered(I, addressLanes(Address)); });
}

} // namespace lanewise

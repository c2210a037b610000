// Work-groups are usually shaped for a GPU, and a kernel may well index its
// arrays with the dimensions the other way round.
#include "llvm-passes/cpu/ArrangeWorkItems.h"

#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/device/AccessGroups.h"
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/DescribeLaunch.h"
#include "llvm-passes/device/FlattenKernels.h"
#include "llvm-passes/device/SizeCostModel.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace lanewise {
namespace {

/// What the estimate must gain before the launch's own shape is given up.
constexpr double SwapGain = 1.4, MergeGain = 1.1;
/// Scalar code is often quicker than its estimate.
constexpr double MergeGainOverScalar = 2;
constexpr unsigned ShortRow = 16;

std::optional<unsigned> dimensionOf(const Instruction &I) {
  std::optional<Builtin> Kind = builtinOf(&I);
  if (!Kind || !hasDimension(*Kind))
    return std::nullopt;
  return cast<ConstantInt>(I.getOperand(0))->getZExtValue();
}

/// Exchanges a dimension with the fastest. Doing it twice undoes it.
void swapDimension(Function &Kernel, unsigned Dimension) {
  for (Instruction &I : instructions(Kernel))
    if (std::optional<unsigned> Old = dimensionOf(I);
        Old == 0 || Old == Dimension)
      I.setOperand(
          0, ConstantInt::get(I.getOperand(0)->getType(), Dimension - *Old));
  if (std::optional<WorkGroupSize> Local = requiredWorkGroupSize(Kernel)) {
    std::swap((*Local)[0], (*Local)[Dimension]);
    setRequiredWorkGroupSize(Kernel, *Local);
  }
}

/// In the fastest dimension. Ids fit in an int, so only a cast to less changes
/// them.
bool isQueryOf(Value *V, Builtin Kind) {
  while (isa<ZExtInst, SExtInst, TruncInst>(V) &&
         V->getType()->getIntegerBitWidth() >= 32)
    V = cast<Instruction>(V)->getOperand(0);
  return builtinOf(V) == Kind && dimensionOf(*cast<Instruction>(V)) == 0;
}

bool isGroupStart(Value *V, uint64_t Size) {
  Value *Inner = nullptr;
  if (match(V, m_CombineOr(m_ZExtOrSExt(m_Value(Inner)),
                           m_Trunc(m_Value(Inner)))) &&
      V->getType()->getIntegerBitWidth() >= 32)
    return Inner->getType()->getIntegerBitWidth() >= 32 &&
           isGroupStart(Inner, Size);
  bool IsScaled =
      match(V, m_Mul(m_Value(Inner), m_SpecificInt(Size))) ||
      (isPowerOf2_64(Size) &&
       match(V, m_Shl(m_Value(Inner), m_SpecificInt(Log2_64(Size)))));
  return (IsScaled || Size == 1) &&
         isQueryOf(IsScaled ? Inner : V, Builtin::GroupId);
}

void collectAddends(Value *V, unsigned Depth,
                    SmallVectorImpl<Value *> &Addends) {
  Value *Left = nullptr, *Right = nullptr;
  if (Depth == 0 || !match(V, m_AddLike(m_Value(Left), m_Value(Right))))
    return Addends.push_back(V);
  collectAddends(Left, Depth - 1, Addends);
  collectAddends(Right, Depth - 1, Addends);
}

/// Code from CUDA spells the global id as `group * size + local`.
void recognizeGlobalIds(Function &Kernel, uint64_t Size) {
  SmallVector<WeakTrackingVH> Replaced;
  for (Instruction &I : instructions(Kernel)) {
    if (!I.getType()->isIntegerTy())
      continue;
    SmallVector<Value *> Addends;
    collectAddends(&I, 3, Addends);
    auto TakeOut = [&](auto Test) {
      auto *Found = find_if(Addends, Test);
      return Found != Addends.end() && Addends.erase(Found);
    };
    if (I.use_empty() ||
        !TakeOut([&](Value *V) { return isGroupStart(V, Size); }) ||
        (Size != 1 &&
         !TakeOut([&](Value *V) { return isQueryOf(V, Builtin::LocalId); })))
      continue;
    IRBuilder<> B(&I);
    CallInst *Id = createNarrowQuery(B, Builtin::GlobalId, 0);
    Id->addRangeRetAttr(ConstantRange(APInt(32, 0), APInt(32, INT32_MAX)));
    Value *Sum = B.CreateZExt(Id, I.getType(), "", /*IsNonNeg=*/true);
    for (Value *Other : Addends)
      Sum = B.CreateAdd(Sum, Other);
    I.replaceAllUsesWith(Sum);
    Replaced.push_back(&I);
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Replaced);
}

bool sharesWithinGroup(const Instruction &I) {
  std::optional<Builtin> Kind = builtinOf(&I);
  if (Kind && (isGroupOperation(*Kind) || Kind == Builtin::LocalMemory))
    return true;
  return any_of(I.operands(), [](const Value *Operand) {
    return isa<Constant>(Operand) && Operand->getType()->isPointerTy() &&
           isInLocalMemory(Operand);
  });
}

/// A work-item may be waiting for one of another group, as on a lock.
bool mayWait(Function &Kernel) {
  LoopInfo Loops{DominatorTree(Kernel)};
  return any_of(instructions(Kernel), [&](const Instruction &I) {
    return I.isAtomic() && (!I.use_empty() || isa<FenceInst>(I)) &&
           Loops.getLoopFor(I.getParent());
  });
}

bool canMergeGroups(Function &Kernel) {
  std::optional<WorkGroupSize> Local = requiredWorkGroupSize(Kernel);
  if (!Local || (*Local)[0] >= LongRow ||
      Kernel.hasFnAttribute(WideIdsAttribute) ||
      any_of(instructions(Kernel), sharesWithinGroup) || mayWait(Kernel))
    return false;
  recognizeGlobalIds(Kernel, (*Local)[0]);
  return none_of(instructions(Kernel), [](Instruction &I) {
    return dimensionOf(I) == 0 &&
           is_contained({Builtin::GroupId, Builtin::LocalId}, *builtinOf(&I));
  });
}

/// Such a kernel gains more from long runs of memory than from the reuse within
/// a tile.
bool onlyStreams(Function &Kernel, unsigned Width) {
  ShapeAnalysis Shapes(Kernel, Width);
  return Shapes.loops().empty() &&
         none_of(instructions(Kernel), [&](const Instruction &I) {
           return isa<LoadInst, StoreInst>(I) && isScattered(I, Shapes);
         });
}

struct Arrangement {
  SizeChoice Choice;
  bool MergesGroups = false;
};

Arrangement arrangeAlongRows(Function &Kernel, const Target &Cpu, bool IsLong,
                             bool IsShort) {
  bool HasGroups = kernelForm(Kernel) == KernelForm::NdRange;
  SizeChoice Apart =
      chooseSize(Kernel, Cpu, !HasGroups && IsShort ? ShortRow : 0);
  if (HasGroups && IsLong && canMergeGroups(Kernel)) {
    SizeChoice Merged = chooseSize(Kernel, Cpu, LongRow);
    if (Merged.Cycles * (Apart.Size == 1 ? MergeGainOverScalar : MergeGain) <
        Apart.Cycles)
      return {Merged, true};
  }
  return {Apart};
}

/// Collectives follow the order of the work-items, and the runtime reserves
/// the state that crosses barriers for the vectors of the launch's own rows.
bool keepsGroupsIntact(Function &Kernel, unsigned Width) {
  if (none_of(instructions(Kernel), sharesWithinGroup))
    return true;
  std::optional<WorkGroupSize> Local = requiredWorkGroupSize(Kernel);
  return Local && (*Local)[0] % Width == 0 &&
         none_of(instructions(Kernel), [](Instruction &I) {
           std::optional<Builtin> Kind = builtinOf(&I);
           return Kind && isGroupOperation(*Kind) && Kind != Builtin::Barrier;
         });
}

} // namespace

void arrangeWorkItems(Function &Kernel) {
  Target Cpu = nativeCpuTarget(vectorSetOf(Kernel));
  uint64_t Long = Kernel.getFnAttributeAsParsedInteger(LongDimensionsAttribute);
  Arrangement Best =
      arrangeAlongRows(Kernel, Cpu, Long & 1, Long && !(Long & 1));

  unsigned Fastest = 0;
  double ToBeat = Best.Choice.Cycles / SwapGain;
  bool MayTurn = Long > 1 &&
                 (kernelForm(Kernel) == KernelForm::Range ||
                  requiredWorkGroupSize(Kernel)) &&
                 !mayWait(Kernel);
  for (unsigned Dimension = 1; MayTurn && Dimension < kernelDimensions(Kernel);
       ++Dimension) {
    if (!(Long >> Dimension & 1))
      continue;
    swapDimension(Kernel, Dimension);
    Arrangement Other = arrangeAlongRows(Kernel, Cpu, true, false);
    if (Other.Choice.Cycles < ToBeat &&
        keepsGroupsIntact(Kernel, Other.Choice.Size)) {
      Best = Other;
      Fastest = Dimension;
      ToBeat = Other.Choice.Cycles;
    }
    swapDimension(Kernel, Dimension);
  }

  if (Fastest) {
    swapDimension(Kernel, Fastest);
    Kernel.addFnAttr(VectorDimensionAttribute, std::to_string(Fastest));
  }
  if (Best.MergesGroups)
    Kernel.addFnAttr(MergedGroupsAttribute,
                     onlyStreams(Kernel, Best.Choice.Size) ? MergedInRows : "");
  setSubGroupSize(Kernel, {Best.Choice.Size}, subGroupSizeOrigin(Kernel));
}

} // namespace lanewise

// Estimates the cycles that a work-item costs at each size.
//
// A wider sub-group shares scalar work and loop overhead among more work-items,
// and on a CPU gives the core independent chains to overlap. It loses once its
// values no longer fit in registers, where lanes wait for each other in
// divergent loops, and where the work-group does not fill it.
#include "llvm-passes/device/SizeCostModel.h"

#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/MathFunctions.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/device/Shapes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;

namespace lanewise {
namespace {

// In cycles, for a core that issues two vector and four scalar operations.
constexpr double ScalarCycles = 0.25;
constexpr double VectorCycles = 0.5;
constexpr double SlowVectorCycles = 5;
constexpr double MathCallCycles = 16;
constexpr double ScatteredLaneCycles = 1;
/// Rows are often a power of two apart, and then share a set of the cache.
constexpr double CacheWays = 8;
constexpr double SpillCycles = 1;
/// A mask's test and a branch that is sometimes mispredicted.
constexpr double DivergentBranchCycles = 2;
constexpr double CyclesPerVectorOfItems = 2;

/// A core overlaps about this many instructions of neighbouring iterations.
constexpr double OverlappedVectorInstructions = 128;
constexpr double OverlappedScalarInstructions = 448;
constexpr double AssumedTripCount = 32, ShortTripCount = 4;
/// Code under a condition in a loop is often a rare update, which no lane
/// needs.
constexpr double ConditionalShare = 0.25;
/// The extra iterations of a divergent loop for each doubling of the lanes.
constexpr double DivergenceGrowth = 1.07;
/// What a doubling must gain to pay for more code and emptier last vectors.
constexpr double RequiredGain = 1.02;
constexpr double MaxScalarLoss = 1.25;

/// The instructions of a loop or of the function, without inner loops.
using Nest = SmallVector<Instruction *, 0>;

bool isDivision(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return I.getOpcode() == Instruction::FDiv ||
         (I.isIntDivRem() && !isa<Constant>(I.getOperand(1))) ||
         (Call && Call->getIntrinsicID() == Intrinsic::sqrt);
}

double filledShare(const Function &Kernel, unsigned Size) {
  if (kernelForm(Kernel) == KernelForm::SingleTask)
    return 1.0 / Size;
  std::optional<WorkGroupSize> Local = requiredWorkGroupSize(Kernel);
  if (!Local)
    Local = workGroupSizeHint(Kernel);
  // Rows of 64 are usual in one dimension, and of 16 in square groups.
  uint32_t Row = Local ? (*Local)[0]
                 : kernelForm(Kernel) == KernelForm::NdRange &&
                         kernelDimensions(Kernel) > 1
                     ? 16
                     : 64;
  return double(Row) / alignTo(Row, Size);
}

class Estimator {
public:
  Estimator(Function &Kernel, const Target &T, unsigned Size)
      : Kernel(Kernel), T(T), Size(Size), Shapes(Kernel, Size) {
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&Kernel))
      append_range(Nests[Shapes.loops().getLoopFor(Block)],
                   make_pointer_range(*Block));
  }

  double cyclesPerItem();
  /// These explain the last estimate.
  unsigned PeakRegisters = 0;
  bool HasDivergentLoop = false;
  /// A work-item's share of one run of each nest.
  SmallVector<double> NestCycles;

private:
  double registersOf(const Value *V) const;
  bool walksOwnRow(const Instruction &Access) const;
  double throughputOf(const Instruction &I) const;
  double latencyOf(const Instruction &I) const;
  double pressureOf(const Nest &Code) const;
  double hiddenRegisters(const Loop *L, const Nest &Code) const;
  double longestChain(const Nest &Code, const Loop *Recurring) const;
  double longestCycle(const Nest &Code, const Loop &L) const;

  Function &Kernel;
  const Target &T;
  unsigned Size;
  ShapeAnalysis Shapes;
  MapVector<const Loop *, Nest> Nests;
};

/// Masks are counted apart, and scalars need none.
double Estimator::registersOf(const Value *V) const {
  Type *Ty = V->getType();
  if (Shapes.of(V).isLinear() || !Ty->isSized() || Ty->isIntegerTy(1))
    return 0;
  return divideCeil(Kernel.getDataLayout().getTypeStoreSize(Ty) * Size,
                    T.VectorBytes);
}

/// Whether a scattered access in a loop has an address that comes from the id
/// and the loop's counters, as in `matrix[id * pitch + k]`.
bool Estimator::walksOwnRow(const Instruction &Access) const {
  const Loop *L = Shapes.loops().getLoopFor(Access.getParent());
  if (!L || T.Family != TargetFamily::NativeCpu)
    return false;
  SmallSetVector<const Value *, 16> Inputs;
  Inputs.insert(getLoadStorePointerOperand(&Access));
  for (unsigned Next = 0; Next != Inputs.size(); ++Next) {
    const auto *I = dyn_cast<Instruction>(Inputs[Next]);
    if (!I || Shapes.of(I).isLinear())
      continue;
    if (!isa<GetElementPtrInst, CastInst, OverflowingBinaryOperator, PHINode>(
            I))
      return false;
    Inputs.insert_range(I->operand_values());
  }
  return true;
}

/// Scalar code has more ports, and needs no gathers, masks or loops over lanes.
double scalarThroughputOf(const Instruction &I) {
  if (mathFunctionOf(I))
    return MathCallCycles;
  if (I.isAtomic() || isDivision(I))
    return SlowVectorCycles;
  if (isa<PHINode, CastInst, GetElementPtrInst>(I))
    return 0;
  return isa<LoadInst, StoreInst>(I) || isa<FPMathOperator>(I) ? VectorCycles
                                                               : ScalarCycles;
}

double Estimator::throughputOf(const Instruction &I) const {
  if (Size == 1)
    return scalarThroughputOf(I);
  double Registers = std::max(1.0, registersOf(&I));
  for (const Value *Operand : I.operands())
    if (!Operand->getType()->isPointerTy())
      Registers = std::max(Registers, registersOf(Operand));

  if (const Value *Address = getLoadStorePointerOperand(&I)) {
    Shape S = Shapes.of(Address);
    int64_t Bytes = I.getDataLayout().getTypeStoreSize(getLoadStoreType(&I));
    // Private arrays are yet to be interleaved, and then are vectors too.
    if (S.isUniform() && !isa<AllocaInst>(Address->stripInBoundsOffsets()))
      return VectorCycles;
    bool Dense = !S.isVarying() && std::abs(S.Stride) <= MaxDenseFields * Bytes;
    return Dense
               ? divideCeil(Bytes * Size, T.VectorBytes) *
                     (S.isLinear() && S.Stride <= Bytes ? 1 : 4) * VectorCycles
               : Size * ScatteredLaneCycles * (Bytes < 4 ? 1.5 : 1) *
                     (walksOwnRow(I) ? std::max(1.0, Size / CacheWays) : 1);
  }
  if (I.isAtomic() && !isa<FenceInst>(I))
    return Shapes.of(I.getOperand(0)).isUniform()
               ? MathCallCycles
               : Size * (SlowVectorCycles + ScatteredLaneCycles);
  if (I.isTerminator())
    return Shapes.isDivergent(*I.getParent()) ? DivergentBranchCycles
                                              : ScalarCycles;
  if (std::optional<Builtin> Kind = builtinOf(&I)) {
    if (Kind == Builtin::Shuffle)
      return Registers * Registers * VectorCycles;
    if (Kind == Builtin::InclusiveScan || Kind == Builtin::ExclusiveScan)
      return 2 * Registers * Log2_32(Size);
    if (isGroupOperation(*Kind))
      return Registers + 2 * Log2_32(Size);
  }
  if (isa<PHINode>(I))
    return 0;
  if (Shapes.of(&I).isLinear())
    return ScalarCycles;
  return Registers * (mathFunctionOf(I) ? MathCallCycles
                      : isDivision(I)   ? SlowVectorCycles
                                        : VectorCycles);
}

double Estimator::latencyOf(const Instruction &I) const {
  if (isDivision(I))
    return 14;
  if (isa<PHINode>(I) || Shapes.of(&I).isLinear())
    return 0;
  if (mathFunctionOf(I))
    return 4 * MathCallCycles;
  if (Size == 1)
    return isa<LoadInst>(I)                      ? 5
           : isa<FPMathOperator>(I)              ? 3
           : isa<CastInst, GetElementPtrInst>(I) ? 0
                                                 : 1;
  // An address that is known early leaves time for its load.
  if (isa<LoadInst>(I))
    return !Shapes.of(I.getOperand(0)).isVarying() ? 8
           : walksOwnRow(I)                        ? 0
                                                   : 40;
  return I.getType()->isFloatingPointTy() ? 4 : 2;
}

/// The most registers that the nest's own values need at once.
double Estimator::pressureOf(const Nest &Code) const {
  DenseMap<const Value *, size_t> Positions;
  for (auto [Position, I] : enumerate(Code))
    Positions[I] = Position;
  std::vector<double> Change(Code.size() + 1);
  for (auto [Position, I] : enumerate(Code)) {
    size_t Last = Position;
    for (const User *Reader : I->users()) {
      size_t Read = Positions.lookup_or(Reader, Position);
      Last = std::max(Last, Read < Position ? Code.size() : Read);
    }
    Change[Position] += registersOf(I);
    Change[Last] -= registersOf(I);
  }
  double Live = 0, Peak = 0;
  for (double Step : Change)
    Peak = std::max(Peak, Live += Step);
  return Peak;
}

/// What vectorization adds: masks, and fields that move together.
double Estimator::hiddenRegisters(const Loop *L, const Nest &Code) const {
  // A divergent loop also tracks the lanes that have left.
  unsigned Masks = L && Shapes.isDivergent(*L) ? 4 : 0;
  double Fields = 0;
  for (const Instruction *I : Code) {
    const Value *Address = getLoadStorePointerOperand(I);
    if (!Address || Shapes.of(Address).isUniform())
      continue;
    Masks = std::max(Masks, 1U);
    int64_t Bytes = I->getDataLayout().getTypeStoreSize(getLoadStoreType(I));
    if (Shapes.of(Address).Stride > Bytes)
      Fields += divideCeil(Bytes * Size, T.VectorBytes);
  }
  return Fields + Masks * double(divideCeil(4 * Size, T.VectorBytes));
}

/// The latency of the nest. With a loop, only of what one iteration needs from
/// the one before.
double Estimator::longestChain(const Nest &Code, const Loop *Recurring) const {
  DenseMap<const Value *, double> Ready;
  double Longest = 0;
  for (const Instruction *I : Code) {
    bool Starts = !Recurring || (isa<PHINode>(I) && !Shapes.of(I).isLinear() &&
                                 I->getParent() == Recurring->getHeader());
    double Start = Starts ? 0 : -1;
    for (const Value *Operand : I->operands())
      Start = std::max(Start, Ready.lookup_or(Operand, -1));
    if (Start >= 0)
      Longest = std::max(Longest, Ready[I] = Start + latencyOf(*I));
  }
  return Longest;
}

/// A core runs far ahead in scalar code, so that only a value which depends on
/// itself holds a loop back.
double Estimator::longestCycle(const Nest &Code, const Loop &L) const {
  double Longest = 0;
  for (PHINode &Phi : L.getHeader()->phis()) {
    DenseMap<const Value *, double> Ready{{&Phi, 0}};
    for (const Instruction *I : Code)
      for (const Value *Operand : I->operands())
        if (I != &Phi && Ready.contains(Operand))
          Ready[I] =
              std::max(Ready.lookup(I), Ready.lookup(Operand) + latencyOf(*I));
    for (const Value *Next : Phi.incoming_values())
      Longest = std::max(Longest, Ready.lookup(Next));
  }
  return Longest;
}

double Estimator::cyclesPerItem() {
  double Items = Size * filledShare(Kernel, Size);
  double Total = CyclesPerVectorOfItems;
  for (const auto &[L, Code] : Nests) {
    double Cycles = 0;
    for (const Instruction *I : Code)
      Cycles += throughputOf(*I) * (!L || Shapes.dominators().dominates(
                                              I->getParent(), L->getLoopLatch())
                                        ? 1
                                        : ConditionalShare);
    double Pressure = pressureOf(Code) + hiddenRegisters(L, Code);
    PeakRegisters = std::max(PeakRegisters, unsigned(Pressure));
    // The other registers hold constants and uniform values.
    double Available = T.VectorRegisters * 3 / 4.0;
    bool IsCpu = T.Family == TargetFamily::NativeCpu;
    Cycles += std::max(0.0, Pressure - Available) *
              (IsCpu ? SpillCycles : MathCallCycles);
    // A GPU hides latency with other sub-groups. A CPU overlaps only as many
    // chains as it has registers for.
    if (IsCpu)
      Cycles =
          std::max(Cycles, !L          ? 0
                           : Size == 1 ? longestCycle(Code, *L)
                                       : longestChain(Code, L)) +
          longestChain(Code, nullptr) * std::max(1.0, Pressure / Available) *
              std::min(1.0, Code.size() / (Size == 1
                                               ? OverlappedScalarInstructions
                                               : OverlappedVectorInstructions));
    for (const Loop *Around = L; Around; Around = Around->getParentLoop()) {
      if (Shapes.isDivergent(*Around)) {
        HasDivergentLoop = true;
        Cycles *= std::pow(DivergenceGrowth, Log2_32(Size));
      }
    }
    NestCycles.push_back(Cycles / Items);
    Total += Cycles * std::pow(AssumedTripCount, L ? L->getLoopDepth() : 0);
  }
  return Total / Items;
}

/// Trip counts are guesses, and scalar code can lose far more than it gains. So
/// it must hold up in each loop, and when all loops are short.
bool mayLoseMuch(ArrayRef<double> Scalar, ArrayRef<double> Vector) {
  double ScalarTotal = Scalar[0], VectorTotal = Vector[0];
  for (auto [Ours, Theirs] : drop_begin(zip(Scalar, Vector))) {
    if (Ours > MaxScalarLoss * Theirs)
      return true;
    ScalarTotal += ShortTripCount * Ours;
    VectorTotal += ShortTripCount * Theirs;
  }
  return ScalarTotal > MaxScalarLoss * VectorTotal;
}

} // namespace

SizeChoice chooseSize(Function &Kernel, const Target &T) {
  SizeChoice Best{};
  double BestCycles = INFINITY;
  SmallVector<double> BestNests;
  SmallVector<uint32_t> Sizes(T.SubGroupSizes);
  // Scalar code comes last, to be held against the best vector code.
  if (Sizes.front() == 1)
    std::rotate(Sizes.begin(), Sizes.begin() + 1, Sizes.end());
  for (uint32_t Size : Sizes) {
    Estimator Model(Kernel, T, Size);
    double Cycles = Model.cyclesPerItem();
    // Of two sizes that are level, the smaller wins.
    if (Size == 1 ? Cycles > BestCycles * RequiredGain
                  : Cycles * RequiredGain >= BestCycles)
      continue;
    bool FillsVectors = Best.Size && filledShare(Kernel, 2) > 0.5;
    if (Size == 1 && FillsVectors && mayLoseMuch(Model.NestCycles, BestNests))
      continue;
    BestNests = Model.NestCycles;
    BestCycles = Cycles;
    Best = {Size, formatv("estimated quickest, with {0} of {1} vector "
                          "registers live, {2:P0} of the lanes filled and {3} "
                          "divergent loop",
                          Model.PeakRegisters, T.VectorRegisters,
                          filledShare(Kernel, Size),
                          Model.HasDivergentLoop ? "a" : "no")};
  }
  return Best;
}

} // namespace lanewise

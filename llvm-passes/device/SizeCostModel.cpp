// Estimates the cycles that a work-item costs at each size.
//
// A wider sub-group shares scalar work and loop overhead among more work-items,
// and on a CPU gives the core independent chains to overlap. It loses once its
// values no longer fit in registers, where lanes wait for each other in
// divergent loops, and where the work-group does not fill it.
#include "llvm-passes/device/SizeCostModel.h"

#include "llvm-passes/device/InstructionCosts.h"
#include "llvm-passes/device/PortableIR.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;

namespace lanewise {
namespace {

constexpr double SpillCycles = 1;
/// A gather waits for the scatter of the iteration before.
constexpr double ScatterStallCycles = 20;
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

unsigned usualRowLength(const Function &Kernel) {
  if (kernelForm(Kernel) == KernelForm::SingleTask)
    return 1;
  std::optional<WorkGroupSize> Local = requiredWorkGroupSize(Kernel);
  if (!Local)
    Local = workGroupSizeHint(Kernel);
  if (Local)
    return (*Local)[0];
  // Square groups mostly have rows of 16.
  return kernelForm(Kernel) == KernelForm::NdRange &&
                 kernelDimensions(Kernel) > 1
             ? 16
             : LongRow;
}

double filledShare(unsigned Row, unsigned Size) {
  return double(Row) / alignTo(Row, Size);
}

/// Loops with the same bound are likely to be equally long.
const Value *boundOf(const Loop *L) {
  const ICmpInst *Test = L ? L->getLatchCmpInst() : nullptr;
  if (Test && L->isOutermost() && L->isLoopInvariant(Test->getOperand(1)) &&
      !isa<Constant>(Test->getOperand(1)))
    return Test->getOperand(1);
  return L ? L->getHeader() : nullptr;
}

class Estimator {
public:
  Estimator(Function &Kernel, const Target &T, unsigned Size,
            const RowLoops &Rows)
      : T(T), Size(Size), Costs(Kernel, T, Size, Rows) {
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&Kernel))
      append_range(Nests[Shapes.loops().getLoopFor(Block)],
                   make_pointer_range(*Block));
  }

  double cyclesPerItem(unsigned Row);
  /// These explain the last estimate.
  unsigned PeakRegisters = 0;
  bool HasDivergentLoop = false;
  /// A work-item's share of one run of each nest, the function's own first.
  /// Loops with one bound are added up.
  MapVector<const Value *, double> NestCycles;

private:
  double pressureOf(const Nest &Code) const;
  double hiddenRegisters(const Loop *L, const Nest &Code) const;
  bool gathersAfterScatter(const Nest &Code) const;
  double longestChain(const Nest &Code, const Loop *Recurring) const;
  double longestCycle(const Nest &Code, const Loop &L) const;

  const Target &T;
  unsigned Size;
  InstructionCosts Costs;
  const ShapeAnalysis &Shapes = Costs.shapes();
  MapVector<const Loop *, Nest> Nests;
};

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
    Change[Position] += Costs.registersOf(I);
    Change[Last] -= Costs.registersOf(I);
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
    int64_t Bytes = accessBytes(*I);
    if (Shapes.of(Address).Stride > Bytes)
      Fields += divideCeil(Bytes * Size, T.VectorBytes);
  }
  return Fields + Masks * double(divideCeil(4 * Size, T.VectorBytes));
}

bool Estimator::gathersAfterScatter(const Nest &Code) const {
  auto Has = [&](unsigned Opcode) {
    return any_of(Code, [&](const Instruction *I) {
      return I->getOpcode() == Opcode && isScattered(*I, Shapes);
    });
  };
  return Size != 1 && Has(Instruction::Load) && Has(Instruction::Store);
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
      Longest = std::max(Longest, Ready[I] = Start + Costs.latencyOf(*I));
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
          Ready[I] = std::max(Ready.lookup(I),
                              Ready.lookup(Operand) + Costs.latencyOf(*I));
    for (const Value *Next : Phi.incoming_values())
      Longest = std::max(Longest, Ready.lookup(Next));
  }
  return Longest;
}

double Estimator::cyclesPerItem(unsigned Row) {
  double Items = Size * filledShare(Row, Size);
  double Total = CyclesPerVectorOfItems;
  for (const auto &[L, Code] : Nests) {
    double Cycles = 0;
    for (const Instruction *I : Code)
      Cycles += Costs.throughputOf(*I) *
                (!L || Shapes.dominators().dominates(I->getParent(),
                                                     L->getLoopLatch())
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
    if (IsCpu && L && gathersAfterScatter(Code))
      Cycles += ScatterStallCycles;
    for (const Loop *Around = L; Around; Around = Around->getParentLoop()) {
      if (Shapes.isDivergent(*Around)) {
        HasDivergentLoop = true;
        Cycles *= std::pow(DivergenceGrowth, Log2_32(Size));
      }
    }
    NestCycles[boundOf(L)] += Cycles / Items;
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

SizeChoice chooseSize(Function &Kernel, const Target &T, unsigned Row) {
  if (!Row)
    Row = usualRowLength(Kernel);
  RowLoops Rows(Kernel);
  SizeChoice Best{0, "", INFINITY};
  SmallVector<double> BestNests;
  SmallVector<uint32_t> Sizes(T.SubGroupSizes);
  // Scalar code comes last, to be held against the best vector code.
  if (Sizes.front() == 1)
    std::rotate(Sizes.begin(), Sizes.begin() + 1, Sizes.end());
  for (uint32_t Size : Sizes) {
    Estimator Model(Kernel, T, Size, Rows);
    double Cycles = Model.cyclesPerItem(Row);
    // Of two sizes that are level, the smaller wins.
    if (Size == 1 ? Cycles > Best.Cycles * RequiredGain
                  : Cycles * RequiredGain >= Best.Cycles)
      continue;
    bool FillsVectors = Best.Size && filledShare(Row, 2) > 0.5;
    auto Nests = to_vector(Model.NestCycles.values());
    if (Size == 1 && FillsVectors && mayLoseMuch(Nests, BestNests))
      continue;
    BestNests = Nests;
    Best = {Size,
            formatv("estimated quickest, with {0} of {1} vector "
                    "registers live, {2:P0} of the lanes filled and {3} "
                    "divergent loop",
                    Model.PeakRegisters, T.VectorRegisters,
                    filledShare(Row, Size),
                    Model.HasDivergentLoop ? "a" : "no"),
            Cycles};
  }
  return Best;
}

} // namespace lanewise

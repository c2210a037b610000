// Solves for shapes: sources, control flow and phis. The rules for arithmetic
// are in ShapeRules.cpp.
#include "llvm-passes/device/Shapes.h"

#include "llvm-passes/device/Builtins.h"

#include "llvm/ADT/GenericUniformityImpl.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace lanewise {
namespace {

/// The most that holds for both. A value that is sometimes uniform and
/// sometimes strided is usually an index that is clamped at a border.
Shape meet(Shape A, Shape B) {
  if (A.isVarying() || B.isVarying())
    return Shape::varying();
  if (A.Stride == B.Stride && A.isLinear() && B.isLinear())
    return Shape::linear(A.Stride, std::min(A.BaseZeros, B.BaseZeros));
  if (A.Stride == B.Stride || A.Stride == 0 || B.Stride == 0)
    return Shape::likely(A.Stride ? A.Stride : B.Stride);
  return Shape::varying();
}

/// The shape of a choice that each lane makes for itself.
Shape chosenPerLane(Shape Choices) {
  return Choices.isVarying() || Choices.Stride == 0
             ? Shape::varying()
             : Shape::likely(Choices.Stride);
}

} // namespace

ShapeAnalysis::ShapeAnalysis(Function &F, unsigned Width)
    : ShapeAnalysis(F, Width, [this](const Instruction &I) {
        return workItemSource(I);
      }) {}

ShapeAnalysis::ShapeAnalysis(Function &F, unsigned Width, Sources Source)
    : Width(Width), Layout(F.getDataLayout()), Dominators(F),
      Loops(Dominators) {
  solve(F, Source);
}

Shape ShapeAnalysis::of(const Value *V) const {
  if (const auto *Number = dyn_cast<ConstantInt>(V))
    return Shape::uniform(std::min(64U, Number->getValue().countr_zero()));
  return isa<Instruction>(V) ? Shapes.lookup(V) : Shape::uniform();
}

void ShapeAnalysis::solve(Function &F, Sources Source) {
  CycleInfo Cycles;
  Cycles.compute(F);
  GenericSyncDependenceAnalysis<SSAContext> Sync(Cycles.getSSAContext(),
                                                 Dominators, Cycles);
  auto Diverge = [&](const BasicBlock *Block) {
    const auto &Effects = Sync.getJoinBlocks(Block);
    DivergentJoins.insert_range(Effects.JoinDivBlocks);
    DivergentJoins.insert_range(Effects.CycleDivBlocks);
    for (const BasicBlock *Exit : Effects.CycleDivBlocks)
      for (const Loop *L = Loops.getLoopFor(Block); L && !L->contains(Exit);
           L = L->getParentLoop())
        DivergentLoops.insert(L);
  };

  // Start from the best case and weaken it until nothing changes.
  ReversePostOrderTraversal<Function *> Order(&F);
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (BasicBlock *Block : Order) {
      for (Instruction &I : *Block) {
        std::optional<Shape> New = Source(I);
        if (!New)
          New = isa<PHINode>(I) ? transferPhi(cast<PHINode>(I)) : transfer(I);
        if (const auto *Select = dyn_cast<SelectInst>(&I)) {
          New = meet(of(Select->getTrueValue()), of(Select->getFalseValue()));
          if (!of(Select->getCondition()).isUniform())
            New = chosenPerLane(*New);
        }
        if (New->isUniform() && I.getType()->isIntegerTy() && !isa<PHINode>(I))
          New->BaseZeros = std::min(
              64U,
              std::max(New->BaseZeros,
                       computeKnownBits(&I, Layout).countMinTrailingZeros()));
        auto [Entry, Added] = Shapes.try_emplace(&I, *New);
        Shape Weakened = meet(Entry->second, *New);
        Changed |= Added || Weakened != Entry->second;
        Entry->second = Weakened;
      }
      const auto *Branch = dyn_cast<BranchInst>(Block->getTerminator());
      if (Branch && Branch->isConditional() &&
          !of(Branch->getCondition()).isUniform() &&
          DivergentBranches.insert(Block).second) {
        Diverge(Block);
        Changed = true;
      }
    }
  }
}

Shape ShapeAnalysis::transferPhi(const PHINode &Phi) const {
  std::optional<Shape> Result;
  bool PerLane =
      DivergentJoins.contains(Phi.getParent()) && !Phi.hasConstantValue();
  for (const Value *Incoming : Phi.incoming_values()) {
    if (const auto *Definition = dyn_cast<Instruction>(Incoming)) {
      if (!Shapes.contains(Definition))
        continue;
      for (const Loop *L = Loops.getLoopFor(Definition->getParent());
           L && !L->contains(&Phi); L = L->getParentLoop())
        PerLane |= isDivergent(*L);
    }
    Result = Result ? meet(*Result, of(Incoming)) : of(Incoming);
  }
  return PerLane ? chosenPerLane(*Result) : *Result;
}

std::optional<Shape> ShapeAnalysis::workItemSource(const Instruction &I) const {
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return Shape::varying();
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || Call->hasFnAttr(OncePerSubGroupAttribute))
    return std::nullopt;
  std::optional<Builtin> Kind = builtinOf(Call);
  if (!Kind)
    return Call->mayWriteToMemory() ? std::optional(Shape::varying())
                                    : std::nullopt;
  Shape Lane = Shape::linear(1, Log2_32(Width));
  switch (*Kind) {
  case Builtin::GlobalId:
  case Builtin::LocalId:
    // Only the cost model meets these; it assumes that a row fills the lanes.
    if (const auto *Dimension = dyn_cast<ConstantInt>(Call->getArgOperand(0)))
      return Dimension->isZero() ? Lane : Shape::uniform();
    return Shape::varying();
  case Builtin::SubGroupLocalId:
    return Shape::linear(1, 64);
  case Builtin::Shuffle:
    return of(Call->getArgOperand(1)).isUniform() ? Shape::uniform()
                                                  : Shape::varying();
  case Builtin::Barrier:
  case Builtin::Any:
  case Builtin::Ballot:
  case Builtin::Broadcast:
  case Builtin::Reduce:
    return Shape::uniform();
  default:
    return isQuery(*Kind) ? Shape::uniform() : Shape::varying();
  }
}

} // namespace lanewise

#include "llvm-passes/cpu/vectorizer/Linearization.h"

#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/MathFunctions.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Code that costs more than this is worth a branch that may be mispredicted.
constexpr unsigned GuardCost = 12;

/// Scalar code ignores the mask, so it may only run on behalf of some lane.
bool needsActiveLane(const Instruction &I, const ShapeAnalysis &Shapes) {
  if (isa<PHINode>(I) || I.isTerminator())
    return false;
  if (const Value *Address = getLoadStorePointerOperand(&I)) {
    Shape S = Shapes.of(Address);
    return !S.isVarying() && S.Stride == 0;
  }
  if (isa<CallInst>(I) || Shapes.of(&I).isLinear())
    return !isSafeToSpeculativelyExecute(&I);
  return I.mayHaveSideEffects();
}

unsigned costOf(const Instruction &I, const ShapeAnalysis &Shapes) {
  if (const Value *Address = getLoadStorePointerOperand(&I))
    return Shapes.of(Address).isLinear() ? 4 : GuardCost + 1;
  if (isa<PHINode>(I) || I.isTerminator() || Shapes.of(&I).isLinear())
    return 0;
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  bool Slow = I.isIntDivRem() || I.getOpcode() == Instruction::FDiv ||
              (Call && Call->getIntrinsicID() == Intrinsic::sqrt);
  bool CallsLibrary =
      mathFunctionOf(I) ||
      (Call && is_contained({Intrinsic::ldexp, Intrinsic::frexp},
                            Call->getIntrinsicID()));
  return CallsLibrary ? GuardCost + 1 : Slow ? 8 : 1;
}

} // namespace

Linearization::Linearization(Function &F, const ShapeAnalysis &Shapes)
    : Shapes(Shapes) {
  orderBlocks(F);
  shareMasks();
  placeGuards();
  route();
}

bool Linearization::isHeader(Step Index) const {
  return Shapes.loops().isLoopHeader(Plans[Index].Block);
}

/// A walk of the dominator tree, in which a block that follows a loop hangs
/// from the loop's preheader. So each loop and each subtree is contiguous, and
/// a definition still comes before its uses whichever blocks are skipped.
void Linearization::orderBlocks(Function &F) {
  DenseMap<BasicBlock *, SmallVector<BasicBlock *, 2>> Children;
  ReversePostOrderTraversal<Function *> Order(&F);
  for (BasicBlock *Block : drop_begin(Order)) {
    BasicBlock *Parent = Shapes.dominators()[Block]->getIDom()->getBlock();
    for (const Loop *L = Shapes.loops().getLoopFor(Parent);
         L && !L->contains(Block); L = L->getParentLoop())
      Parent = L->getLoopPreheader();
    Children[Parent].push_back(Block);
  }

  SmallVector<std::pair<BasicBlock *, Step>> Stack{{&F.getEntryBlock(), 0}};
  while (!Stack.empty()) {
    auto [Block, Parent] = Stack.pop_back_val();
    Step Index = Steps[Block] = size();
    BlockPlan &Plan = Plans.emplace_back();
    Plan.Block = Block;
    Plan.Reference = Parent;
    Plan.MaskOwner = Index;
    for (BasicBlock *Child : reverse(Children[Block]))
      Stack.push_back({Child, Index});
  }

  SubtreeEnds.resize(size());
  for (Step Index = size(); Index-- > 0;) {
    SubtreeEnds[Index] = std::max(SubtreeEnds[Index], Index + 1);
    Step &ParentEnd = SubtreeEnds[Plans[Index].Reference];
    ParentEnd = std::max(ParentEnd, SubtreeEnds[Index]);
  }
}

Linearization::Step Linearization::ownerOf(Step Index) const {
  while (Plans[Index].MaskOwner != Index)
    Index = Plans[Index].MaskOwner;
  return Index;
}

/// True unless, on the way from the reference, only some lanes can turn away.
bool Linearization::receivesAllLanesOrNone(Step Index) const {
  BasicBlock *Target = Plans[Index].Block;
  Step Reference = Plans[Index].Reference;
  SmallSetVector<BasicBlock *, 16> Way;
  Way.insert(Target);
  for (unsigned Visited = 0; Visited != Way.size(); ++Visited)
    if (BasicBlock *Block = Way[Visited]; Block != Plans[Reference].Block)
      Way.insert_range(predecessors(Block));

  return all_of(drop_begin(Way), [&](BasicBlock *Block) {
    return all_of(successors(Block),
                  [&](BasicBlock *To) { return Way.contains(To); }) ||
           (!Shapes.isDivergent(*Block) &&
            ownerOf(stepOf(Block)) == ownerOf(Reference));
  });
}

void Linearization::shareMasks() {
  for (Step Index = 1; Index < size(); ++Index) {
    BlockPlan &Plan = Plans[Index];
    if (!isHeader(Index) && receivesAllLanesOrNone(Index))
      Plan.MaskOwner = Plan.Reference;
    // A loop keeps its mask if the back edge takes all the header's lanes.
    const Loop *L = Shapes.loops().getLoopFor(Plan.Block);
    if (!L || L->getLoopLatch() != Plan.Block)
      continue;
    Step Header = stepOf(L->getHeader());
    if (ownerOf(Index) == Header)
      Plans[Header].MaskOwner = Plans[Header].Reference;
  }
  for (Step Index = 0; Index < size(); ++Index)
    Plans[Index].MaskOwner = ownerOf(Index);
}

void Linearization::placeGuards() {
  std::vector<unsigned> CostBefore{0};
  for (const BlockPlan &Plan : Plans) {
    const BasicBlock *Successor = Plan.Block->getSingleSuccessor();
    // Without a guard on the way into a header, a loop might never end.
    bool Needs = Successor && Shapes.loops().isLoopHeader(Successor);
    unsigned Cost = 0;
    for (const Instruction &I : *Plan.Block) {
      Needs |= needsActiveLane(I, Shapes);
      Cost += costOf(I, Shapes);
    }
    CostBefore.push_back(CostBefore.back() + (Needs ? GuardCost + 1 : Cost));
  }

  for (Step Index = 0; Index < size(); ++Index) {
    BlockPlan &Plan = Plans[Index];
    Plan.HasActiveLane =
        Index == 0 || isHeader(Index) ||
        (Plan.MaskOwner != Index && Plans[Plan.Reference].HasActiveLane);
    if (Plan.HasActiveLane ||
        CostBefore[SubtreeEnds[Index]] - CostBefore[Index] <= GuardCost)
      continue;
    Plan.HasActiveLane = true;
    Plan.SkipTo = size();
  }
}

void Linearization::route() {
  std::vector<BitVector> Pending(size() + 1, BitVector(size() + 1));
  // Sends control to the first of the targets, and leaves the rest pending.
  auto GoToFirst = [&](BitVector Targets) {
    Targets.set(size());
    Step First = Targets.find_first();
    Pending[First] |= Targets.reset(First);
    return First;
  };

  for (bool Changed = true; Changed;) {
    Changed = false;
    for (Step Index = 0; Index < size(); ++Index) {
      BlockPlan &Plan = Plans[Index];
      if (Plan.SkipTo)
        Plan.SkipTo = GoToFirst(Pending[Index]);
      Plan.Next.clear();
      BitVector Targets = Pending[Index];
      for (BasicBlock *Successor : successors(Plan.Block)) {
        Step To = stepOf(Successor);
        if (Shapes.isDivergent(*Plan.Block)) {
          Targets.set(To);
        } else if (To <= Index) {
          Changed |= Targets.test(Pending[To]);
          Pending[To] |= Targets;
          Plan.Next.push_back(To);
        } else {
          Plan.Next.push_back(GoToFirst(BitVector(Targets).set(To)));
        }
      }
      if (Plan.Next.empty())
        Plan.Next.push_back(GoToFirst(Targets));
    }
  }
}

} // namespace lanewise

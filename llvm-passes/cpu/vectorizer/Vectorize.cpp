// Joins the widened blocks as Linearization plans.
//
// Masks and phis become variables. Taking an edge adds its lanes to the
// destination's mask, and sets the destination's phis in those lanes. LLVM's
// mem2reg then finds the phis of the new control flow.
#include "llvm-passes/cpu/vectorizer/Vectorize.h"

#include "llvm-passes/cpu/vectorizer/Linearization.h"
#include "llvm-passes/cpu/vectorizer/Widener.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/device/RunPasses.h"
#include "llvm-passes/device/Simplify.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Whether even a vector of work-items seldom enters the block. The register
/// allocator then keeps the cost of its calls inside it.
bool isRare(const BasicBlock &Block) {
  constexpr uint64_t Odds = 1000;
  const BasicBlock *From = Block.getSinglePredecessor();
  SmallVector<uint32_t, 2> Weights;
  if (!From || !extractBranchWeights(*From->getTerminator(), Weights))
    return false;
  unsigned Side = From->getTerminator()->getSuccessor(1) == &Block;
  return Weights[Side] * Odds < Weights[!Side];
}

class Vectorizer {
public:
  Vectorizer(Function &F, unsigned Width)
      : F(F), Shapes(F, Width), Plans(F, Shapes), B(F.getContext()),
        Values(B, Shapes), L(Values.lanes()) {}

  void run();

private:
  using Step = Linearization::Step;

  void createVariables();
  void emitBlock(Step Index);
  void emitTerminator(Step Index);
  void takeEdge(Step From, BasicBlock *Successor, Value *Condition);

  Function &F;
  ShapeAnalysis Shapes;
  Linearization Plans;
  IRBuilder<> B;
  Widener Values;
  Lanes &L;

  /// Indexed by step.
  std::vector<BasicBlock *> Starts;
  std::vector<Value *> Masks;
  std::vector<AllocaInst *> MaskVariables;
  /// The variables that start afresh in each step.
  std::vector<SmallVector<std::pair<AllocaInst *, Constant *>>> Resets;
  DenseMap<const PHINode *, AllocaInst *> PhiVariables;
};

void Vectorizer::createVariables() {
  for (Step Index = 1; Index < Plans.size(); ++Index) {
    const auto &Plan = Plans[Index];
    if (Plan.MaskOwner == Index) {
      Type *Ty = L.allLanes()->getType();
      MaskVariables[Index] = L.createVariable(Ty, "mask");
      Resets[Plan.Reference].push_back(
          {MaskVariables[Index], Constant::getNullValue(Ty)});
    }
    for (PHINode &Phi : Plan.Block->phis()) {
      Type *Ty =
          Shapes.of(&Phi).isLinear() ? Phi.getType() : L.widen(Phi.getType());
      PhiVariables[&Phi] = L.createVariable(Ty, Phi.getName());
      Resets[Plan.Reference].push_back(
          {PhiVariables[&Phi], PoisonValue::get(Ty)});
    }
  }
}

/// `Condition` picks the lanes that take the edge; null means all.
void Vectorizer::takeEdge(Step From, BasicBlock *Successor, Value *Condition) {
  Step To = Plans.stepOf(Successor);
  Value *Mask = Masks[Plans[From].MaskOwner];
  if (Condition)
    Mask = L.restrict(Mask, Condition);
  // No lane comes another way, or in another iteration.
  bool Alone =
      Plans.isHeader(To) ||
      (!Condition && Plans[To].MaskOwner == Plans[From].MaskOwner) ||
      (Successor->getUniquePredecessor() && Plans[To].Reference == From);

  if (AllocaInst *Variable = MaskVariables[To])
    B.CreateStore(
        Alone ? Mask
              : B.CreateOr(B.CreateLoad(Mask->getType(), Variable), Mask),
        Variable);
  for (PHINode &Phi : Successor->phis()) {
    AllocaInst *Variable = PhiVariables.at(&Phi);
    Value *Incoming = Phi.getIncomingValueForBlock(Plans[From].Block);
    bool Linear = Shapes.of(&Phi).isLinear();
    Value *New = Linear ? Values.baseOf(Incoming) : Values.lanesOf(Incoming);
    bool Taken = !Condition && Plans[From].HasActiveLane;
    if (!Alone && !(Linear && Taken))
      New = L.select(Linear ? L.any(Mask) : Mask, New,
                     B.CreateLoad(New->getType(), Variable));
    B.CreateStore(New, Variable);
  }
}

void Vectorizer::emitTerminator(Step Index) {
  const auto &Plan = Plans[Index];
  Instruction *Old = Plan.Block->getTerminator();
  B.SetCurrentDebugLocation(Old->getDebugLoc());
  auto *Branch = dyn_cast<BranchInst>(Old);
  if (!Branch || Branch->isUnconditional()) {
    if (Branch)
      takeEdge(Index, Branch->getSuccessor(0), nullptr);
    B.CreateBr(Starts[Plan.Next[0]]);
    return;
  }

  if (Shapes.isDivergent(*Plan.Block)) {
    Value *Condition = Values.lanesOf(Branch->getCondition());
    takeEdge(Index, Branch->getSuccessor(0), Condition);
    takeEdge(Index, Branch->getSuccessor(1), B.CreateNot(Condition));
    B.CreateBr(Starts[Plan.Next[0]]);
    return;
  }

  Value *Condition = Values.baseOf(Branch->getCondition());
  if (!Plan.HasActiveLane)
    Condition = B.CreateFreeze(Condition);
  BasicBlock *Else = L.createBlock("else");
  BasicBlock *Then = L.createBlock("then");
  B.CreateCondBr(Condition, Then, Else);
  for (auto [Side, Edge] : enumerate(std::array{Then, Else})) {
    B.SetInsertPoint(Edge);
    takeEdge(Index, Branch->getSuccessor(Side), nullptr);
    B.CreateBr(Starts[Plan.Next[Side]]);
  }
}

void Vectorizer::emitBlock(Step Index) {
  const auto &Plan = Plans[Index];
  B.SetInsertPoint(Starts[Index]);
  if (AllocaInst *Variable = MaskVariables[Index])
    Masks[Index] = B.CreateLoad(Variable->getAllocatedType(), Variable);
  Value *Mask = Masks[Plan.MaskOwner];
  if (Plan.SkipTo) {
    BasicBlock *Body = L.createBlock("active");
    B.CreateCondBr(L.any(Mask), Body, Starts[*Plan.SkipTo],
                   isRare(*Plan.Block)
                       ? MDBuilder(F.getContext()).createUnlikelyBranchWeights()
                       : nullptr);
    B.SetInsertPoint(Body);
  }

  for (PHINode &Phi : Plan.Block->phis()) {
    AllocaInst *Variable = PhiVariables.at(&Phi);
    Values.define(&Phi, B.CreateLoad(Variable->getAllocatedType(), Variable));
  }
  Values.widenBlock(*Plan.Block, Mask);
  for (auto [Variable, Initial] : Resets[Index])
    B.CreateStore(Initial, Variable);
  emitTerminator(Index);
}

void Vectorizer::run() {
  SmallVector<BasicBlock *> OldBlocks(make_pointer_range(F));
  for (Step Index = 0; Index <= Plans.size(); ++Index)
    Starts.push_back(BasicBlock::Create(
        F.getContext(),
        Index == Plans.size() ? "end" : Plans[Index].Block->getName() + ".v",
        &F, OldBlocks.front()));
  Masks.assign(Plans.size(), L.allLanes());
  MaskVariables.resize(Plans.size());
  Resets.resize(Plans.size());

  B.SetInsertPoint(Starts.front());
  createVariables();
  for (Step Index = 0; Index < Plans.size(); ++Index)
    emitBlock(Index);
  B.SetInsertPoint(Starts.back());
  B.CreateRetVoid();
  DeleteDeadBlocks(OldBlocks);
}

/// Hints that speak of one work-item would be wrong for several.
void dropHints(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Hint = dyn_cast<IntrinsicInst>(&I);
        Hint && Hint->isAssumeLikeIntrinsic() && Hint->use_empty())
      Hint->eraseFromParent();
}

/// Linearization needs a back edge that it can guard like a block.
void separateBranches(Function &F) {
  DominatorTree Dominators(F);
  LoopInfo Loops(Dominators);
  for (Loop *L : Loops.getLoopsInPreorder())
    if (!L->getLoopLatch()->getSingleSuccessor())
      SplitBlockPredecessors(L->getHeader(), L->getLoopLatch(), ".latch",
                             &Dominators, &Loops, nullptr,
                             /*PreserveLCSSA=*/true);
}

} // namespace

void vectorizeKernels(Module &M) {
  for (Function *Kernel : kernelsOf(M))
    dropHints(*Kernel);
  normalizeControlFlow(M);
  for (Function *Kernel : kernelsOf(M)) {
    SubGroupSize Size = subGroupSize(*Kernel);
    if (!Size.isNumber() || !isPowerOf2_32(Size.Value) || Size.Value > 64)
      reportFatalUsageError("cannot vectorize " + Kernel->getName() +
                            " at sub-group size " + Size.str());
    separateBranches(*Kernel);
    Vectorizer(*Kernel, Size.Value).run();
  }
  runPasses(M, "function(mem2reg,instsimplify,adce,simplifycfg)");
}

} // namespace lanewise

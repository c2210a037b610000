#include "llvm-passes/cpu/loops/Regions.h"

#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/Shapes.h"

#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanewise {
namespace {

bool readsConstantMemory(const Instruction &I) {
  if (!isa<LoadInst>(I) || I.isVolatile())
    return false;
  const Value *Object = getUnderlyingObject(I.getOperand(0));
  const auto *Global = dyn_cast<GlobalVariable>(Object);
  return isa<Argument>(Object) || (Global && Global->isConstant());
}

/// Which instructions give each vector of a work-group a value of its own.
/// Vectors that read one address between two barriers read one value, or the
/// kernel has a race, unless atomics order them.
std::optional<Shape> sourceAcrossVectors(const Instruction &I,
                                         bool HasOrderedAtomics) {
  if (std::optional<Builtin> Kind = builtinOf(&I))
    return is_contained({Builtin::FirstId, Builtin::SubGroupId,
                         Builtin::SubGroupSize, Builtin::Printf},
                        *Kind)
               ? Shape::varying()
               : Shape::uniform();
  if (isa<AllocaInst>(I) || I.isAtomic() || I.mayWriteToMemory() ||
      (HasOrderedAtomics && I.mayReadFromMemory() && !readsConstantMemory(I)))
    return Shape::varying();
  return std::nullopt;
}

bool isOrdered(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return isStrongerThanMonotonic(Load->getOrdering());
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return isStrongerThanMonotonic(Update->getOrdering());
  return isa<FenceInst, AtomicCmpXchgInst>(I);
}

class CrossingFinder {
public:
  CrossingFinder(Regions &Result, const ShapeAnalysis &Shapes)
      : Result(Result), Shapes(Shapes) {}

  /// Walks back from the uses to the definition.
  void trace(Instruction &Definition) {
    SmallPtrSet<BasicBlock *, 16> Seen{Definition.getParent()};
    SmallVector<BasicBlock *> Work;
    for (Use &U : Definition.uses()) {
      auto *Phi = dyn_cast<PHINode>(U.getUser());
      Work.push_back(Phi ? Phi->getIncomingBlock(U)
                         : cast<Instruction>(U.getUser())->getParent());
    }
    while (!Work.empty()) {
      BasicBlock *Block = Work.pop_back_val();
      if (!Seen.insert(Block).second)
        continue;
      if (std::optional<unsigned> Index = Result.regionEnteredAt(Block))
        provide(Result.All[*Index], Definition);
      append_range(Work, predecessors(Block));
    }
  }

private:
  static constexpr unsigned MaxRecomputedCost = 24;

  /// Scalars are nearly free beside a vector's load and store.
  unsigned costToRecompute(const Instruction &I) {
    if (auto Known = Costs.find(&I); Known != Costs.end())
      return Known->second;
    std::optional<Builtin> Kind = builtinOf(&I);
    bool Repeatable =
        (Kind && isQuery(*Kind)) || readsConstantMemory(I) ||
        isa<MinMaxIntrinsic, CastInst, CmpInst, SelectInst, GetElementPtrInst,
            InsertElementInst, ShuffleVectorInst>(I) ||
        (isa<BinaryOperator>(I) && !I.isIntDivRem() &&
         I.getType()->isIntOrIntVectorTy());
    unsigned Cost = !Repeatable                 ? MaxRecomputedCost + 1
                    : I.getType()->isVectorTy() ? 3
                                                : 1;
    for (const Value *Operand : I.operands())
      if (Cost <= MaxRecomputedCost && isa<Instruction>(Operand) &&
          !isa<AllocaInst>(Operand) && !Shapes.of(Operand).isUniform())
        Cost += costToRecompute(*cast<Instruction>(Operand));
    return Costs[&I] = Cost;
  }

  void provide(Region &To, Instruction &I) {
    if (isa<AllocaInst>(I) || To.LiveIn.contains(&I))
      return;
    bool Uniform = Shapes.of(&I).isUniform();
    bool Recomputed = costToRecompute(I) <= MaxRecomputedCost;
    // A shared value costs nothing to keep; it is recomputed only so that later
    // passes still see its constants and addresses.
    if (Uniform)
      Recomputed &= !isa<BinaryOperator, CmpInst, SelectInst>(I);
    Result.Crossings[&I] = Recomputed ? Crossing::Recomputed
                           : Uniform  ? Crossing::Shared
                                      : Crossing::PerVector;
    if (Recomputed)
      for (Value *Operand : I.operands())
        if (auto *Source = dyn_cast<Instruction>(Operand))
          provide(To, *Source);
    To.LiveIn.insert(&I);
  }

  Regions &Result;
  const ShapeAnalysis &Shapes;
  DenseMap<const Instruction *, unsigned> Costs;
};

/// Whether a barrier lies between a branch and the block where its sides meet.
bool guardsBarrier(const Regions &Cut, BasicBlock &Branch,
                   const PostDominatorTree &PostDominators) {
  BasicBlock *Join = PostDominators[&Branch]->getIDom()->getBlock();
  SmallSetVector<BasicBlock *, 16> Between;
  Between.insert_range(successors(&Branch));
  for (unsigned Next = 0; Next != Between.size(); ++Next) {
    if (Between[Next] == Join)
      continue;
    if (Cut.regionEnteredAt(Between[Next]))
      return true;
    Between.insert_range(successors(Between[Next]));
  }
  return false;
}

} // namespace

std::optional<unsigned>
Regions::regionEnteredAt(const BasicBlock *Block) const {
  auto Found = Entries.find(Block);
  return Found == Entries.end() ? std::nullopt : std::optional(Found->second);
}

Regions::Regions(Function &Kernel) {
  All.emplace_back().Blocks.insert(&Kernel.getEntryBlock());
  for (CallInst *Barrier : callsTo(Kernel, Builtin::Barrier)) {
    BasicBlock *Entry = Barrier->getParent()->splitBasicBlock(
        Barrier, "barrier" + Twine(All.size()));
    Barrier->eraseFromParent();
    Entries[Entry] = All.size();
    All.emplace_back().Blocks.insert(Entry);
  }
  for (Region &R : All)
    for (unsigned Next = 0; Next != R.Blocks.size(); ++Next)
      for (BasicBlock *Successor : successors(R.Blocks[Next]))
        if (!regionEnteredAt(Successor))
          R.Blocks.insert(Successor);
  if (All.size() == 1)
    return;

  bool HasOrderedAtomics = any_of(instructions(Kernel), isOrdered);
  ShapeAnalysis Shapes(Kernel, /*Width=*/2, [&](const Instruction &I) {
    return sourceAcrossVectors(I, HasOrderedAtomics);
  });
  CrossingFinder Finder(*this, Shapes);
  for (Instruction &I : instructions(Kernel))
    Finder.trace(I);
  PostDominatorTree PostDominators(Kernel);
  StayTogether = none_of(Kernel, [&](BasicBlock &Block) {
    return Shapes.isDivergent(Block) &&
           guardsBarrier(*this, Block, PostDominators);
  });
}

} // namespace lanewise

// Plans the control flow of a vectorized function.
//
// Blocks run in one fixed order. Where lanes part ways, the first destination
// runs next and the others are *pending*; every later branch goes to the first
// block that is pending or its own destination. This is partial linearization
// (Moll and Hack, PLDI 2018). Here a loop's exits also stay pending around its
// back edge, so divergent loops need no treatment of their own.
#pragma once

#include "llvm-passes/device/Shapes.h"

#include "llvm/ADT/BitVector.h"

#include <vector>

namespace lanewise {

class Linearization {
public:
  /// A position in the order. `size()` stands for the end of the function.
  using Step = unsigned;

  struct BlockPlan {
    llvm::BasicBlock *Block = nullptr;
    /// Runs once before each run of this block, and before its predecessors.
    Step Reference = 0;
    /// The block whose mask this one shares, which may be itself.
    Step MaskOwner = 0;
    /// Where to go instead of running the block with no active lane.
    std::optional<Step> SkipTo;
    /// Whether some lane is active whenever the block runs.
    bool HasActiveLane = false;
    /// One for each successor of a uniform branch, and otherwise just one.
    llvm::SmallVector<Step, 2> Next;
  };

  Linearization(llvm::Function &F, const ShapeAnalysis &Shapes);

  Step size() const { return Plans.size(); }
  const BlockPlan &operator[](Step Index) const { return Plans[Index]; }
  Step stepOf(const llvm::BasicBlock *Block) const { return Steps.at(Block); }
  bool isHeader(Step Index) const;

private:
  void orderBlocks(llvm::Function &F);
  void shareMasks();
  bool receivesAllLanesOrNone(Step Index) const;
  Step ownerOf(Step Index) const;
  void placeGuards();
  void route();

  const ShapeAnalysis &Shapes;
  std::vector<BlockPlan> Plans;
  /// The blocks that one dominates are those from it up to this step.
  std::vector<Step> SubtreeEnds;
  llvm::DenseMap<const llvm::BasicBlock *, Step> Steps;
};

} // namespace lanewise

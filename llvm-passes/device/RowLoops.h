// Finds the loops in which each work-item walks along memory of its own, as in
// `sum += matrix[id * pitch + k]`.
#pragma once

#include "llvm-passes/device/Shapes.h"

namespace lanewise {

class RowLoops {
public:
  /// The kernel must be normalized.
  explicit RowLoops(llvm::Function &Kernel);

  /// Whether unrolling its loop puts the load in a scattered AccessGroup.
  bool groupsOnceUnrolled(const llvm::Instruction &Load) const {
    return Walks.contains(&Load);
  }
  /// Whether LLVM can vectorize the loop with that header for one work-item.
  bool vectorizesAlone(const llvm::BasicBlock &Header) const {
    return Alone.contains(&Header);
  }

  /// The headers of the loops to unroll, each with its count.
  llvm::SmallVector<std::pair<llvm::BasicBlock *, unsigned>> Unrollings;

private:
  void addLoop(llvm::Loop &L, const ShapeAnalysis &Lanes,
               const ShapeAnalysis &Iterations);

  llvm::SmallPtrSet<const llvm::Instruction *, 4> Walks;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 4> Alone;
};

} // namespace lanewise

// Finds the accesses to the fields of consecutive structs, such as the x, y and
// z of `points[id]`, which one wide access and some shuffles can serve.
#pragma once

#include "llvm-passes/device/Shapes.h"

#include <deque>

namespace lanewise {

/// Whether a vector access can do the work of this load or store.
bool isVectorizableAccess(const llvm::Instruction &I);
/// Whether an access with this stride is better done wide than scattered.
bool isDenseStride(const llvm::Instruction &I, int64_t Stride);

struct AccessGroup {
  /// By ascending address, one for each element of the stride; gaps are null.
  llvm::SmallVector<llvm::Instruction *, 4> Fields;
  /// Where all of them happen: the first load, or the last store.
  llvm::Instruction *Leader;
};

class AccessGroups {
public:
  AccessGroups(llvm::BasicBlock &Block, const ShapeAnalysis &Shapes);
  /// Null if the access stands alone.
  const AccessGroup *groupOf(const llvm::Instruction &I) const {
    return Membership.lookup(&I);
  }

private:
  std::deque<AccessGroup> Groups;
  llvm::DenseMap<const llvm::Instruction *, const AccessGroup *> Membership;
};

} // namespace lanewise

#pragma once

#include "targets/SubGroupSize.h"
#include "targets/Targets.h"

#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace lanewise {

struct SubGroupSelection {
  std::string Kernel;
  SubGroupSize Requested;
  /// 0 if the target names no device, which leaves a named size open.
  uint32_t Size;
  bool Supported;
  /// Completes "... has sub-group size N on TARGET: ".
  std::string Reason;
};

/// Gives each kernel of portable IR a numeric sub-group size for the target,
/// and folds the size queries. Kernels whose size the target lacks are removed.
std::vector<SubGroupSelection> selectSubGroupSizes(llvm::Module &M,
                                                   const Target &T);

} // namespace lanewise

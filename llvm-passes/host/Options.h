// What the driver tells the passes. Each is an LLVM option, `-lanewise-NAME`,
// because those reach a pass under `opt` and `-save-temps` alike.
#pragma once

#include "formats/CodeSummary.h"
#include "targets/SubGroupSize.h"
#include "targets/Targets.h"

#include <vector>

namespace lanewise {

struct HostOptions {
  std::optional<SubGroupSize> DefaultSize;
  /// Those to report sub-group sizes for.
  std::vector<Target> Targets;
  uint32_t OptimizationLevel = 2;
  std::string CompileOptions;
  std::string LinkOptions;
  std::map<std::string, StageOptions> TargetOptions;
};

llvm::Expected<HostOptions> readHostOptions();

} // namespace lanewise

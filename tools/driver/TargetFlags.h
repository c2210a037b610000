// Works out the targets, and which options each gets.
#pragma once

#include "targets/BuildOptions.h"
#include "tools/driver/CommandLine.h"

namespace lanewise {

/// The flags as they were written.
struct TargetFlags {
  struct StageOptions {
    BuildStage Stage;
    /// Empty for every target.
    std::string Target;
    std::string Text;
  };

  std::vector<std::string> Names;
  std::vector<StageOptions> Options;
};

/// Fills in the targets, the CPU and the options, and checks each option.
llvm::Error resolveTargets(TargetFlags Flags, CommandLine &Line);

} // namespace lanewise

// Separates the SYCL flags from those that go to Clang.
#pragma once

#include "device-build/LinkStep.h"
#include "targets/SubGroupSize.h"

#include <optional>
#include <string>
#include <vector>

namespace lanewise {

struct CommandLine {
  std::vector<std::string> ClangArguments;
  bool WantsHelp = false;
  bool WantsVersion = false;
  bool UsesPch = true;
  std::optional<SubGroupSize> DefaultSize;
  std::optional<BundleState> Syclbin;

  /// For every target.
  std::string CompileOptions;
  std::string LinkOptions;
  std::vector<TargetRequest> Targets;
  /// From `-march`, or else this machine's.
  std::string CpuName = "native";
  Cpu NativeCpu;
};

/// Response files must have been expanded.
llvm::Expected<CommandLine>
parseCommandLine(llvm::ArrayRef<const char *> Arguments);

void printHelp(llvm::raw_ostream &Out);

} // namespace lanewise

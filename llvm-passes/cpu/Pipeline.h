#pragma once

#include "llvm-passes/device/DescribeLaunch.h"

namespace lanewise {

struct CpuLoweringOptions {
  /// The CPU to schedule for.
  std::string Tune;
  LaunchFacts Launch;
  unsigned OptimizationLevel = 2;
};

/// Takes kernels with numeric sub-group sizes to IR for the code generator.
void lowerForCpu(llvm::Module &M, llvm::TargetMachine &Machine,
                 const CpuLoweringOptions &Options);

} // namespace lanewise

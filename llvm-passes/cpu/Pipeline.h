#pragma once

#include "llvm-passes/device/PortableIR.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace lanewise {

struct CpuLoweringOptions {
  /// The CPU to schedule for.
  std::string Tune;
  /// Specialises nd-range kernels that require no size of their own.
  std::optional<WorkGroupSize> LocalSize;
  bool WideIds = false;
  unsigned OptimizationLevel = 2;
};

/// Takes kernels with numeric sub-group sizes to IR for the code generator.
void lowerForCpu(llvm::Module &M, llvm::TargetMachine &Machine,
                 const CpuLoweringOptions &Options);

} // namespace lanewise

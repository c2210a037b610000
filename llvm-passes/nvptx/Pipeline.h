#pragma once

#include "llvm-passes/device/DescribeLaunch.h"

namespace lanewise {

struct NvptxLoweringOptions {
  /// The bitcode of libdevice or libclc; empty if there is neither.
  std::string MathLibrary;
  LaunchFacts Launch;
  bool Optimize = true;
};

/// Takes kernels with numeric sub-group sizes to IR for the code generator.
void lowerForNvptx(llvm::Module &M, llvm::TargetMachine &Machine,
                   const NvptxLoweringOptions &Options);

} // namespace lanewise

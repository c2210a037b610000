#pragma once

#include "llvm-passes/device/PortableIR.h"

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace lanewise {

struct NvptxLoweringOptions {
  /// The bitcode of libdevice or libclc; empty if there is neither.
  std::string MathLibrary;
  /// Specialises nd-range kernels that require no size of their own.
  std::optional<WorkGroupSize> LocalSize;
  /// Offsets in the closure, with their values.
  llvm::ArrayRef<std::pair<uint64_t, uint64_t>> ClosureWords;
  bool WideIds = false;
  bool Optimize = true;
};

/// Takes kernels with numeric sub-group sizes to IR for the code generator.
void lowerForNvptx(llvm::Module &M, llvm::TargetMachine &Machine,
                   const NvptxLoweringOptions &Options);

} // namespace lanewise

#pragma once

#include "llvm-passes/spirv/Passes.h"

namespace lanewise::spirv {

/// Takes flattened kernels whose sizes have been selected. What is left can go
/// to LLVM's SPIR-V back end, if checkAllowed agrees.
llvm::Error lowerKernels(llvm::Module &M, const EntryPointOptions &Options);

} // namespace lanewise::spirv

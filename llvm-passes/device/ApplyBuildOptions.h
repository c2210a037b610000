#pragma once

#include "targets/BuildOptions.h"

namespace llvm {
class Module;
} // namespace llvm

namespace lanewise {

/// Grants the floating-point freedoms of the options to every function.
void applyMathOptions(llvm::Module &M, const BuildOptions &Options);

} // namespace lanewise

#pragma once

#include "runtime/core/Step.h"
#include "runtime/program/Kernel.h"

namespace lanewise {

/// The words of the closure that place its local accessors and give their
/// strides. With those folded, code reaches local memory as it would an array.
llvm::SmallVector<ClosureWord, 8> findLocalLayout(const KernelLaunch &Launch);

} // namespace lanewise

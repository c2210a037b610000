// The freedom that a kernel has when it cannot see its sub-groups.
#pragma once

#include "llvm/IR/Function.h"

namespace lanewise {

/// Gives the kernel the vector width, the dimension for its vectors and the
/// grouping that the cost model likes best.
void arrangeWorkItems(llvm::Function &Kernel);

} // namespace lanewise

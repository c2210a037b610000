#pragma once

#include "llvm/ADT/SmallVector.h"

namespace lanewise {

/// Runs `lanewise++`, and returns its exit status.
int runDriver(llvm::SmallVectorImpl<const char *> &Arguments);

} // namespace lanewise

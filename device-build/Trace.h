#pragma once

#include "llvm/ADT/Twine.h"

namespace lanewise {

/// Prints a line to standard error if LANEWISE_TRACE is set and is not 0.
void trace(const llvm::Twine &Message);

} // namespace lanewise

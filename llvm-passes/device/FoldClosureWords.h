#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <cstdint>

namespace llvm {
class Module;
} // namespace llvm

namespace lanewise {

/// Replaces reads of the closure's 8-byte words at those offsets with their
/// values, which all launches of this code have.
void foldClosureWords(llvm::Module &M,
                      llvm::ArrayRef<std::pair<uint64_t, uint64_t>> Words);

} // namespace lanewise

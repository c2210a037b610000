#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace lanewise {

/// Makes each specialization constant an ordinary one: the bytes given for the
/// name of its global, or else its default.
llvm::Error
foldSpecializationConstants(llvm::Module &M,
                            const llvm::StringMap<std::string> &Values);

} // namespace lanewise

// The host's compiler drops the scopes of atomic operations, so portable IR
// gives them through `__lanewise_atomic_scope`.
#pragma once

#include "lanewise/builtins.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace lanewise {

/// After inlining, replaces those calls with notes on the operations. A back
/// end that ignores the notes gives every operation the system's scope.
void noteMemoryScopes(llvm::Module &M);

/// Turns the notes into LLVM's scopes. It must come before any optimisation.
/// The name of the system's scope is empty.
void applyMemoryScopes(llvm::Module &M,
                       llvm::function_ref<llvm::StringRef(MemoryScope)> NameOf);

} // namespace lanewise

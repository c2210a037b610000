// Functions that translate between the host ABI and portable signatures.
//
// A portable signature has one parameter for each that the source has. An
// aggregate is passed by address, and an aggregate result through a first
// parameter. So it does not depend on how x86-64 fills its registers.
#pragma once

#include "llvm-passes/host/FunctionFacts.h"

namespace lanewise {

/// Whether the host's signature differs from the portable one.
bool needsThunk(const Signature &Abi);

/// Returns a new function with the portable signature that calls `Definition`.
llvm::Function *makeExportThunk(llvm::Function &Definition,
                                const Signature &Abi);

/// Returns a new declaration with the portable signature, and defines
/// `Declaration` to call it.
llvm::Function *makeImportThunk(llvm::Function &Declaration,
                                const Signature &Abi);

/// Returns a new `void(ptr closure)` that calls a free-function kernel with the
/// arguments that the closure holds.
llvm::Function *makeKernelThunk(llvm::Function &Definition,
                                const Signature &Abi);

} // namespace lanewise

#pragma once

#include "llvm/ADT/Twine.h"

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace lanewise {

/// Runs LLVM's own passes, written as for `opt -passes=`.
void runPasses(llvm::Module &M, const llvm::Twine &Pipeline,
               llvm::TargetMachine *Machine = nullptr);

/// Without the parameter, instcombine aborts unless one round is enough.
inline constexpr llvm::StringLiteral InstCombine =
    "instcombine<no-verify-fixpoint>";

} // namespace lanewise

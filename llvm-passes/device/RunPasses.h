#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"

namespace llvm {
class Function;
class Module;
class TargetMachine;
} // namespace llvm

namespace lanewise {

/// Runs LLVM's own passes, written as for `opt -passes=`.
void runPasses(llvm::Module &M, const llvm::Twine &Pipeline,
               llvm::TargetMachine *Machine = nullptr);
void runPasses(llvm::Function &F, const llvm::Twine &Pipeline);

/// Runs one step of a back end's pipeline, and verifies the result.
void runStep(llvm::Module &M, llvm::StringRef Name,
             llvm::function_ref<void(llvm::Module &)> Pass);

/// Without the parameter, instcombine aborts unless one round is enough.
inline constexpr llvm::StringLiteral InstCombine =
    "instcombine<no-verify-fixpoint>";

} // namespace lanewise

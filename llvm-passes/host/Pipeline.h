#pragma once

#include "llvm-passes/host/Reporter.h"

#include <functional>

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace lanewise {

/// Moves the device code of a translation unit into an image inside it. Does
/// nothing the second time.
void outlineKernels(llvm::Module &Host, Reporter &Diagnostics);

/// Runs `Pass`, which calls outlineKernels, before all of LLVM's own passes,
/// and binds the descriptors after them. This holds at every optimisation
/// level.
void scheduleOutlining(llvm::PassBuilder &Builder,
                       std::function<void(llvm::Module &)> Pass);

/// The same with diagnostics in plain text.
void scheduleOutlining(llvm::PassBuilder &Builder);

/// Gives outlineKernels and each of its steps a name for `opt -passes=`.
void registerHostPasses(llvm::PassBuilder &Builder);

} // namespace lanewise

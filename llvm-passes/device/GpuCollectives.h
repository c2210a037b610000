// Lowers group operations for devices whose sub-groups run at the same time,
// each a consecutive run of local linear ids. Kernels have numeric sub-group
// sizes, and get simpler code if they require a work-group size.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class CallInst;
class Function;
} // namespace llvm

namespace lanewise {

/// Whether no launch can give the kernel a partial sub-group.
bool hasOnlyFullSubGroups(const llvm::Function &Kernel);

/// Rewrites work-group collectives as sub-group ones, local variables and
/// barriers.
void shareWorkGroupCollectives(llvm::Function &Kernel,
                               unsigned MaxWorkGroupSize);

/// Rewrites the chosen sub-group reductions and scans as shuffles.
void expandSubGroupFolds(
    llvm::Function &Kernel,
    llvm::function_ref<bool(const llvm::CallInst &)> ShouldExpand);

/// Answers the sub-group queries from the local ids and sizes.
void computeSubGroupIds(llvm::Function &Kernel);

} // namespace lanewise

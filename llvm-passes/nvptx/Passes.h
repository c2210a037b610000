// The passes that take kernels to IR for LLVM's NVPTX target, in their order.
// Pipeline.cpp runs them.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace lanewise::nvptx {

/// On the copy of a range kernel that runs several work-items in each thread.
inline constexpr llvm::StringLiteral CoarseAttribute = "lanewise-coarse";

/// From the kernel's `target-cpu`: 90 for `sm_90`.
unsigned computeCapability(const llvm::Function &Kernel);

/// Makes each query's dimension a constant, and answers those that the kernel's
/// form, dimensions and work-group size decide.
void foldQueries(llvm::Module &M);

/// Rewrites barriers, votes, shuffles, reductions and scans as warp and block
/// instructions.
void lowerCollectives(llvm::Module &M);

/// Calls the device's own `vprintf` and `__assertfail`.
void lowerOutput(llvm::Module &M);

/// Links in and calls the math functions of libdevice or libclc.
void linkMath(llvm::Module &M, llvm::StringRef LibraryPath);

/// Keeps the idle threads of a range kernel out of its body. Adds a coarse copy
/// of a kernel whose work-items all take one path.
void guardRanges(llvm::Module &M);

/// Gives a count to a loop whose signed index steps by a constant and may wrap.
void versionWrappingLoops(llvm::Module &M);

/// Marks small inner loops with how many copies to make of them.
void chooseUnrolling(llvm::Module &M);

/// Gives each kernel the name and parameters of formats/PtxImage.h, answers the
/// remaining queries, and puts variables in their address spaces.
void buildEntries(llvm::Module &M);

/// Has a warp store the structures of its work-items as consecutive words.
void coalesceStores(llvm::Module &M);

/// Adds a constant once to a term that several sums have with it.
void shareAddends(llvm::Module &M);

/// Spells out the orders and scopes that the target would drop or refuse.
void lowerAtomics(llvm::Module &M);

/// Has each entry wait for the kernel before it, where the GPU can. Nothing may
/// move code after this.
void awaitEarlierKernels(llvm::Module &M);

} // namespace lanewise::nvptx

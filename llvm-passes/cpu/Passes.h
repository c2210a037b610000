// The passes that take kernels from a numeric sub-group size to CPU code, in
// their order. Pipeline.cpp runs them.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace lanewise {

/// Of the functions that checkAddresses calls.
inline constexpr llvm::StringLiteral SanitizerPrefix = "__asan_";

/// Adds, for each export, a kernel that calls it for the active lanes of a
/// sub-group. This comes before size selection, which then treats it as any.
void createExportStubs(llvm::Module &M);

/// Has AddressSanitizer check the accesses of kernels that were compiled for
/// it.
void checkAddresses(llvm::Module &M);

/// Lowers the calls between native images, on both sides. Removes the stubs of
/// exports that cannot be called that way.
void lowerImageCalls(llvm::Module &M);

/// Tells the optimiser the range of each id and size, and folds the known ones.
void boundQueries(llvm::Module &M);

/// Keeps the sub-group size as the vector width if the kernel asked for that
/// number or can tell. Otherwise the cost model chooses it, and
/// how the vectors lie in the launch.
void chooseVectorWidths(llvm::Module &M);

/// Rewrites work-group collectives as sub-group collectives and barriers.
void expandWorkGroupCollectives(llvm::Module &M);

/// Asks the next simplification to unroll the loops in which each lane reads
/// along a row of its own, so that the loads come in chunks.
void markRowLoops(llvm::Module &M);

/// Rewrites ids in terms of the lane, and keeps idle lanes out of the body.
void mapWorkItemsToLanes(llvm::Module &M);

/// Records CpuKernel::WorkBound.
void boundWork(llvm::Module &M);

/// Replaces calls of the commonest math functions with their code.
void inlineMath(llvm::Module &M);

/// Gives atomics on local memory the scope of a single thread.
void markLocalAtomics(llvm::Module &M);

/// Leaves only loads and stores of numbers and pointers.
void splitMemoryOperations(llvm::Module &M);

/// Gives each lane its own part of each alloca.
void layOutPrivateMemory(llvm::Module &M);

// Here comes vectorizeKernels, from vectorizer/Vectorize.h.

/// Writes whole lines past the caches in launches that outgrow them.
void streamStores(llvm::Module &M);

/// Turns each kernel into CpuKernel::Run: loops over the vectors of a range, or
/// of each work-group from one barrier to the next.
void buildWorkGroupLoops(llvm::Module &M);

/// Makes the atomics that markLocalAtomics found plain operations.
void lowerLocalAtomics(llvm::Module &M);

/// Sets the CPU's flush-to-zero mode while a kernel that allows it runs.
void flushDenormals(llvm::Module &M);

/// Reaches each `device_global` through a slot that the runtime fills.
void lowerDeviceGlobals(llvm::Module &M);

/// Calls SLEEF or libmvec for vector math, and the C library for printing.
void lowerLibraryCalls(llvm::Module &M);

/// Rewrites vector operations that x86 lacks or does slowly.
void lowerVectorOperations(llvm::Module &M);

/// Splits vectors into pieces of one register.
void splitVectors(llvm::Module &M);

/// Gives masks the form that CPUs without AVX-512 have.
void widenMasks(llvm::Module &M);

} // namespace lanewise

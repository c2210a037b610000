// The steps from flattened portable IR to what LLVM's SPIR-V back end writes
// correctly. Pipeline.cpp has their order.
#pragma once

#include "llvm-passes/device/SpirAddressSpace.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace lanewise::spirv {

/// On a kernel that must work around PoCL's faults.
inline constexpr llvm::StringLiteral ForPoclAttribute = "lanewise-for-pocl";

void continueAfterAssertions(llvm::Module &M);

struct EntryPointOptions {
  /// The symbols of SpirvLaunch::Globals.
  llvm::ArrayRef<std::string> DeviceGlobals;
  /// A free-function kernel keeps its own parameters, as DPC++ expects.
  bool ForDpcpp = false;
};

/// Gives kernels the parameters of formats/SpirvKernel.h.
void makeEntryPoints(llvm::Module &M, const EntryPointOptions &Options);

/// Leaves only the group operations that every driver gets right.
void expandCollectives(llvm::Module &M);
/// Turns math into OpenCL's extended instructions.
void lowerMath(llvm::Module &M);
/// Writes LLVM's other intrinsics out as plain instructions.
void expandIntrinsics(llvm::Module &M);
/// Leaves only atomics on 32-bit and 64-bit integers.
void expandAtomics(llvm::Module &M);
void scalarizeVectors(llvm::Module &M);
void scalarizeAggregates(llvm::Module &M);
/// Makes variables arrays of integers, and accesses them by scalars alone.
void flattenMemory(llvm::Module &M);
/// Leaves only integers of 8, 16, 32 and 64 bits, and logic on booleans.
void legalizeIntegers(llvm::Module &M);

void lowerBuiltins(llvm::Module &M);
/// Renumbers generic pointers, and infers where each points.
void assignAddressSpaces(llvm::Module &M);
void lowerAtomics(llvm::Module &M);

llvm::Error checkCallsAreLowered(llvm::Module &M);
/// Fails on whatever is not known to be written correctly.
llvm::Error checkAllowed(llvm::Module &M);

} // namespace lanewise::spirv

// The steps from SPIR, as Clang and SPIRV-LLVM-Translator write it, to portable
// IR. Pipeline.cpp gives their order; each lives in the file of its name.
#pragma once

#include "formats/CodeSummary.h"

#include "llvm/IR/Module.h"

namespace lanewise {

struct ClosureLayout {
  std::vector<ArgumentRecord> Arguments;
  uint32_t Size = 0;
};

/// Gives each kernel an entry that unpacks its arguments from a closure.
/// Returns the closures by the kernels' names.
llvm::Expected<llvm::StringMap<ClosureLayout>>
makeKernelEntries(llvm::Module &M);

/// Answers what portable IR has no builtin for, and only a whole kernel knows:
/// the launch's dimensions, and where a generic pointer points.
llvm::Error resolveKernelQueries(llvm::Module &M);

/// Makes every pointer generic, and marks the variables in local memory.
llvm::Error eraseAddressSpaces(llvm::Module &M);

/// Replaces each call of a built-in function of OpenCL C.
void lowerBuiltins(llvm::Module &M);

/// Turns OpenCL's printf, which takes vectors, into C's.
llvm::Error expandPrintf(llvm::Module &M);

/// OpenCL leaves the result of dividing by zero open, but forbids a trap.
void guardDivisions(llvm::Module &M);

/// Makes each program-scope variable a `device_global`, which the runtime
/// stores. Returns the initial bytes of each, or none if they are all zero.
llvm::Expected<PropertySet> detachVariables(llvm::Module &M);

} // namespace lanewise

#pragma once

#include "llvm/ADT/StringRef.h"

namespace llvm {
class GlobalVariable;
class Module;
class Value;
} // namespace llvm

namespace lanewise {

/// Marks a global of which each work-group has its own copy.
inline constexpr llvm::StringLiteral LocalAttribute = "lanewise-local";

/// False if the address might point elsewhere.
bool isInLocalMemory(const llvm::Value *Address);

llvm::GlobalVariable *createLocalVariable(llvm::Module &M, uint64_t Bytes,
                                          uint64_t Alignment);

/// Inlines everything into the kernels and drops the other functions. Each
/// request for static local memory then becomes a global with LocalAttribute.
void flattenKernels(llvm::Module &M);

} // namespace lanewise

// Tells LLVM's infer-address-spaces where generic pointers start.
#pragma once

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace lanewise {

/// Moves the variables that have LocalAttribute to that address space.
void moveLocalVariables(llvm::Module &M, unsigned LocalSpace);

/// The host can put only addresses of global memory in a closure, so each
/// pointer that is read from it is cast to that space and back.
void markGlobalPointers(llvm::Function &Kernel, unsigned GlobalSpace);

} // namespace lanewise

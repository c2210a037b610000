#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace lanewise {

/// Scalar optimisation that suits code which will run in lockstep.
void simplifyKernels(llvm::Module &M);

/// Gives functions what ShapeAnalysis needs: two-way branches, and natural
/// loops in simplified and closed form.
void normalizeControlFlow(llvm::Module &M);

} // namespace lanewise

// The whole-function vectorizer.
//
// It turns a kernel for one work-item into one for a whole sub-group, with a
// lane for each work-item. ShapeAnalysis says which values can stay scalar.
// Linearization orders the blocks so that both sides of a divergent branch run,
// each under a mask, while uniform branches stay branches. Widener then writes
// each instruction for all lanes, and Vectorize.cpp joins the blocks.
#pragma once

namespace llvm {
class Module;
} // namespace llvm

namespace lanewise {

/// Widens each kernel to its numeric sub-group size. All lanes start active,
/// and ids must have been mapped to lanes. Allocas belong to the sub-group.
void vectorizeKernels(llvm::Module &M);

} // namespace lanewise

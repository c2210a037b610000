#include "llvm-passes/spirv/Pipeline.h"

#include "llvm-passes/device/RunPasses.h"
#include "llvm-passes/device/Simplify.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise::spirv {
namespace {

/// The back end turns metadata into decorations that need extensions, and
/// names into text that no driver shows.
void forgetHost(Module &M) {
  M.setTargetTriple(Triple("spirv64v1.4-unknown-unknown"));
  M.setDataLayout(M.getTargetTriple().computeDataLayout());
  for (NamedMDNode &Node : make_early_inc_range(M.named_metadata()))
    Node.eraseFromParent();
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      I.dropUnknownNonDebugMetadata();
      I.setName("");
    }
}

} // namespace

Error lowerKernels(Module &M, const EntryPointOptions &Options) {
  StripDebugInfo(M);
  runStep(M, "continue after assertions", continueAfterAssertions);
  runStep(M, "simplify", simplifyKernels);
  runStep(M, "expand collectives", expandCollectives);
  runStep(M, "make entry points",
          [&](Module &M) { makeEntryPoints(M, Options); });
  runStep(M, "scalarize vectors", scalarizeVectors);
  runStep(M, "expand atomics", expandAtomics);
  runStep(M, "lower math", lowerMath);
  runStep(M, "expand intrinsics", expandIntrinsics);
  runStep(M, "scalarize aggregates", scalarizeAggregates);
  // Splitting a variable can join its pieces in vectors again.
  runStep(M, "scalarize vectors", scalarizeVectors);
  runStep(M, "lower builtins", lowerBuiltins);
  runStep(M, "flatten memory", flattenMemory);
  runStep(M, "legalize integers", legalizeIntegers);
  // Any other call would keep pointers of the old numbering.
  if (Error Failure = checkCallsAreLowered(M))
    return Failure;
  runStep(M, "assign address spaces", assignAddressSpaces);
  runStep(M, "lower atomics", lowerAtomics);
  forgetHost(M);
  return Error::success();
}

} // namespace lanewise::spirv

#include "llvm-passes/nvptx/Pipeline.h"

#include "llvm-passes/device/FoldClosureWords.h"
#include "llvm-passes/device/MemoryScopes.h"
#include "llvm-passes/device/RunPasses.h"
#include "llvm-passes/device/Simplify.h"
#include "llvm-passes/nvptx/Passes.h"

#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace lanewise {
namespace {

StringRef scopeName(MemoryScope Scope) {
  if (Scope <= MemoryScope::WorkGroup)
    return "block";
  return Scope == MemoryScope::Device ? "device" : "";
}

void simplify(Module &M, const NvptxLoweringOptions &Options) {
  // Reads of an accessor's extents have constant offsets only once loops over
  // its dimensions are unrolled.
  simplifyKernels(M);
  foldClosureWords(M, Options.Launch.ClosureWords);
}

} // namespace

unsigned nvptx::computeCapability(const Function &Kernel) {
  StringRef Name = Kernel.getFnAttribute("target-cpu").getValueAsString();
  unsigned Number = 0;
  if (Name.consume_front("sm_"))
    Name.consumeInteger(10, Number);
  return Number;
}

void lowerForNvptx(Module &M, TargetMachine &Machine,
                   const NvptxLoweringOptions &Options) {
  using namespace nvptx;
  // The assembler refuses the full debug information of some kernels.
  stripNonLineTableDebugInfo(M);
  describeLaunch(M, Machine, Options.Launch);
  applyMemoryScopes(M, scopeName);
  runStep(M, "fold queries", foldQueries);
  if (Options.Optimize)
    runStep(M, "simplify", [&](Module &M) { simplify(M, Options); });
  runStep(M, "lower collectives", lowerCollectives);
  runStep(M, "lower output", lowerOutput);
  runStep(M, "link math", [&](Module &M) { linkMath(M, Options.MathLibrary); });
  runStep(M, "guard ranges", guardRanges);
  if (Options.Optimize) {
    runStep(M, "version wrapping loops", versionWrappingLoops);
    runStep(M, "choose unrolling", chooseUnrolling);
  }
  runStep(M, "build entries", buildEntries);
  runStep(M, "optimize", [&](Module &M) {
    runPasses(M,
              Options.Optimize ? "always-inline,function(infer-address-spaces),"
                                 "default<O3>,function(infer-address-spaces)"
                               : "default<O0>,globaldce",
              &Machine);
  });
  if (Options.Optimize) {
    runStep(M, "coalesce stores", coalesceStores);
    runStep(M, "share addends", shareAddends);
  }
  runStep(M, "lower atomics", lowerAtomics);
  runStep(M, "await earlier kernels", awaitEarlierKernels);
}

} // namespace lanewise

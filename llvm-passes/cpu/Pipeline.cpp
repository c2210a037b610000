#include "llvm-passes/cpu/Pipeline.h"

#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/cpu/vectorizer/Vectorize.h"
#include "llvm-passes/device/FoldClosureWords.h"
#include "llvm-passes/device/RunPasses.h"
#include "llvm-passes/device/Simplify.h"

#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace lanewise {
namespace {

void describeProcessor(Module &M, const TargetMachine &Machine,
                       StringRef Tune) {
  M.setPICLevel(PICLevel::BigPIC);
  for (Function *Kernel : kernelsOf(M)) {
    Kernel->addFnAttr("tune-cpu", Tune);
    // Otherwise most AVX2 processors would get a branch for each lane.
    Kernel->addFnAttr(
        "target-features",
        (Machine.getTargetFeatureString() + ",+fast-gather").str());
    Kernel->addFnAttr("prefer-vector-width", "512");
  }
}

/// The loops over vectors are new, so there is again much to hoist and fold.
/// LLVM's loop vectorizer finds work only where the width is 1, as in the loops
/// of a single task.
void optimizeVectorCode(Module &M, TargetMachine &Machine) {
  runPasses(M,
            "function(early-cse<memssa>," + InstCombine +
                ",simplifycfg,loop-mssa(licm,loop-rotate,licm,"
                "simple-loop-unswitch),loop(indvars,loop-deletion),gvn,"
                "correlated-propagation,loop-vectorize," +
                InstCombine + ",dse,loop-mssa(licm),adce,simplifycfg,sink)",
            &Machine);
}

} // namespace

void lowerForCpu(Module &M, TargetMachine &Machine,
                 const CpuLoweringOptions &Options) {
  auto Step = [&](StringRef Name, function_ref<void(Module &)> Pass) {
    runStep(M, Name, Pass);
  };
  auto StepFrom = [&](unsigned Level, StringRef Name,
                      function_ref<void(Module &)> Pass) {
    if (Options.OptimizationLevel >= Level)
      Step(Name, Pass);
  };

  describeLaunch(M, Machine, Options.Launch);
  describeProcessor(M, Machine, Options.Tune);
  Step("check addresses", checkAddresses);
  Step("bound queries", boundQueries);
  StepFrom(1, "simplify", simplifyKernels);
  Step("fold closure words",
       [&](Module &M) { foldClosureWords(M, Options.Launch.ClosureWords); });
  Step("lower image calls", lowerImageCalls);
  Step("choose vector widths", chooseVectorWidths);
  Step("expand work-group collectives", expandWorkGroupCollectives);
  Step("bound work", boundWork);
  StepFrom(2, "mark row loops", markRowLoops);
  Step("map work-items to lanes", mapWorkItemsToLanes);
  StepFrom(1, "simplify", simplifyKernels);
  StepFrom(1, "inline math", inlineMath);
  Step("mark local atomics", markLocalAtomics);
  Step("split memory operations", splitMemoryOperations);
  Step("lay out private memory", layOutPrivateMemory);
  Step("vectorize", vectorizeKernels);
  StepFrom(2, "stream stores", streamStores);
  Step("build work-group loops", buildWorkGroupLoops);
  Step("lower local atomics", lowerLocalAtomics);
  StepFrom(2, "optimize", [&](Module &M) { optimizeVectorCode(M, Machine); });
  StepFrom(3, "unroll", [&](Module &M) {
    runPasses(M, "function(loop-unroll<O3;runtime>)", &Machine);
  });
  Step("flush denormals", flushDenormals);
  Step("lower device globals", lowerDeviceGlobals);
  Step("lower library calls", lowerLibraryCalls);
  Step("lower vector operations", lowerVectorOperations);
  Step("split vectors", splitVectors);
  Step("widen masks", widenMasks);
}

} // namespace lanewise

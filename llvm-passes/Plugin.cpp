// Makes the passes available to `opt -passes=lanewise-NAME`.
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/cpu/vectorizer/Vectorize.h"
#include "llvm-passes/device/FlattenKernels.h"
#include "llvm-passes/device/SelectSubGroupSize.h"
#include "llvm-passes/device/Simplify.h"
#include "llvm-passes/host/Pipeline.h"
#include "llvm-passes/import/Passes.h"
#include "llvm-passes/nvptx/Passes.h"
#include "llvm-passes/spirv/Passes.h"

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"

using namespace llvm;
using namespace lanewise;

namespace {

struct Adaptor : PassInfoMixin<Adaptor> {
  explicit Adaptor(std::function<void(Module &)> Body)
      : Body(std::move(Body)) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    Body(M);
    return PreservedAnalyses::none();
  }

  std::function<void(Module &)> Body;
};

/// For a pass that can fail.
template <auto Pass> void orExit(Module &M) { ExitOnError("opt: ")(Pass(M)); }

constexpr std::pair<StringLiteral, void (*)(Module &)> Passes[] = {
    {"make-kernel-entries", orExit<makeKernelEntries>},
    {"resolve-kernel-queries", orExit<resolveKernelQueries>},
    {"erase-address-spaces", orExit<eraseAddressSpaces>},
    {"guard-divisions", guardDivisions},
    {"expand-printf", orExit<expandPrintf>},
    {"lower-opencl-builtins", lowerBuiltins},
    {"detach-variables", orExit<detachVariables>},
    {"flatten-kernels", flattenKernels},
    {"simplify-kernels", simplifyKernels},
    {"create-export-stubs", createExportStubs},
    {"check-addresses", checkAddresses},
    {"lower-image-calls", lowerImageCalls},
    {"bound-queries", boundQueries},
    {"choose-vector-widths", chooseVectorWidths},
    {"expand-work-group-collectives", expandWorkGroupCollectives},
    {"bound-work", boundWork},
    {"mark-row-loops", markRowLoops},
    {"map-work-items-to-lanes", mapWorkItemsToLanes},
    {"inline-math", inlineMath},
    {"mark-local-atomics", markLocalAtomics},
    {"split-memory-operations", splitMemoryOperations},
    {"lay-out-private-memory", layOutPrivateMemory},
    {"vectorize", vectorizeKernels},
    {"stream-stores", streamStores},
    {"build-work-group-loops", buildWorkGroupLoops},
    {"lower-local-atomics", lowerLocalAtomics},
    {"flush-denormals", flushDenormals},
    {"lower-device-globals", lowerDeviceGlobals},
    {"lower-library-calls", lowerLibraryCalls},
    {"lower-vector-operations", lowerVectorOperations},
    {"nvptx-fold-queries", nvptx::foldQueries},
    {"nvptx-lower-collectives", nvptx::lowerCollectives},
    {"nvptx-lower-output", nvptx::lowerOutput},
    {"nvptx-guard-ranges", nvptx::guardRanges},
    {"nvptx-choose-unrolling", nvptx::chooseUnrolling},
    {"nvptx-build-entries", nvptx::buildEntries},
    {"nvptx-lower-atomics", nvptx::lowerAtomics},
    {"split-vectors", splitVectors},
    {"widen-masks", widenMasks},
    {"spirv-continue-after-assertions", spirv::continueAfterAssertions},
    {"spirv-expand-collectives", spirv::expandCollectives},
    {"spirv-make-entry-points",
     [](Module &M) { spirv::makeEntryPoints(M, {}); }},
    {"spirv-scalarize-vectors", spirv::scalarizeVectors},
    {"spirv-expand-atomics", spirv::expandAtomics},
    {"spirv-lower-math", spirv::lowerMath},
    {"spirv-expand-intrinsics", spirv::expandIntrinsics},
    {"spirv-scalarize-aggregates", spirv::scalarizeAggregates},
    {"spirv-lower-builtins", spirv::lowerBuiltins},
    {"spirv-flatten-memory", spirv::flattenMemory},
    {"spirv-legalize-integers", spirv::legalizeIntegers},
    {"spirv-assign-address-spaces", spirv::assignAddressSpaces},
    {"spirv-lower-atomics", spirv::lowerAtomics},
};

bool addPass(StringRef Name, ModulePassManager &Manager,
             ArrayRef<PassBuilder::PipelineElement>) {
  if (!Name.consume_front("lanewise-"))
    return false;
  if (Name.consume_front("select-sub-group-size<") && Name.consume_back(">")) {
    Target T = ExitOnError("opt: ")(findTarget(Name, CpuVectorSet::Avx2));
    Manager.addPass(Adaptor([T](Module &M) { selectSubGroupSizes(M, T); }));
    return true;
  }
  for (auto [Known, Body] : Passes) {
    if (Name == Known) {
      Manager.addPass(Adaptor(Body));
      return true;
    }
  }
  return false;
}

} // namespace

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Lanewise", LANEWISE_VERSION,
          [](PassBuilder &Builder) {
            Builder.registerPipelineParsingCallback(addPass);
            registerHostPasses(Builder);
          }};
}

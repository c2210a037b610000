#include "llvm-passes/host/Options.h"
#include "llvm-passes/host/Passes.h"
#include "llvm-passes/host/Pipeline.h"

#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace lanewise {
namespace {

struct LanewisePass : PassInfoMixin<LanewisePass> {
  std::function<void(Module &)> Body;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    Body(M);
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

using Step = void (*)(Module &, Reporter &);

template <auto Pass> void withoutReports(Module &M, Reporter &) { Pass(M); }

HostOptions optionsOrExit() {
  return ExitOnError("error: ")(readHostOptions());
}

void keepOnlyDeviceCode(Module &M) {
  std::unique_ptr<Module> Device = extractDeviceCode(M);
  // Assigning a module mishandles named metadata, so neither side may have any.
  for (NamedMDNode &Named : make_early_inc_range(M.named_metadata()))
    M.eraseNamedMetadata(&Named);
  M = Module("device", M.getContext());
  if (Device)
    Linker::linkModules(M, std::move(Device));
}

constexpr std::pair<StringLiteral, Step> Steps[] = {
    {"outline-kernels", outlineKernels},
    {"read-annotations", withoutReports<readAnnotations>},
    {"extract-device-code", withoutReports<keepOnlyDeviceCode>},
    {"fold-as-device", [](Module &M, Reporter &) { foldIsDevice(M, true); }},
    {"fold-as-host", [](Module &M, Reporter &) { foldIsDevice(M, false); }},
    {"drop-unwinding", withoutReports<dropUnwinding>},
    {"strip-instrumentation", withoutReports<stripInstrumentation>},
    {"supply-helpers", withoutReports<supplyHelpers>},
    {"make-portable", withoutReports<makePortable>},
    {"check-device-rules",
     [](Module &M, Reporter &Diagnostics) {
       checkDeviceRules(M, Diagnostics);
     }},
    {"assign-sub-group-sizes",
     [](Module &M, Reporter &Diagnostics) {
       assignSubGroupSizes(M, optionsOrExit().DefaultSize, Diagnostics);
     }},
    {"compute-aspects", computeAspects},
    {"make-entry-points", withoutReports<makeEntryPoints>},
    {"name-shared-variables", withoutReports<nameSharedVariables>},
    {"report-sub-group-sizes",
     [](Module &M, Reporter &Diagnostics) {
       reportSubGroupSizes(M, optionsOrExit().Targets, Diagnostics);
     }},
    {"bind-descriptors", withoutReports<bindDescriptors>},
    {"lower-host-builtins", withoutReports<lowerHostBuiltins>},
};

auto withPlainReports(Step Run) {
  return [Run](Module &M) {
    Reporter Diagnostics;
    Run(M, Diagnostics);
    if (Diagnostics.hasFailed())
      M.getContext().emitError("the device code has errors");
  };
}

} // namespace

void scheduleOutlining(PassBuilder &Builder,
                       std::function<void(Module &)> Pass) {
  Builder.registerPipelineStartEPCallback(
      [Pass](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(LanewisePass{{}, Pass});
      });
  Builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel, ThinOrFullLTOPhase) {
        Passes.addPass(LanewisePass{{}, bindDescriptors});
      });
}

void scheduleOutlining(PassBuilder &Builder) {
  scheduleOutlining(Builder, withPlainReports(outlineKernels));
}

void registerHostPasses(PassBuilder &Builder) {
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (!Name.consume_front("lanewise-"))
          return false;
        for (auto [StepName, Run] : Steps)
          if (Name == StepName) {
            Passes.addPass(LanewisePass{{}, withPlainReports(Run)});
            return true;
          }
        return false;
      });
}

} // namespace lanewise

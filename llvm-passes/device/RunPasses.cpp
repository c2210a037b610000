#include "llvm-passes/device/RunPasses.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

static cl::opt<bool> PrintSteps("lanewise-print-steps", cl::Hidden,
                                cl::desc("Print the IR after each step"));

void lanewise::runStep(Module &M, StringRef Name,
                       function_ref<void(Module &)> Pass) {
  Pass(M);
  if (PrintSteps)
    errs() << "; after " << Name << "\n" << M << "\n";
  // A crash is better than wrong code, and this costs little.
  if (verifyModule(M, &errs()))
    reportFatalInternalError("invalid IR after " + Name);
}

namespace {

struct Analyses {
  explicit Analyses(TargetMachine *Machine) : Builder(Machine) {
    Builder.registerModuleAnalyses(Modules);
    Builder.registerCGSCCAnalyses(CallGraphs);
    Builder.registerFunctionAnalyses(Functions);
    Builder.registerLoopAnalyses(Loops);
    Builder.crossRegisterProxies(Loops, Functions, CallGraphs, Modules);
  }

  template <typename Unit> PassManager<Unit> parse(const Twine &Pipeline) {
    PassManager<Unit> Passes;
    if (Error Failure = Builder.parsePassPipeline(Passes, Pipeline.str()))
      reportFatalInternalError(std::move(Failure));
    return Passes;
  }

  PassBuilder Builder;
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraphs;
  ModuleAnalysisManager Modules;
};

} // namespace

void lanewise::runPasses(Module &M, const Twine &Pipeline,
                         TargetMachine *Machine) {
  Analyses All(Machine);
  All.parse<Module>(Pipeline).run(M, All.Modules);
}

void lanewise::runPasses(Function &F, const Twine &Pipeline) {
  Analyses All(nullptr);
  All.parse<Function>(Pipeline).run(F, All.Functions);
}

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

void lanewise::runPasses(Module &M, const Twine &Pipeline,
                         TargetMachine *Machine) {
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager CallGraphs;
  ModuleAnalysisManager Modules;
  PassBuilder Builder(Machine);
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(CallGraphs);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, CallGraphs, Modules);

  ModulePassManager Passes;
  if (Error Failure = Builder.parsePassPipeline(Passes, Pipeline.str()))
    reportFatalInternalError(std::move(Failure));
  Passes.run(M, Modules);
}

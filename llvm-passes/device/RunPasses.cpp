#include "llvm-passes/device/RunPasses.h"

#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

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

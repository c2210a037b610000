#include "llvm-passes/device/DescribeLaunch.h"

#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

void lanewise::describeLaunch(Module &M, const TargetMachine &Machine,
                              const LaunchFacts &Facts) {
  M.setTargetTriple(Machine.getTargetTriple());
  M.setDataLayout(Machine.createDataLayout());
  for (Function *Kernel : kernelsOf(M)) {
    Kernel->addFnAttr("target-cpu", Machine.getTargetCPU());
    if (Facts.WideIds)
      Kernel->addFnAttr(WideIdsAttribute);
    if (Facts.LongDimensions)
      Kernel->addFnAttr(LongDimensionsAttribute,
                        std::to_string(Facts.LongDimensions));
    if (Facts.LocalSize && kernelForm(*Kernel) == KernelForm::NdRange)
      setRequiredWorkGroupSize(*Kernel, *Facts.LocalSize);
  }
}

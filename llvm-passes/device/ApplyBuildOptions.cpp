#include "llvm-passes/device/ApplyBuildOptions.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

void lanewise::applyMathOptions(Module &M, const BuildOptions &Options) {
  FastMathFlags Flags;
  Flags.setAllowContract(Options.Contract);
  Flags.setNoSignedZeros(Options.NoSignedZeros);
  Flags.setNoNaNs(Options.FiniteMath);
  Flags.setNoInfs(Options.FiniteMath);
  Flags.setAllowReassoc(Options.UnsafeMath);
  Flags.setAllowReciprocal(Options.UnsafeMath);
  Flags.setApproxFunc(Options.UnsafeMath);
  for (Function &F : M) {
    if (Options.DenormalsAreZero && !F.isDeclaration())
      F.addFnAttr("denormal-fp-math", DenormalMode::getPreserveSign().str());
    for (Instruction &I : instructions(F))
      if (isa<FPMathOperator>(I))
        I.setFastMathFlags(Flags);
  }
}

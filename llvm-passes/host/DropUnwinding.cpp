#include "llvm-passes/host/Passes.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanewise {

void dropUnwinding(Module &Device) {
  for (Function &F : Device) {
    F.setDoesNotThrow();
    if (!F.hasPersonalityFn())
      continue;
    for (BasicBlock &Block : F)
      if (auto *Invoke = dyn_cast<InvokeInst>(Block.getTerminator()))
        changeToCall(Invoke);
    EliminateUnreachableBlocks(F);
    F.setPersonalityFn(nullptr);
  }
}

} // namespace lanewise

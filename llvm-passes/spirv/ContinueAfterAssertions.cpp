// PoCL miscompiles a kernel that may return before a barrier, even if no
// work-item does. There a failed assertion is reported and the work-item goes
// on; the host still aborts when the kernel ends.
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/spirv/Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace lanewise::spirv {

static void bypass(CallInst &Failure, BranchInst &Test) {
  unsigned Side = Test.getSuccessor(0) == Failure.getParent() ? 0 : 1;
  IRBuilder<> B(&Test);
  Value *Fails = Side ? B.CreateNot(Test.getCondition()) : Test.getCondition();
  B.SetInsertPoint(SplitBlockAndInsertIfThen(Fails, &Test, false));
  B.CreateCall(Failure.getCalledFunction(),
               SmallVector<Value *>(Failure.args()));
  Failure.getCalledFunction()->removeFnAttr(Attribute::NoReturn);
  Test.setCondition(B.getInt1(Side));
}

void continueAfterAssertions(Module &M) {
  for (Function *Kernel : kernelsOf(M)) {
    if (!Kernel->hasFnAttribute(ForPoclAttribute) ||
        none_of(instructions(Kernel), [](Instruction &I) {
          std::optional<Builtin> Kind = builtinOf(&I);
          return Kind && isGroupOperation(*Kind);
        }))
      continue;
    for (CallInst *Failure : callsTo(*Kernel, Builtin::AssertFail)) {
      if (!all_of(Failure->args(), IsaPred<Constant>))
        continue;
      for (BasicBlock *From : to_vector(predecessors(Failure->getParent())))
        if (auto *Test = dyn_cast<BranchInst>(From->getTerminator());
            Test && Test->isConditional())
          bypass(*Failure, *Test);
    }
  }
}

} // namespace lanewise::spirv

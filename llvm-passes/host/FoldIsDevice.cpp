#include "llvm-passes/host/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanewise {

void foldIsDevice(Module &M, bool IsDevice) {
  Function *Query = M.getFunction("__lanewise_is_device");
  if (!Query)
    return;
  Constant *Answer = ConstantInt::getBool(M.getContext(), IsDevice);
  SetVector<Function *> Callers;
  for (User *U : make_early_inc_range(Query->users())) {
    auto *Call = cast<CallInst>(U);
    Callers.insert(Call->getFunction());
    // Lets the simplifier erase the call.
    Call->setDoesNotAccessMemory();
    Call->addFnAttr(Attribute::WillReturn);
    replaceAndRecursivelySimplify(Call, Answer);
  }
  // This folds the constant branches too.
  for (Function *Caller : Callers)
    removeUnreachableBlocks(*Caller);
  Query->eraseFromParent();
}

} // namespace lanewise

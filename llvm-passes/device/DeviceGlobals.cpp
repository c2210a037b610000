#include "llvm-passes/device/DeviceGlobals.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

void lanewise::replaceDeviceGlobals(
    Module &M, function_ref<Value *(IRBuilder<> &, GlobalVariable &)> Address) {
  for (GlobalVariable *Global : to_vector(make_pointer_range(M.globals()))) {
    Global->removeDeadConstantUsers();
    if (!Global->isDeclaration() || Global->use_empty())
      continue;
    convertUsersOfConstantsToInstructions(Global);
    DenseMap<Function *, Value *> Addresses;
    for (Use &U : make_early_inc_range(Global->uses())) {
      Function *User = cast<Instruction>(U.getUser())->getFunction();
      Value *&Known = Addresses[User];
      if (!Known) {
        IRBuilder<> B(&User->front(), User->front().begin());
        Known = Address(B, *Global);
      }
      U.set(Known);
    }
    Global->eraseFromParent();
  }
}

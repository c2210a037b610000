#include "formats/CpuImage.h"
#include "llvm-passes/cpu/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

void lanewise::lowerDeviceGlobals(Module &M) {
  for (GlobalVariable *Global : to_vector(make_pointer_range(M.globals()))) {
    Global->removeDeadConstantUsers();
    if (!Global->isDeclaration() || Global->use_empty())
      continue;
    Constant *Null = Constant::getNullValue(Global->getType());
    auto *Slot = new GlobalVariable(M, Null->getType(), /*isConstant=*/false,
                                    GlobalValue::ExternalLinkage, Null,
                                    CpuGlobalSymbolPrefix + Global->getName());
    Slot->setVisibility(GlobalValue::ProtectedVisibility);

    convertUsersOfConstantsToInstructions(Global);
    DenseMap<Function *, Value *> Addresses;
    for (Use &U : make_early_inc_range(Global->uses())) {
      Function *User = cast<Instruction>(U.getUser())->getFunction();
      Value *&Address = Addresses[User];
      if (!Address)
        Address = IRBuilder<>(&User->front(), User->front().begin())
                      .CreateLoad(Global->getType(), Slot);
      U.set(Address);
    }
    Global->eraseFromParent();
  }
}

#include "formats/CpuImage.h"
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/device/DeviceGlobals.h"

#include "llvm/IR/Module.h"

using namespace llvm;

void lanewise::lowerDeviceGlobals(Module &M) {
  replaceDeviceGlobals(M, [&](IRBuilder<> &B, GlobalVariable &Global) {
    GlobalVariable *Slot = M.getOrInsertGlobal(
        (CpuGlobalSymbolPrefix + Global.getName()).str(), B.getPtrTy());
    Slot->setInitializer(ConstantPointerNull::get(B.getPtrTy()));
    Slot->setVisibility(GlobalValue::ProtectedVisibility);
    return B.CreateLoad(B.getPtrTy(), Slot);
  });
}

#include "llvm-passes/device/AddressSpaces.h"

#include "llvm-passes/device/FlattenKernels.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {

void moveLocalVariables(Module &M, unsigned LocalSpace) {
  for (GlobalVariable *Old : to_vector(make_pointer_range(M.globals()))) {
    if (!Old->hasAttribute(LocalAttribute) ||
        Old->getAddressSpace() == LocalSpace)
      continue;
    auto *New = new GlobalVariable(
        M, Old->getValueType(), /*isConstant=*/false, Old->getLinkage(),
        UndefValue::get(Old->getValueType()), "", Old,
        GlobalValue::NotThreadLocal, LocalSpace);
    New->copyAttributesFrom(Old);
    New->takeName(Old);
    Old->replaceAllUsesWith(
        ConstantExpr::getAddrSpaceCast(New, Old->getType()));
    Old->eraseFromParent();
  }
}

void markGlobalPointers(Function &Kernel, unsigned GlobalSpace) {
  auto ReadsClosure = [&](const Value *V) {
    const auto *Load = dyn_cast<LoadInst>(V);
    return Load && getUnderlyingObject(Load->getPointerOperand(),
                                       /*MaxLookup=*/0) == Kernel.getArg(0);
  };
  for (Instruction *I : to_vector(make_pointer_range(instructions(Kernel)))) {
    // A pointer in a struct that was copied may have been read as an integer.
    if (!I->getType()->isPointerTy() ||
        !ReadsClosure(isa<IntToPtrInst>(I) ? I->getOperand(0) : I))
      continue;
    IRBuilder<> B(I->getNextNode());
    Value *Global = B.CreateAddrSpaceCast(I, B.getPtrTy(GlobalSpace));
    I->replaceUsesWithIf(B.CreateAddrSpaceCast(Global, I->getType()),
                         [&](Use &U) { return U.getUser() != Global; });
  }
}

} // namespace lanewise

// InstCombine does this only for a copy of the closure's first bytes.
#include "llvm-passes/device/ForwardClosureCopies.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

bool isWrittenOnlyBy(Value &Address, const MemCpyInst &Copy) {
  return all_of(Address.uses(), [&](Use &U) {
    auto *I = cast<Instruction>(U.getUser());
    if (isa<GetElementPtrInst>(I))
      return isWrittenOnlyBy(*I, Copy);
    return I == &Copy || isa<LoadInst>(I) || I->isLifetimeStartOrEnd() ||
           (isa<MemTransferInst>(I) && U.getOperandNo() == 1);
  });
}

bool forward(MemCpyInst &Copy, Argument &Closure) {
  const DataLayout &Layout = Copy.getDataLayout();
  auto *Variable = dyn_cast<AllocaInst>(Copy.getRawDest());
  int64_t Offset = 0;
  if (!Variable || !isa<ConstantInt>(Copy.getLength()) ||
      Variable->getAllocationSize(Layout) !=
          TypeSize::getFixed(
              cast<ConstantInt>(Copy.getLength())->getZExtValue()) ||
      GetPointerBaseWithConstantOffset(Copy.getRawSource(), Offset, Layout) !=
          &Closure ||
      commonAlignment(Closure.getParamAlign().valueOrOne(), Offset) <
          Variable->getAlign() ||
      !isWrittenOnlyBy(*Variable, Copy))
    return false;

  Copy.eraseFromParent();
  for (User *U : make_early_inc_range(Variable->users()))
    if (isa<LifetimeIntrinsic>(U))
      cast<Instruction>(U)->eraseFromParent();
  IRBuilder<> B(Variable);
  B.SetInsertPointPastAllocas(Closure.getParent());
  Variable->replaceAllUsesWith(
      B.CreateInBoundsPtrAdd(&Closure, B.getInt64(Offset)));
  Variable->eraseFromParent();
  return true;
}

} // namespace

void forwardClosureCopies(Function &Kernel) {
  if (Kernel.arg_size() != 1)
    return;
  // One copy may be made from another.
  while (any_of(instructions(Kernel), [&](Instruction &I) {
    auto *Copy = dyn_cast<MemCpyInst>(&I);
    return Copy && forward(*Copy, *Kernel.getArg(0));
  }))
    ;
}

} // namespace lanewise

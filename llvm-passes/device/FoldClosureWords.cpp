#include "llvm-passes/device/FoldClosureWords.h"

#include "llvm-passes/device/PortableIR.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

void lanewise::foldClosureWords(Module &M,
                                ArrayRef<std::pair<uint64_t, uint64_t>> Words) {
  if (Words.empty())
    return;
  for (Function *Kernel : kernelsOf(M))
    for (Instruction &I : instructions(Kernel)) {
      auto *Load = dyn_cast<LoadInst>(&I);
      int64_t Offset = 0;
      if (!Load || !Load->getType()->isIntegerTy(64) ||
          GetPointerBaseWithConstantOffset(Load->getPointerOperand(), Offset,
                                           M.getDataLayout()) !=
              Kernel->getArg(0))
        continue;
      for (auto [Position, Known] : Words)
        if (Position == uint64_t(Offset))
          Load->replaceAllUsesWith(ConstantInt::get(Load->getType(), Known));
    }
}

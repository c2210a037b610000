#include "llvm-passes/import/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

void lanewise::guardDivisions(Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (I.isIntDivRem()) {
        IRBuilder<> B(&I);
        Value *Divisor = I.getOperand(1);
        I.setOperand(1,
                     B.CreateSelect(B.CreateIsNull(Divisor),
                                    ConstantInt::get(I.getType(), 1), Divisor));
      }
}

#include "llvm-passes/cpu/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsX86.h"
#include "llvm/IR/Module.h"

using namespace llvm;

void lanewise::flushDenormals(Module &M) {
  constexpr uint32_t FlushToZero = 1 << 15, DenormalsAreZero = 1 << 6;
  for (Function &F : M) {
    if (F.isDeclaration() ||
        !F.getDenormalMode(APFloat::IEEEdouble()).outputsAreZero())
      continue;
    IRBuilder<> B(&F.getEntryBlock(), F.getEntryBlock().begin());
    Value *Callers = B.CreateAlloca(B.getInt32Ty());
    Value *Ours = B.CreateAlloca(B.getInt32Ty());
    B.CreateIntrinsic(Intrinsic::x86_sse_stmxcsr, Callers);
    B.CreateStore(B.CreateOr(B.CreateLoad(B.getInt32Ty(), Callers),
                             FlushToZero | DenormalsAreZero),
                  Ours);
    B.CreateIntrinsic(Intrinsic::x86_sse_ldmxcsr, Ours);
    for (BasicBlock &Block : F) {
      if (!isa<ReturnInst>(Block.getTerminator()))
        continue;
      B.SetInsertPoint(Block.getTerminator());
      B.CreateIntrinsic(Intrinsic::x86_sse_ldmxcsr, Callers);
    }
  }
}

#include "llvm-passes/device/MemoryScopes.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {

constexpr StringLiteral ScopeMetadata = "lanewise.scope";

void noteMemoryScopes(Module &M) {
  Function *Builtin = M.getFunction("__lanewise_atomic_scope");
  if (!Builtin)
    return;
  for (User *U : make_early_inc_range(Builtin->users())) {
    auto *Call = cast<CallInst>(U);
    Instruction *Next = Call->getNextNode();
    while (Next && !Next->isAtomic())
      Next = Next->getNextNode();
    if (auto *Scope = dyn_cast<ConstantInt>(Call->getArgOperand(0));
        Scope && Next)
      Next->setMetadata(
          ScopeMetadata,
          MDNode::get(M.getContext(), ConstantAsMetadata::get(Scope)));
    Call->eraseFromParent();
  }
  Builtin->eraseFromParent();
}

void applyMemoryScopes(Module &M, function_ref<StringRef(MemoryScope)> NameOf) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (MDNode *Note = I.getMetadata(ScopeMetadata)) {
        auto Scope = MemoryScope(
            mdconst::extract<ConstantInt>(Note->getOperand(0))->getZExtValue());
        setAtomicSyncScopeID(
            &I, M.getContext().getOrInsertSyncScopeID(NameOf(Scope)));
        I.setMetadata(ScopeMetadata, nullptr);
      }
}

} // namespace lanewise

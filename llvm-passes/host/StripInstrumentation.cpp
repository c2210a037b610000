// Most instrumentation is a later pass that obeys a function attribute, which
// makePortable removes. This is for what Clang itself emits.
#include "llvm-passes/host/Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanewise {
namespace {

bool isInstrumentation(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->getCalledFunction())
    return false;
  StringRef Name = Call->getCalledFunction()->getName();
  return Name.starts_with("__ubsan_") || Name.starts_with("__sanitizer_") ||
         Name.starts_with("__asan_") || Name.starts_with("llvm.instrprof.") ||
         Name == "llvm.ubsantrap";
}

/// A failed check is the false side of a branch that Clang marks `nosanitize`.
bool passChecks(Function &F) {
  bool Changed = false;
  for (BasicBlock &Block : F) {
    auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
    if (Branch && Branch->isConditional() &&
        Branch->hasMetadata(LLVMContext::MD_nosanitize) &&
        any_of(*Branch->getSuccessor(1), isInstrumentation)) {
      Branch->setCondition(ConstantInt::getTrue(F.getContext()));
      Changed = true;
    }
  }
  return Changed;
}

} // namespace

void stripInstrumentation(Module &Device) {
  for (Function &F : Device) {
    F.eraseMetadata(LLVMContext::MD_func_sanitize);
    F.eraseMetadata(LLVMContext::MD_kcfi_type);
    F.eraseMetadata(LLVMContext::MD_prof);
    bool Changed = passChecks(F);
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (I.use_empty() && isInstrumentation(I)) {
        I.eraseFromParent();
        Changed = true;
      }
    if (!Changed)
      continue;
    removeUnreachableBlocks(F);
    SmallVector<WeakTrackingVH> Dead;
    for (Instruction &I : instructions(F))
      Dead.push_back(&I);
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(Dead);
  }
}

} // namespace lanewise

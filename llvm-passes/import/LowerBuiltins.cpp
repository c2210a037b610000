#include "llvm-passes/import/Passes.h"
#include "llvm-passes/import/builtins/Library.h"

using namespace llvm;

namespace lanewise {

static void lower(CallInst &Call, const MangledName &Callee,
                  Library &Functions) {
  BuiltinCall B(Callee, Call, Functions);
  for (auto Lower : {lowerWorkItemFunction, lowerGroupFunction,
                     lowerAtomicFunction, lowerVectorFunction, lowerConversion,
                     lowerHalfAccess, lowerLibraryFunction})
    if (Value *Lowered = Lower(B)) {
      if (!Call.getType()->isVoidTy())
        Call.replaceAllUsesWith(Lowered);
      Call.eraseFromParent();
      return;
    }
}

void lowerBuiltins(Module &M) {
  // Lowering declares more functions, so the calls are listed first.
  SmallVector<std::pair<CallInst *, MangledName>, 0> Calls;
  for (Function &F : M)
    if (auto Callee = MangledName::parse(F.getName()); Callee && F.empty())
      for (User *U : F.users())
        if (auto *Call = dyn_cast<CallInst>(U))
          Calls.emplace_back(Call, *Callee);

  Library Functions(M);
  for (auto &[Call, Callee] : Calls)
    lower(*Call, Callee, Functions);
  std::move(Functions).link();
}

} // namespace lanewise

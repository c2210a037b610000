// A function that kernels call is still host code if the host can call it too,
// as it can any function that is not inline.
#include "llvm-passes/host/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

void defineAsFailure(Function &Builtin, IRBuilder<> &Builder) {
  Type *Pointer = Builder.getPtrTy();
  FunctionCallee Fail = Builtin.getParent()->getOrInsertFunction(
      "__assert_fail", Builder.getVoidTy(), Pointer, Pointer,
      Builder.getInt32Ty(), Pointer);
  Builder.CreateCall(
      Fail, {Builder.CreateGlobalString("called from a kernel, not the host"),
             Builder.CreateGlobalString("SYCL"), Builder.getInt32(0),
             Builder.CreateGlobalString(Builtin.getName())});
  Builder.CreateUnreachable();
}

void replaceWith(Function &Builtin, StringRef LibraryName) {
  Builtin.replaceAllUsesWith(
      Builtin.getParent()
          ->getOrInsertFunction(LibraryName, Builtin.getFunctionType())
          .getCallee());
  Builtin.eraseFromParent();
}

} // namespace

void lowerHostBuiltins(Module &Host) {
  for (Function &F : make_early_inc_range(Host)) {
    StringRef Name = F.getName();
    // Without the plugin no kernel is outlined, and the link must fail.
    if (!F.isDeclaration() || Name == DescriptorBuiltin ||
        !Name.consume_front(BuiltinPrefix))
      continue;
    if (Name == "printf") {
      replaceWith(F, "printf");
    } else if (Name == "assert_fail") {
      replaceWith(F, "__assert_fail");
    } else {
      F.setLinkage(GlobalValue::InternalLinkage);
      // With -g and optimisation it has one that suits only a declaration.
      F.setSubprogram(nullptr);
      IRBuilder<> Builder(BasicBlock::Create(Host.getContext(), "", &F));
      defineAsFailure(F, Builder);
    }
  }
}

} // namespace lanewise

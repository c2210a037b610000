#include "llvm-passes/device/EmbeddedBitcode.h"
#include "llvm-passes/host/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Before each name in helpers/, which keeps LLVM from taking a helper for the
/// library function that it stands in for.
constexpr StringLiteral HelperPrefix = "lanewise.helper.";

// ccache overlooks embedded files, unless a source mentions __TIME__.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc23-extensions"
constexpr unsigned char HelperBitcode[] = {
#embed "helpers.bc"
};
#pragma clang diagnostic pop

/// Calls `To` instead of `From`, without the first `Dropped` arguments.
void redirectCalls(Module &M, StringRef From, StringRef To,
                   unsigned Dropped = 0) {
  Function *Old = M.getFunction(From);
  if (!Old || !Old->isDeclaration())
    return;
  FunctionType *OldType = Old->getFunctionType();
  FunctionCallee New = M.getOrInsertFunction(
      To, FunctionType::get(OldType->getReturnType(),
                            OldType->params().drop_front(Dropped),
                            OldType->isVarArg()));
  for (User *U : make_early_inc_range(Old->users())) {
    auto *Call = dyn_cast<CallInst>(U);
    if (!Call || Call->getCalledFunction() != Old)
      continue;
    SmallVector<Value *> Arguments(drop_begin(Call->args(), Dropped));
    Call->replaceAllUsesWith(IRBuilder<>(Call).CreateCall(New, Arguments));
    Call->eraseFromParent();
  }
}

bool mayNeedHelper(const Function &F) {
  return F.isDeclaration() && !F.use_empty() && !F.isIntrinsic() &&
         !F.getName().starts_with(BuiltinPrefix) &&
         !isMathFunction(F.getName());
}

void linkHelpers(Module &Device) {
  std::unique_ptr<Module> Helpers = openEmbeddedBitcode(HelperBitcode, Device);
  for (Function &F : make_filter_range(Device, mayNeedHelper)) {
    std::string Name = (HelperPrefix + F.getName()).str();
    if (Helpers->getFunction(Name)) {
      F.setName(Name);
      F.removeFnAttr(FactsAttribute);
    }
  }
  linkNeeded(Device, std::move(Helpers));
}

} // namespace

void supplyHelpers(Module &Device) {
  redirectCalls(Device, "printf", "__lanewise_printf");
  redirectCalls(Device, "__printf_chk", "__lanewise_printf", 1);
  redirectCalls(Device, "__assert_fail", "__lanewise_assert_fail");
  if (any_of(Device, mayNeedHelper))
    linkHelpers(Device);
}

} // namespace lanewise

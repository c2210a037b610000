#include "llvm-passes/device/FoldSpecializationConstants.h"

#include "llvm-passes/device/Builtins.h"

#include "llvm/IR/Module.h"

using namespace llvm;

Error lanewise::foldSpecializationConstants(
    Module &M, const StringMap<std::string> &Values) {
  for (const auto &[Name, Bytes] : Values) {
    GlobalVariable *Id = M.getNamedGlobal(Name);
    if (!Id)
      continue;
    uint64_t Size = M.getDataLayout().getTypeAllocSize(Id->getValueType());
    if (Bytes.size() != Size)
      return createStringError("specialization constant '" + Name + "' has " +
                               Twine(Size) + " bytes, not " +
                               Twine(Bytes.size()));
    Id->setAlignment(M.getDataLayout().getPreferredAlign(Id));
    Id->replaceInitializer(
        ConstantDataArray::getString(M.getContext(), Bytes, /*AddNull=*/false));
  }
  for (Function &F : M)
    replaceCalls(
        F, Builtin::SpecializationConstant,
        [](IRBuilder<> &, CallInst &Call) { return Call.getOperand(0); });
  return Error::success();
}

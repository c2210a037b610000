#include "llvm-passes/device/FlattenKernels.h"
#include "llvm-passes/host/Passes.h"
#include "llvm-passes/import/Passes.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Nothing if a part is an address.
std::optional<std::string> bytesOf(GlobalVariable &Variable) {
  const DataLayout &Sizes = Variable.getDataLayout();
  Type *Byte = Type::getInt8Ty(Variable.getContext());
  std::string Bytes(Sizes.getTypeAllocSize(Variable.getValueType()), 0);
  for (auto [Offset, Each] : enumerate(Bytes)) {
    Constant *Value = ConstantFoldLoadFromConst(Variable.getInitializer(), Byte,
                                                APInt(64, Offset), Sizes);
    if (auto *Number = dyn_cast_or_null<ConstantInt>(Value))
      Each = char(Number->getZExtValue());
    else if (!isa_and_nonnull<UndefValue>(Value))
      return std::nullopt;
  }
  return Bytes;
}

} // namespace

Expected<PropertySet> detachVariables(Module &M) {
  PropertySet InitialValues;
  // Each file has its own variables, so the names must differ between files.
  std::string Suffix;
  for (GlobalVariable &Variable : M.globals()) {
    auto Refuse = [&](StringRef Reason) {
      return createStringError("the variable '" + Variable.getName() + "' " +
                               Reason);
    };
    if (Variable.isDeclaration())
      return Refuse("is not defined in this file; only functions are linked");
    if (Variable.isConstant() || Variable.hasAttribute(LocalAttribute))
      continue;
    convertUsersOfConstantsToInstructions(&Variable);
    Variable.removeDeadConstantUsers();
    if (!all_of(Variable.users(), IsaPred<Instruction>))
      return Refuse(
          "has its address in an initialiser, which is not supported");
    bool IsZero = Variable.getInitializer()->isNullValue();
    std::optional<std::string> Bytes = IsZero ? "" : bytesOf(Variable);
    if (!Bytes)
      return Refuse("is initialised with an address, which is not supported");

    if (Suffix.empty())
      Suffix = "." + contentHash(bitcodeOf(M));
    Variable.setName(Variable.getName() + Suffix);
    Variable.setInitializer(nullptr);
    Variable.setLinkage(GlobalValue::ExternalLinkage);
    InitialValues[Variable.getName().str()] = ByteArray{*Bytes};
  }
  return InitialValues;
}

} // namespace lanewise

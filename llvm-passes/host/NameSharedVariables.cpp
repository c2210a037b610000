#include "llvm-passes/host/Passes.h"

#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {

bool isDeviceGlobal(const GlobalVariable &Variable) {
  // The ABI tag of sycl::ext::oneapi::experimental::device_global.
  return !Variable.isConstant() &&
         Variable.getName().contains("B13device_global");
}

StringMap<std::string> nameSharedVariables(Module &Device) {
  SmallPtrSet<const Value *, 8> Shared;
  if (Function *Query =
          Device.getFunction("__lanewise_specialization_constant"))
    for (User *Call : Query->users())
      Shared.insert(cast<CallBase>(Call)->getArgOperand(0));
  for (const GlobalVariable &Variable : Device.globals())
    if (isDeviceGlobal(Variable))
      Shared.insert(&Variable);
  // The file's name would not do: it may be compiled twice, with other macros.
  const std::string Hash = Shared.empty() ? "" : contentHash(bitcodeOf(Device));

  StringMap<std::string> HostNames;
  for (GlobalVariable &Variable : Device.globals()) {
    const bool IsFileLocal = Variable.hasAttribute(FileLocalAttribute);
    Variable.setAttributes({});
    if (!Shared.contains(&Variable))
      continue;
    std::string HostName = Variable.getName().str();
    if (IsFileLocal)
      Variable.setName(HostName + "." + Hash);
    if (!Variable.isDeclaration())
      Variable.setLinkage(GlobalValue::WeakODRLinkage);
    Variable.setUnnamedAddr(GlobalValue::UnnamedAddr::None);
    HostNames[Variable.getName()] = HostName;
  }
  return HostNames;
}

} // namespace lanewise

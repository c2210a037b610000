#include "llvm-passes/host/Passes.h"

#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {

StringMap<std::string> nameSpecializationConstants(Module &Device) {
  SmallPtrSet<const Value *, 8> Ids;
  if (Function *Query =
          Device.getFunction("__lanewise_specialization_constant"))
    for (User *Call : Query->users())
      Ids.insert(cast<CallBase>(Call)->getArgOperand(0));
  // The file's name would not do: it may be compiled twice, with other macros.
  const std::string Hash = Ids.empty() ? "" : contentHash(bitcodeOf(Device));

  StringMap<std::string> HostNames;
  for (GlobalVariable &Variable : Device.globals()) {
    if (!Ids.contains(&Variable)) {
      Variable.setLinkage(GlobalValue::InternalLinkage);
      continue;
    }
    std::string HostName = Variable.getName().str();
    if (Variable.hasLocalLinkage())
      Variable.setName(HostName + "." + Hash);
    Variable.setLinkage(GlobalValue::WeakODRLinkage);
    Variable.setUnnamedAddr(GlobalValue::UnnamedAddr::None);
    HostNames[Variable.getName()] = HostName;
  }
  return HostNames;
}

} // namespace lanewise

#include "llvm-passes/host/Passes.h"

#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

/// The function attributes that say what code means on any device, and the one
/// sanitizer that a device may apply. The others are about the host's CPU,
/// optimisation level or instrumentation.
bool isPortable(Attribute A) {
  if (A.isStringAttribute()) {
    StringRef Name = A.getKindAsString();
    return Name == FactsAttribute || Name.ends_with("-fp-math") ||
           Name == "no-trapping-math";
  }
  return is_contained(
      {Attribute::AlwaysInline, Attribute::Cold, Attribute::Memory,
       Attribute::MustProgress, Attribute::NoReturn, Attribute::NoUnwind,
       Attribute::SanitizeAddress, Attribute::StrictFP, Attribute::WillReturn},
      A.getKindAsEnum());
}

AttributeList portableAttributes(AttributeList List, const Function &Callee) {
  LLVMContext &Context = Callee.getContext();
  AttrBuilder Kept(Context);
  for (Attribute A : List.getFnAttrs())
    if (isPortable(A))
      Kept.addAttribute(A);

  // Otherwise LLVM may copy a collective into both sides of a branch.
  if (!Callee.isIntrinsic() && !isMathFunction(Callee.getName()))
    Kept.addAttribute(Attribute::Convergent);
  return List.removeFnAttributes(Context).addFnAttributes(Context, Kept);
}

} // namespace

bool isMathFunction(StringRef Name) {
  static constexpr StringLiteral Names[] = {
#define LANEWISE_MATH(Name, ...) #Name,
#define LANEWISE_EXACT_MATH(Name, ...) #Name,
#define LANEWISE_MIXED_MATH(Name) #Name,
#include "lanewise/math_functions.def"
  };
  return is_contained(Names, Name) ||
         (Name.consume_back("f") && is_contained(Names, Name));
}

void makePortable(Module &Device) {
  Device.setModuleFlag(Module::Error, PortableIRFlag, PortableIRVersion);
  for (Function &F : Device) {
    if (F.isIntrinsic())
      continue;
    F.setAttributes(portableAttributes(F.getAttributes(), F));
    F.setComdat(nullptr);
    F.setSection("");
    F.setAlignment(std::nullopt);
    F.setVisibility(GlobalValue::DefaultVisibility);
    F.setDSOLocal(F.hasLocalLinkage());
    F.setCallingConv(CallingConv::C);
    for (Instruction &I : instructions(F)) {
      auto *Call = dyn_cast<CallBase>(&I);
      if (!Call || !Call->getCalledFunction())
        continue;
      Call->setAttributes(portableAttributes(Call->getAttributes(),
                                             *Call->getCalledFunction()));
      Call->setCallingConv(CallingConv::C);
    }
  }
}

} // namespace lanewise

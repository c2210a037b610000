#include "llvm-passes/host/Passes.h"
#include "llvm-passes/host/Thunks.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Copies what earlier passes recorded about `From` to the function that stands
/// for it in the image.
void copyRequirements(Function &To, const Function &From) {
  SmallVector<std::pair<unsigned, MDNode *>> Attachments;
  From.getAllMetadata(Attachments);
  for (auto [Kind, Node] : Attachments)
    if (Kind != LLVMContext::MD_dbg)
      To.setMetadata(Kind, Node);
}

void makeInternal(Function &F) {
  F.setLinkage(GlobalValue::InternalLinkage);
  F.removeFnAttr(FactsAttribute);
  DISubprogram *Subprogram = F.getSubprogram();
  F.clearMetadata();
  F.setSubprogram(Subprogram);
}

void makeKernel(Function &F, FunctionFacts Facts) {
  Facts.HostSymbol = F.getName();
  Facts.IsMergeable = F.isWeakForLinker() && !Facts.Kernel->IsInMainFile;
  Function *Kernel = &F;
  if (Facts.Kernel->IsFreeFunction) {
    Kernel = makeKernelThunk(F, *Facts.Abi);
    copyRequirements(*Kernel, F);
  }
  // LLVM adds a number if one name is launched in several ways.
  Kernel->setName(Facts.Kernel->Symbol);
  Kernel->setLinkage(GlobalValue::ExternalLinkage);
  Kernel->addParamAttrs(0,
                        AttrBuilder(F.getContext())
                            .addDereferenceableAttr(Facts.Kernel->ClosureSize)
                            .addAlignmentAttr(Facts.Kernel->ClosureAlignment));
  markKernel(*Kernel, Facts.Kernel->Form, Facts.Kernel->Dimensions);
  if (Facts.RequiredGroupSize)
    setRequiredWorkGroupSize(*Kernel, *Facts.RequiredGroupSize);
  if (Facts.GroupSizeHint)
    setWorkGroupSizeHint(*Kernel, *Facts.GroupSizeHint);
  setFacts(*Kernel, Facts);
}

void makeExternal(Function &F, const FunctionFacts &Facts) {
  const bool IsImport = F.isDeclaration();
  Function *External = &F;
  if (needsThunk(*Facts.Abi)) {
    External = IsImport ? makeImportThunk(F, *Facts.Abi)
                        : makeExportThunk(F, *Facts.Abi);
    External->takeName(&F);
    External->setLinkage(F.getLinkage());
    copyRequirements(*External, F);
    F.setName(External->getName() + ".host_abi");
    makeInternal(F);
  }
  External->addFnAttr(IsImport ? ImportAttribute : ExportAttribute);
  setFacts(*External, Facts);
}

} // namespace

void makeEntryPoints(Module &Device) {
  SmallVector<std::pair<Function *, FunctionFacts>, 0> Annotated;
  for (Function &F : Device)
    if (std::optional<FunctionFacts> Facts = factsOf(F))
      Annotated.emplace_back(&F, *Facts);

  for (auto &[F, Facts] : Annotated) {
    if (Facts.Kernel && isDeviceRoot(*F) && !F->hasLocalLinkage())
      makeKernel(*F, Facts);
    if (Facts.IsExternal && !F->hasLocalLinkage())
      makeExternal(*F, Facts);
    else if (!isKernel(*F) && !F->isDeclaration())
      makeInternal(*F);
  }
}

} // namespace lanewise

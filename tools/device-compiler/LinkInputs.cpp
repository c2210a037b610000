#include "tools/device-compiler/LinkInputs.h"

#include "llvm-passes/device/ApplyBuildOptions.h"
#include "llvm-passes/device/FoldSpecializationConstants.h"
#include "llvm-passes/device/PortableIR.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;

namespace lanewise {
namespace {

Expected<std::unique_ptr<Module>> readInput(PortableLibrary &Library,
                                            const PortableInput &Input,
                                            const LinkRequest &Request) {
  std::optional<ArrayRef<std::string>> Kernels;
  if (&Input != &Request.Inputs.front())
    Kernels.emplace();
  else if (!Request.Kernels.empty())
    Kernels = Request.Kernels;
  std::unique_ptr<Module> M;
  if (Error Failure =
          Library.extract(Input.Path, Input.Code, Kernels).moveInto(M))
    return Failure;
  if (Error Failure =
          foldSpecializationConstants(*M, Request.SpecializationConstants))
    return Failure;
  if (!Input.Options.DebugInfo)
    StripDebugInfo(*M);
  applyMathOptions(*M, Input.Options);
  return M;
}

} // namespace

Expected<std::unique_ptr<Module>> linkInputs(PortableLibrary &Library,
                                             const LinkRequest &Request) {
  std::unique_ptr<Module> Linked;
  std::optional<Linker> Joiner;
  for (const PortableInput &Input : Request.Inputs) {
    Expected<std::unique_ptr<Module>> M = readInput(Library, Input, Request);
    if (!M)
      return createFileError(Input.Path, M.takeError());
    if (!Linked) {
      Linked = std::move(*M);
      continue;
    }
    if (!Joiner)
      Joiner.emplace(*Linked);
    if (Joiner->linkInModule(std::move(*M)))
      return createStringError("cannot link " + Input.Path);
  }
  applyMathOptions(*Linked, Request.LinkOptions);
  return Linked;
}

Error checkCalls(Module &M, bool AllowImports) {
  for (Function *Kernel : kernelsOf(M)) {
    for (Instruction &I : instructions(Kernel)) {
      const auto *Call = dyn_cast<CallBase>(&I);
      if (!Call)
        continue;
      const Function *Callee = Call->getCalledFunction();
      StringRef Problem =
          !Callee                    ? "an indirect call"
          : !Callee->isDeclaration() ? "a recursive call to "
          : Callee->hasFnAttribute(ImportAttribute) && !AllowImports
              ? "a call to the undefined function "
              : "";
      if (!Problem.empty())
        return createStringError("kernel " + demangle(Kernel->getName()) +
                                 " makes " + Problem +
                                 (Callee ? demangle(Callee->getName()) : ""));
    }
  }
  return Error::success();
}

} // namespace lanewise

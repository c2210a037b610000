#include "tools/device-compiler/LinkInputs.h"

#include "llvm-passes/device/ApplyBuildOptions.h"
#include "llvm-passes/device/FoldSpecializationConstants.h"
#include "llvm-passes/device/PortableIR.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace lanewise {
namespace {

Error checkVersion(const Module &M) {
  const auto *Version = mdconst::dyn_extract_or_null<ConstantInt>(
      M.getModuleFlag(PortableIRFlag));
  if (!Version)
    return createStringError("not Lanewise's portable IR");
  if (Version->getZExtValue() > PortableIRVersion)
    return createStringError("portable IR of version " +
                             Twine(Version->getZExtValue()) +
                             " needs a newer Lanewise");
  return Error::success();
}

/// Loads what the roots reach, and leaves only the roots visible.
Error keepOnly(Module &M, ArrayRef<Function *> Roots) {
  SetVector<Constant *> Reached(Roots.begin(), Roots.end());
  auto ReachOperands = [&](User &From) {
    for (Value *Operand : From.operands())
      if (isa<Constant>(Operand) && !isa<ConstantData>(Operand))
        Reached.insert(cast<Constant>(Operand));
  };
  for (size_t Next = 0; Next != Reached.size(); ++Next) {
    ReachOperands(*Reached[Next]);
    auto *F = dyn_cast<Function>(Reached[Next]);
    if (!F)
      continue;
    if (Error Failure = F->materialize())
      return Failure;
    for (Instruction &I : instructions(F))
      ReachOperands(I);
  }

  for (GlobalObject &Global : M.global_objects()) {
    Global.setComdat(nullptr);
    if (auto *F = dyn_cast<Function>(&Global); F && !Reached.contains(F)) {
      F->deleteBody();
      F->setAttributes({});
    }
    if (!Global.isDeclaration()) {
      Global.setVisibility(GlobalValue::DefaultVisibility);
      Global.setLinkage(GlobalValue::InternalLinkage);
    }
  }
  // The caller has checked for duplicates, so any that remain are inline.
  for (Function *Root : Roots)
    Root->setLinkage(GlobalValue::WeakODRLinkage);
  return M.materializeAll();
}

Expected<std::unique_ptr<Module>> readInput(LLVMContext &Context,
                                            const PortableInput &Input,
                                            const LinkRequest &Request) {
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = getLazyIRFileModule(Input.Path, Problem, Context);
  if (!M)
    return createStringError(Problem.getMessage());
  if (Error Failure = checkVersion(*M))
    return Failure;

  bool HasKernels = &Input == &Request.Inputs.front();
  SmallVector<Function *> Roots;
  for (Function &F : *M)
    if (isKernel(F) ? HasKernels && Request.Kernels.empty()
                    : F.hasFnAttribute(ExportAttribute))
      Roots.push_back(&F);
  for (const std::string &Name :
       HasKernels ? ArrayRef(Request.Kernels) : ArrayRef<std::string>()) {
    Function *Kernel = M->getFunction(Name);
    if (!Kernel || !isKernel(*Kernel))
      return createStringError("no kernel is named '" + Name + "'");
    Roots.push_back(Kernel);
  }

  if (Error Failure = keepOnly(*M, Roots))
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

Expected<std::unique_ptr<Module>> linkInputs(LLVMContext &Context,
                                             const LinkRequest &Request) {
  std::unique_ptr<Module> Linked;
  std::optional<Linker> Joiner;
  for (const PortableInput &Input : Request.Inputs) {
    Expected<std::unique_ptr<Module>> M = readInput(Context, Input, Request);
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

#include "llvm-passes/import/Pipeline.h"

#include "device-build/ImportJob.h"
#include "llvm-passes/device/RunPasses.h"
#include "llvm-passes/host/CallWalker.h"
#include "llvm-passes/host/Passes.h"
#include "llvm-passes/import/Passes.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace lanewise {
namespace {

Error verify(const Module &M) {
  std::string Problems;
  raw_string_ostream Out(Problems);
  if (verifyModule(M, &Out))
    return createStringError("the module is not valid: " + Problems);
  return Error::success();
}

Error checkInput(const Module &M) {
  if (M.getDataLayout().getPointerSizeInBits() != 64)
    return createStringError("the module does not have 64-bit addresses");
  if (M.getNamedGlobal("llvm.global_ctors"))
    return createStringError("global constructors are not supported");
  return verify(M);
}

/// SPIR-V allows fusing unless a kernel has the mode ContractionOff.
void allowContraction(Module &M) {
  if (!M.getNamedMetadata("opencl.enable.FP_CONTRACT"))
    return;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isa<BinaryOperator>(I) && isa<FPMathOperator>(I))
        I.setHasAllowContract(true);
}

/// Keeps what the file shares with others, which is only functions.
void dropProducerDetails(Module &M) {
  for (NamedMDNode &Named : make_early_inc_range(M.named_metadata()))
    if (Named.getName() != "llvm.dbg.cu")
      Named.eraseFromParent();
  if (!M.debug_compile_units().empty())
    M.addModuleFlag(Module::Warning, "Debug Info Version",
                    DEBUG_METADATA_VERSION);
  for (GlobalVariable &Variable : make_early_inc_range(M.globals()))
    if (Variable.hasAppendingLinkage())
      Variable.eraseFromParent();
    else if (!Variable.isDeclaration())
      Variable.setLinkage(GlobalValue::InternalLinkage);
  for (Function &F : M) {
    F.setComdat(nullptr);
    if (F.hasLinkOnceLinkage())
      F.setLinkage(GlobalValue::WeakODRLinkage);
    else if (F.hasAvailableExternallyLinkage())
      F.setLinkage(GlobalValue::InternalLinkage);
    // OpenCL C does not reserve C's names, which the library calls.
    if (!F.isDeclaration() && !isKernel(F) && isMathFunction(F.getName()))
      F.setName(F.getName() + ".user");
  }
}

bool isExport(const Function &F) {
  return !F.isDeclaration() && !F.hasLocalLinkage() && !isKernel(F);
}

bool isImport(const Function &F) {
  return F.isDeclaration() && !F.isIntrinsic() &&
         !isMathFunction(F.getName()) &&
         !F.getName().starts_with(BuiltinPrefix);
}

/// It goes by the built-in functions that are called and not by their code,
/// since vload_half needs no support for halves.
void computeAspectsAsWritten(Module &M) {
  for (Function &F : make_filter_range(M, isExport)) {
    FunctionFacts Facts;
    Facts.Name = demangle(F.getName());
    Facts.IsExternal = true;
    setFacts(F, Facts);
  }
  Reporter Diagnostics;
  computeAspects(M, Diagnostics);
}

/// The kernels and exports that reach such a built-in function.
StringSet<> findNonUniform(const Module &M) {
  StringSet<> Symbols;
  CallWalker Walker;
  for (const Function &Root : make_filter_range(M, isDeviceRoot))
    Walker.walk(Root, [&](const Function &F, CallChain) {
      if (F.isDeclaration() && (F.getName().contains("sub_group_non_uniform") ||
                                F.getName().contains("sub_group_elect")))
        Symbols.insert(Root.getName());
    });
  return Symbols;
}

/// makePortable drops every such mark, so they come after it.
void markEntryPoints(Module &M, const StringMap<ClosureLayout> &Closures) {
  for (StringRef Name : Closures.keys())
    markKernel(*M.getFunction(Name), KernelForm::NdRange, 3);
  for (Function &F : M)
    if (isExport(F) || isImport(F))
      F.addFnAttr(isExport(F) ? ExportAttribute : ImportAttribute);
}

/// Clang leaves recursion to the implementation, and SPIR-V may hold anything.
Error checkCalls(const Module &M) {
  std::string Problem;
  CallWalker Walker;
  for (const Function &Root : make_filter_range(M, isDeviceRoot))
    Walker.walkUnvisited(Root, [&](const Function &F, CallChain Chain) {
      for (const Instruction &I : instructions(F)) {
        const auto *Call = dyn_cast<CallBase>(&I);
        if (!Call)
          continue;
        const Function *Callee = calleeOf(*Call);
        if (!Callee)
          Problem = "'" + demangle(F.getName()) + "' makes an indirect call";
        else if (Callee == &F || any_of(Chain, [&](const CallBase *Outer) {
                   return Outer->getFunction() == Callee;
                 }))
          Problem = "'" + demangle(Callee->getName()) + "' is recursive";
      }
    });
  return Problem.empty() ? Error::success()
                         : createStringError("the function " + Problem);
}

DeviceImage makeImage(Module &M, const StringMap<ClosureLayout> &Closures,
                      const StringSet<> &NonUniform) {
  CodeSummary Summary = summarize(M);
  for (KernelRecord &Kernel : Summary.Kernels) {
    const ClosureLayout &Closure = Closures.at(Kernel.Symbol);
    Kernel.IsFreeFunction = Kernel.IsImported = true;
    Kernel.IsNonUniform = NonUniform.contains(Kernel.Symbol);
    Kernel.ClosureSize = Closure.Size;
    Kernel.Arguments = Closure.Arguments;
  }
  for (ExportRecord &Export : Summary.Exports)
    Export.IsNonUniform = NonUniform.contains(Export.Symbol);
  for (Function &F : M)
    F.removeFnAttr(FactsAttribute);
  return makePortableImage(bitcodeOf(M), Summary);
}

} // namespace

Expected<DeviceImage> importSpir(Module &M) {
  if (Error Failure = checkInput(M))
    return Failure;
  Expected<StringMap<ClosureLayout>> Closures = makeKernelEntries(M);
  if (!Closures)
    return Closures.takeError();
  allowContraction(M);
  dropProducerDetails(M);
  if (Error Failure = resolveKernelQueries(M))
    return Failure;
  runPasses(M, "globaldce");
  if (Error Failure = eraseAddressSpaces(M))
    return Failure;
  guardDivisions(M);
  if (Error Failure = expandPrintf(M))
    return Failure;
  computeAspectsAsWritten(M);
  StringSet<> NonUniform = findNonUniform(M);
  lowerBuiltins(M);
  runPasses(M, "globaldce");
  Expected<PropertySet> InitialValues = detachVariables(M);
  if (!InitialValues)
    return InitialValues.takeError();
  makePortable(M);
  markEntryPoints(M, *Closures);
  if (Error Failure = joinErrors(checkCalls(M), verify(M)))
    return Failure;

  DeviceImage Image = makeImage(M, *Closures, NonUniform);
  if (!InitialValues->empty())
    Image.Properties[InitialValuesSet] = *InitialValues;
  return Image;
}

} // namespace lanewise

#include "llvm-passes/host/Pipeline.h"

#include "llvm-passes/device/RunPasses.h"
#include "llvm-passes/host/Options.h"
#include "llvm-passes/host/Passes.h"

#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;

namespace lanewise {
namespace {

void removeDeadCode(Module &M) { runPasses(M, "globaldce"); }

void makePortableIR(Module &Device, const HostOptions &Options,
                    Reporter &Diagnostics) {
  foldIsDevice(Device, true);
  dropUnwinding(Device);
  stripInstrumentation(Device);
  removeDeadCode(Device);
  supplyHelpers(Device);
  makePortable(Device);
  checkDeviceRules(Device, Diagnostics);
  assignSubGroupSizes(Device, Options.DefaultSize, Diagnostics);
  computeAspects(Device, Diagnostics);
  makeEntryPoints(Device);
  removeDeadCode(Device);
  // The compile unit has the file's name as `-ffile-prefix-map` wants it.
  if (const NamedMDNode *Units = Device.getNamedMetadata("llvm.dbg.cu"))
    Device.setSourceFileName(
        cast<DICompileUnit>(Units->getOperand(0))->getFilename());
  // Without -g, the lines were there for diagnostics alone.
  if (Device.debug_compile_units().empty())
    StripDebugInfo(Device);
}

Error addImage(Module &Host, Module &Device, const HostOptions &Options) {
  StringMap<std::string> HostSymbols = nameSharedVariables(Device);
  CodeSummary Summary = summarize(Device);
  Summary.OptimizationLevel = Options.OptimizationLevel;
  Summary.TargetOptions = Options.TargetOptions;
  for (Function &F : Device) {
    if (isKernel(F))
      HostSymbols[F.getName()] = factsOf(F)->HostSymbol;
    F.removeFnAttr(FactsAttribute);
  }

  DeviceImage Image = makePortableImage(bitcodeOf(Device), Summary);
  Image.CompileOptions = Options.CompileOptions;
  Image.LinkOptions = Options.LinkOptions;
  return embedImage(Host, Image, Summary, HostSymbols);
}

Error outlineInto(Module &Host, Module &Device, Reporter &Diagnostics) {
  Expected<HostOptions> Options = readHostOptions();
  if (!Options)
    return Options.takeError();
  makePortableIR(Device, *Options, Diagnostics);
  if (Diagnostics.hasFailed())
    return Error::success();
  reportSubGroupSizes(Device, Options->Targets, Diagnostics);
  return addImage(Host, Device, *Options);
}

} // namespace

void outlineKernels(Module &Host, Reporter &Diagnostics) {
  TimeTraceScope Scope("OutlineKernels");
  readAnnotations(Host);
  std::unique_ptr<Module> Device = extractDeviceCode(Host);
  if (Device)
    if (Error Failure = outlineInto(Host, *Device, Diagnostics))
      Diagnostics.report(Severity::Error, {}, toString(std::move(Failure)));

  for (Function &F : Host)
    F.removeFnAttr(FactsAttribute);
  foldIsDevice(Host, false);
  // Even without optimisation, no host code is generated for a kernel's body.
  if (Device)
    removeDeadCode(Host);
  lowerHostBuiltins(Host);
}

std::string bitcodeOf(const Module &M) {
  std::string Bitcode;
  raw_string_ostream Stream(Bitcode);
  WriteBitcodeToFile(M, Stream);
  return Bitcode;
}

} // namespace lanewise

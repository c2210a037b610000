#include "runtime/program/FastLink.h"

#include "device-build/Trace.h"
#include "runtime/program/Builds.h"
#include "runtime/program/CpuLoader.h"
#include "runtime/program/DeviceGlobals.h"
#include "runtime/program/LoadedModule.h"
#include "runtime/program/OrFail.h"

#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace lanewise {
namespace {

SharedBytes linkableCode(const BuildPlan &Alone) {
  const CodeModule &Module = Alone.root();
  auto HasNamedSize = [](const FunctionRecord &Function) {
    return !Function.Size.isNumber();
  };
  bool NeedsPrimarySize = any_of(Module.Kernels, HasNamedSize) ||
                          any_of(Module.Exports, HasNamedSize);
  for (const NativeCode &Native : Module.Natives)
    if (Native.IsLinkable &&
        fits(Native, Alone, cpuLoader(), NeedsPrimarySize)) {
      trace("fast link: " + Module.SourceFile + " uses its native image for " +
            Native.Processor.Name);
      return Native.Image.Code;
    }
  trace("fast link: " + Module.SourceFile + " is built from portable IR");
  CompileJob Job = makeJob(Alone, cpuLoader());
  Job.Linkable = true;
  return buildCached(Job).Bytes;
}

} // namespace

const CpuLibrary &FastLink::partFor(const CodeModule &Module,
                                    const BuildPlan &Plan) {
  if (auto Found = Parts.find(&Module); Found != Parts.end())
    return Found->second;
  BuildPlan Alone = planBuild(&Module, Plan.Constants, cpuLoader());
  CpuLibrary Part = loadWithGlobals({linkableCode(Alone), ""}, Alone,
                                    /*AlwaysSeparate=*/!Module.Imports.empty());
  return Parts.emplace(&Module, Part).first->second;
}

const CpuKernel *FastLink::bind(const BuildPlan &Plan,
                                const ExportTable &Exports,
                                const KernelRecord &Record) {
  auto GiveUp = [&](const Twine &Reason) {
    trace("fast link: kernel '" + Record.SourceName +
          "' is built from portable IR instead: " + Reason);
    return nullptr;
  };
  std::lock_guard Guard(Lock);
  const CpuKernel *Code = partFor(Plan.root(), Plan).kernel(Record.Symbol);
  if (!Code)
    return GiveUp("the native image lacks it");

  std::string Size = std::to_string(Code->SubGroupSize);
  SetVector<std::pair<const CodeModule *, const FunctionRecord *>> Reached;
  Reached.insert({&Plan.root(), &Record});
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    auto [Caller, Function] = Reached[Next];
    for (const std::string &Symbol : Function->Calls) {
      auto [Image, Callee] = *Exports.find(Symbol);
      auto **Slot = static_cast<void **>(
          partFor(*Caller, Plan)
              .find(CpuImportSymbolPrefix + Size + "." + Symbol));
      // With no slot, the caller's image has the function or never calls it.
      const CodeModule *Home = Slot ? &asLoaded(*Image) : Caller;
      Reached.insert({Home, Callee});
      if (!Slot || *Slot)
        continue;
      *Slot = partFor(*Home, Plan)
                  .find(CpuExportSymbolPrefix + Size + "." + Symbol);
      if (!*Slot)
        return GiveUp("'" + Callee->SourceName + "' " +
                      (Callee->UsesBarriers ? "has a barrier"
                       : Callee->UsesLocalMemory
                           ? "uses local memory"
                           : "has no native code at sub-group size " + Size));
    }
  }
  trace("fast link: kernel '" + Record.SourceName + "' is bound natively");
  return Code;
}

} // namespace lanewise

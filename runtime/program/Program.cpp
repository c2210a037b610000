#include "runtime/program/Program.h"

#include "device-build/Trace.h"
#include "runtime/program/CpuTarget.h"
#include "runtime/program/DeviceGlobals.h"
#include "runtime/program/OrFail.h"

using namespace llvm;

namespace lanewise {
ConstantValues constantsFor(ArrayRef<const CodeModule *> Modules,
                            const SpecializationValues &Values) {
  ConstantValues Constants;
  for (const CodeModule *Each : Modules) {
    const LoadedModule &Module = asLoaded(*Each);
    Constants.insert(Module.FixedConstants.begin(),
                     Module.FixedConstants.end());
    for (const auto &[Id, Symbol] : Module.ConstantSymbols)
      for (const auto &[GivenId, Bytes] : Values)
        if (GivenId == Id)
          Constants[Symbol] = Bytes;
  }
  return Constants;
}

Program::Program(std::vector<const CodeModule *> Linked,
                 const ConstantValues &Constants,
                 std::shared_ptr<FastLink> Binder)
    : Modules(std::move(Linked)), Plan(planBuild(Modules, Constants)),
      Exports(exportsOf(Modules)), Binder(std::move(Binder)) {
  for (const CodeModule *Each : Modules)
    Owners.push_back(asLoaded(*Each).shared_from_this());
  for (const KernelRecord &Record : module().Kernels)
    Kernels.emplace_back(*this, Record);
}

Program &Program::specialized(const SpecializationValues &Values) {
  ConstantValues Constants = constantsFor(Modules, Values);
  if (Constants == Plan.Constants)
    return *this;
  std::lock_guard Guard(Lock);
  std::unique_ptr<Program> &Result = Specializations[Constants];
  if (!Result)
    Result = std::make_unique<Program>(Modules, Constants);
  return *Result;
}

void Program::check(const KernelRecord &Record) const {
  if (auto Reason = whyUnsupported(module(), Record, Exports))
    fail(sycl::errc::kernel_not_supported,
         "kernel '" + Record.SourceName + "' cannot run on " +
             cpuTarget().Device.Name + ": " + *Reason);
  orFail(sycl::errc::invalid, Exports.calleesOf(module(), Record));
}

void Program::checkOptions() const {
  for (const auto &[Module, Options] : Plan.Inputs)
    trace("compile options of " + Module->SourceFile + ": " + Options);
  trace("link options: " + Plan.LinkOptions);
  orFail(sycl::errc::build, Plan.checkOptions());
}

const CpuKernel *Program::findNative(const KernelRecord &Record) {
  // Only an nd-range kernel can see its sub-group size.
  bool NeedsPrimarySize =
      !Record.Size.isNumber() && Record.Form == KernelForm::NdRange;
  SmallVector<const NativeCode *> Candidates;
  if (Prebuilt)
    Candidates.push_back(&*Prebuilt);
  for (const NativeCode &Native : module().Natives)
    if (!Native.IsLinkable || module().Imports.empty())
      Candidates.push_back(&Native);

  for (const NativeCode *Native : Candidates) {
    if (!fitsCpu(*Native, Plan, NeedsPrimarySize))
      continue;
    if (const CpuKernel *Code = load(*Native).kernel(Record.Symbol)) {
      trace("kernel '" + Record.SourceName + "' uses the native image for " +
            Native->Processor.Name);
      return Code;
    }
  }
  return Binder && !module().Imports.empty()
             ? Binder->bind(Plan, Exports, Record)
             : nullptr;
}

const CpuLibrary &Program::load(const NativeCode &Native) {
  std::lock_guard Guard(Lock);
  auto Found = Loaded.find(&Native);
  if (Found == Loaded.end())
    Found =
        Loaded.emplace(&Native, loadWithGlobals({Native.Image.Code, ""}, Plan))
            .first;
  return Found->second;
}

void Program::buildNow(ArrayRef<unsigned> Indices) {
  checkOptions();
  std::vector<std::string> Missing;
  for (unsigned Index : Indices) {
    const KernelRecord &Record = module().Kernels[Index];
    check(Record);
    if (!findNative(Record))
      Missing.push_back(Record.Symbol);
  }
  if (Missing.empty())
    return;

  CompileJob Job = cpuJob(Plan);
  Job.Kernels = std::move(Missing);
  BuiltCode Code = buildCached(Job);
  CpuLibrary Library = loadWithGlobals(Code, Plan);
  std::vector<BuiltKernel> Built;
  for (const std::string &Symbol : Job.Kernels)
    if (const CpuKernel *Found = Library.kernel(Symbol))
      Built.push_back({Symbol, Found->SubGroupSize});
  Prebuilt = makeNativeCode(Job, Code.Bytes, std::move(Built));
  Loaded.emplace(&*Prebuilt, Library);
}

const CpuKernel &Program::findCode(const KernelRecord &Record,
                                   std::array<uint64_t, 3> LocalSize,
                                   bool WideIds) {
  check(Record);
  checkOptions();
  const CpuKernel *Code = WideIds ? nullptr : findNative(Record);
  if (!Code) {
    CompileJob Job = cpuJob(Plan);
    Job.Kernels = {Record.Symbol};
    Job.LocalSize = LocalSize;
    Job.WideIds = WideIds;
    trace("kernel '" + Record.SourceName + "' uses the portable IR of " +
          module().SourceFile + ", built for " + Job.Processor.Name +
          (WideIds ? " with wide ids" : ""));
    Code = loadWithGlobals(buildCached(Job), Plan).kernel(Record.Symbol);
  }
  if (!Code)
    fail(sycl::errc::build,
         "the device compiler left out the kernel '" + Record.SourceName + "'");
  trace("kernel '" + Record.SourceName + "' has sub-group size " +
        Twine(Code->SubGroupSize) + " (asked for " + Record.Size.str() + ")");
  return *Code;
}

} // namespace lanewise

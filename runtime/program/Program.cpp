#include "runtime/program/Program.h"

#include "runtime/program/CpuTarget.h"
#include "runtime/program/Support.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace lanewise {
namespace {

OptionChange changeFromEnvironment(const std::string &Stage) {
  return {sys::Process::GetEnv("SYCL_PROGRAM_" + Stage + "_OPTIONS"),
          sys::Process::GetEnv("SYCL_PROGRAM_APPEND_" + Stage + "_OPTIONS")
              .value_or("")};
}

/// Only an nd-range kernel can see its sub-group size.
bool dependsOnPrimarySize(const KernelRecord &Record) {
  return !Record.Size.isNumber() && Record.Form == KernelForm::NdRange;
}

} // namespace

BuildPlan planBuild(ArrayRef<const CodeModule *> Modules,
                    const ConstantValues &Constants) {
  return {Modules, changeFromEnvironment("COMPILE"),
          changeFromEnvironment("LINK"), Constants};
}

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

std::optional<std::string> whyUnsupported(const CodeModule &Module,
                                          const KernelRecord &Record,
                                          const ExportTable &Exports) {
  const Target &Device = cpuTarget().Device;
  if (Record.Size.isNumber() && !Device.supportsSubGroupSize(Record.Size.Value))
    return formatv("it needs sub-group size {0}, and the device has {1}",
                   Record.Size.Value, iterator_range(Device.SubGroupSizes));
  auto [X, Y, Z] = Record.RequiredWorkGroupSize;
  if (SaturatingMultiply<uint64_t>(uint64_t(X) * Y, Z) > CpuMaxWorkGroupSize)
    return formatv("it needs a work-group of more than {0} work-items",
                   CpuMaxWorkGroupSize);

  std::vector<Aspect> Aspects = Record.Aspects;
  if (auto Callees = expectedToOptional(
          Exports.calleesOf(Module, Record, /*AllowUnresolved=*/true)))
    for (ExportTable::Definition Callee : *Callees)
      append_range(Aspects, Callee.Function->Aspects);
  for (Aspect Needed : Aspects)
    if (!nativeCpuHas(Needed))
      return "it needs aspect::" + aspectName(Needed);
  return std::nullopt;
}

Program::Program(std::vector<const CodeModule *> Linked,
                 const ConstantValues &Constants)
    : Modules(std::move(Linked)), Plan(planBuild(Modules, Constants)),
      Exports(exportsOf(Modules)) {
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

CompileJob Program::job() const {
  if (!module().Portable)
    fail(sycl::errc::kernel_not_supported,
         "no image fits " + cpuTarget().Device.Name + " (" +
             cpuTarget().Processor.Name + "), and there is no portable IR: " +
             module().SourceFile + " holds " + module().describeImages());
  return {Plan, cpuTarget().Device, cpuTarget().Processor};
}

const CpuKernel *Program::findNative(const KernelRecord &Record) {
  const auto &[Processor, Device] = cpuTarget();
  SmallVector<const NativeCode *> Candidates(
      make_pointer_range(module().Natives));
  if (Prebuilt)
    Candidates.push_back(&*Prebuilt);
  for (const NativeCode *Native : Candidates) {
    if (Native->Image.Target != Device.Name || Native->Image.Code.ref().empty())
      continue;
    StringRef Misfit;
    if (!Processor.canRun(Native->Processor))
      Misfit = "this CPU cannot run it";
    else if (Native->PrimarySubGroupSize != Device.PrimarySubGroupSize &&
             dependsOnPrimarySize(Record))
      Misfit = "it has another primary sub-group size";
    else if (Native->IsLinkable && !module().Imports.empty())
      Misfit = "its imports are open";
    else if (Native->Recipe != Plan.Recipe)
      Misfit = "it has other options, constants or libraries";
    if (!Misfit.empty()) {
      trace("passing over the native image for " + Native->Processor.Name +
            ": " + Misfit);
      continue;
    }

    std::unique_lock Guard(Lock);
    auto Library = Loaded.find(Native);
    if (Library == Loaded.end())
      Library =
          Loaded.emplace(Native, CpuLibrary::shared(Native->Image.Code)).first;
    if (const CpuKernel *Code = Library->second.kernel(Record.Symbol)) {
      trace("kernel '" + Record.SourceName + "' uses the native image for " +
            Native->Processor.Name);
      return Code;
    }
  }
  return nullptr;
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

  CompileJob Job = job();
  Job.Kernels = std::move(Missing);
  BuiltCode Code = buildCached(Job);
  CpuLibrary Library = Code.load();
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
    CompileJob Job = job();
    Job.Kernels = {Record.Symbol};
    Job.LocalSize = LocalSize;
    Job.WideIds = WideIds;
    trace("kernel '" + Record.SourceName + "' uses the portable IR of " +
          module().SourceFile + ", built for " + Job.Processor.Name +
          (WideIds ? " with wide ids" : ""));
    Code = buildCached(Job).load().kernel(Record.Symbol);
  }
  if (!Code)
    fail(sycl::errc::build,
         "the device compiler left out the kernel '" + Record.SourceName + "'");
  trace("kernel '" + Record.SourceName + "' has sub-group size " +
        Twine(Code->SubGroupSize) + " (asked for " + Record.Size.str() + ")");
  return *Code;
}

} // namespace lanewise

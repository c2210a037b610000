#include "runtime/program/Builds.h"

#include "device-build/Trace.h"
#include "runtime/program/CpuTarget.h"
#include "runtime/program/OrFail.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace lanewise {

static OptionChange changeFromEnvironment(const std::string &Stage) {
  return {sys::Process::GetEnv("SYCL_PROGRAM_" + Stage + "_OPTIONS"),
          sys::Process::GetEnv("SYCL_PROGRAM_APPEND_" + Stage + "_OPTIONS")
              .value_or("")};
}

BuildPlan planBuild(ArrayRef<const CodeModule *> Modules,
                    const ConstantValues &Constants, const CodeLoader &Loader) {
  return {Modules, Loader.target(), changeFromEnvironment("COMPILE"),
          changeFromEnvironment("LINK"), Constants};
}

static std::string describe(const CodeLoader &Loader) {
  const Target &Device = Loader.target();
  return Device.Family == TargetFamily::NativeCpu
             ? Device.Name + " (" + cpuTarget().Processor.Name + ")"
             : Device.Name;
}

void failForWantOfCode(const CodeModule &Module, const CodeLoader &Loader) {
  fail(sycl::errc::kernel_not_supported,
       "no image fits " + describe(Loader) +
           " and there is no portable IR to build; " + Module.SourceFile +
           " holds " + Module.describeImages());
}

CompileJob makeJob(const BuildPlan &Plan, const CodeLoader &Loader) {
  if (!Plan.root().Portable)
    failForWantOfCode(Plan.root(), Loader);
  CompileJob Job{Plan, Loader.target()};
  Loader.describeDevice(Job);
  return Job;
}

StringRef builtFor(const NativeCode &Native) {
  return Native.Processor.Name.empty() ? Native.Image.Target
                                       : Native.Processor.Name;
}

StringRef builtFor(const CompileJob &Job) {
  return Job.Processor.Name.empty() ? Job.Device.Name : Job.Processor.Name;
}

bool fits(const NativeCode &Native, const BuildPlan &Plan,
          const CodeLoader &Loader, bool NeedsPrimarySize) {
  const Target &Device = Loader.target();
  auto PassOver = [&](const Twine &Reason) {
    trace("passing over the native image for " + builtFor(Native) + ": " +
          Reason);
    return false;
  };
  if (Native.Image.Code.ref().empty())
    return false;
  if (!Loader.runs(Native)) {
    auto Built = expectedToOptional(findTarget(Native.Image.Target, {}));
    return Built && Built->Family == Device.Family &&
           PassOver(
               Twine("this ") +
               (Device.Family == TargetFamily::NativeCpu ? "CPU" : "device") +
               " cannot run it");
  }
  if (NeedsPrimarySize &&
      Native.PrimarySubGroupSize != Device.PrimarySubGroupSize)
    return PassOver("it has another primary sub-group size");
  if (Native.Recipe != Plan.Recipe)
    return PassOver("it has other options, constants or libraries");
  return true;
}

std::optional<std::string> whyUnsupported(const CodeModule &Module,
                                          const KernelRecord &Record,
                                          const ExportTable &Exports,
                                          Device &Where) {
  const Target &Device = Where.loader().target();
  size_t MaxItems = Where.limits().WorkGroupSize;
  if (Record.Size.isNumber() && !Device.supportsSubGroupSize(Record.Size.Value))
    return formatv("it needs sub-group size {0}, and the device has {1}",
                   Record.Size.Value, iterator_range(Device.SubGroupSizes));
  auto [X, Y, Z] = Record.RequiredWorkGroupSize;
  if (SaturatingMultiply<uint64_t>(uint64_t(X) * Y, Z) > MaxItems)
    return formatv("it needs a work-group of more than {0} work-items",
                   MaxItems);

  std::vector<Aspect> Aspects = Record.Aspects;
  bool IsNonUniform = Record.IsNonUniform;
  if (auto Callees = expectedToOptional(
          Exports.calleesOf(Module, Record, /*AllowUnresolved=*/true)))
    for (ExportTable::Definition Callee : *Callees) {
      append_range(Aspects, Callee.Function->Aspects);
      IsNonUniform |= Callee.Function->IsNonUniform;
    }
  if (IsNonUniform && Device.Family != TargetFamily::NativeCpu)
    return "it needs non-uniform sub-group functions";
  for (Aspect Needed : Aspects)
    if (!Where.has(sycl::aspect(Needed)))
      return "it needs aspect::" + aspectName(Needed);
  return std::nullopt;
}

} // namespace lanewise

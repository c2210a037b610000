#include "runtime/program/CpuBuild.h"

#include "device-build/Trace.h"
#include "formats/CpuImage.h"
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
                    const ConstantValues &Constants) {
  return {Modules, changeFromEnvironment("COMPILE"),
          changeFromEnvironment("LINK"), Constants};
}

void failForWantOfCode(const CodeModule &Module) {
  const auto &[Processor, Device] = cpuTarget();
  fail(sycl::errc::kernel_not_supported,
       "no image fits " + Device.Name + " (" + Processor.Name +
           ") and there is no portable IR to build; " + Module.SourceFile +
           " holds " + Module.describeImages());
}

CompileJob cpuJob(const BuildPlan &Plan) {
  if (!Plan.root().Portable)
    failForWantOfCode(Plan.root());
  return {Plan, cpuTarget().Device, cpuTarget().Processor};
}

bool fitsCpu(const NativeCode &Native, const BuildPlan &Plan,
             bool NeedsPrimarySize) {
  const auto &[Processor, Device] = cpuTarget();
  if (Native.Image.Target != Device.Name || Native.Image.Code.ref().empty())
    return false;
  auto PassOver = [&](StringRef Reason) {
    trace("passing over the native image for " + Native.Processor.Name + ": " +
          Reason);
    return false;
  };
  if (!Processor.canRun(Native.Processor))
    return PassOver("this CPU cannot run it");
  if (NeedsPrimarySize &&
      Native.PrimarySubGroupSize != Device.PrimarySubGroupSize)
    return PassOver("it has another primary sub-group size");
  if (Native.Recipe != Plan.Recipe)
    return PassOver("it has other options, constants or libraries");
  return true;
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

} // namespace lanewise

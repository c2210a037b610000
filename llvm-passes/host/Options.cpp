#include "llvm-passes/host/Options.h"

#include "targets/Cpu.h"

#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace lanewise {
namespace {

cl::opt<std::string>
    DefaultSize("lanewise-default-sub-group-size",
                cl::desc("The size of kernels that state none"));
cl::list<std::string>
    TargetNames("lanewise-report-targets", cl::CommaSeparated,
                cl::desc("The targets to report sub-group sizes for"));
cl::opt<std::string> CpuName("lanewise-report-cpu", cl::init("native"),
                             cl::desc("What native_cpu stands for there"));
cl::opt<unsigned> OptimizationLevel("lanewise-device-optimization", cl::init(2),
                                    cl::desc("The -O level of device code"));
cl::opt<std::string>
    CompileOptions("lanewise-image-compile-options",
                   cl::desc("Stored for the device's compile stage"));
cl::opt<std::string>
    LinkOptions("lanewise-image-link-options",
                cl::desc("Stored for the device's link stage"));
cl::list<std::string>
    TargetCompileOptions("lanewise-target-compile-options",
                         cl::desc("TARGET=OPTIONS, for one target's compile"));
cl::list<std::string>
    TargetLinkOptions("lanewise-target-link-options",
                      cl::desc("TARGET=OPTIONS, for one target's link"));

} // namespace

Expected<HostOptions> readHostOptions() {
  HostOptions Options{SubGroupSize::parse(DefaultSize),
                      {},
                      OptimizationLevel,
                      CompileOptions,
                      LinkOptions,
                      {}};
  for (StringRef Given : TargetCompileOptions)
    Options.TargetOptions[Given.split('=').first.str()].Compile =
        Given.split('=').second;
  for (StringRef Given : TargetLinkOptions)
    Options.TargetOptions[Given.split('=').first.str()].Link =
        Given.split('=').second;
  if (DefaultSize.getNumOccurrences() && !Options.DefaultSize)
    return createStringError("invalid default sub-group size '" + DefaultSize +
                             "'");
  for (StringRef Name : TargetNames) {
    Expected<Cpu> Native = findCpu(CpuName);
    if (!Native)
      return Native.takeError();
    Expected<Target> Found = findTarget(Name, Native->vectorSet());
    if (!Found)
      return Found.takeError();
    Options.Targets.push_back(*Found);
  }
  return Options;
}

} // namespace lanewise

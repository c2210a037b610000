#include "runtime/program/CpuTarget.h"

#include "runtime/program/OrFail.h"

#include "llvm/Support/FormatVariadic.h"

#include <cstdlib>

using namespace llvm;

namespace lanewise {
namespace {

Cpu chooseProcessor() {
  Cpu Machine = orFail(sycl::errc::runtime, findCpu("native"));
  StringRef Name = std::getenv("LANEWISE_CPU");
  if (Name.empty())
    return Machine;
  Expected<Cpu> Chosen = findCpu(Name);
  if (!Chosen)
    fail(sycl::errc::runtime, "LANEWISE_CPU: " + toString(Chosen.takeError()));
  if (!Machine.canRun(*Chosen))
    fail(sycl::errc::runtime,
         "LANEWISE_CPU: this machine cannot run code for '" + Name + "'");
  return *Chosen;
}

CpuTarget chooseTarget() {
  Cpu Processor = chooseProcessor();
  Target Device = nativeCpuTarget(Processor.vectorSet());
  StringRef Size = std::getenv("LANEWISE_CPU_SUB_GROUP_SIZE");
  if (!Size.empty() &&
      (Size.getAsInteger(10, Device.PrimarySubGroupSize) ||
       !Device.supportsSubGroupSize(Device.PrimarySubGroupSize)))
    fail(sycl::errc::runtime,
         formatv("LANEWISE_CPU_SUB_GROUP_SIZE is '{0}', but must be one of {1}",
                 Size, iterator_range(Device.SubGroupSizes)));
  return {std::move(Processor), std::move(Device)};
}

} // namespace

const CpuTarget &cpuTarget() {
  static const CpuTarget &Chosen = *new CpuTarget(chooseTarget());
  return Chosen;
}

} // namespace lanewise

#include "runtime/cpu/CpuInfo.h"

#include "formats/CpuImage.h"
#include "runtime/core/AddressSanitizer.h"
#include "runtime/core/HostMemory.h"
#include "runtime/cpu/Workers.h"
#include "runtime/program/CpuTarget.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"

#include <fstream>
#include <unistd.h>

using namespace llvm;
using namespace sycl::info;

namespace lanewise::cpu {
namespace {

/// Local memory is ordinary memory. This much stays in a core's own cache, and
/// is more than a GPU has.
constexpr size_t LocalMemoryBytes = 256 << 10;
/// The size of the largest vec.
constexpr size_t BaseAlignment = 128;

/// The first processor's entry in /proc/cpuinfo. The kernel writes that file a
/// processor at a time, and all of it takes long on a large machine.
class ProcessorEntry {
public:
  ProcessorEntry() {
    std::ifstream File("/proc/cpuinfo");
    for (std::string Line; std::getline(File, Line) && !Line.empty();) {
      auto [Key, Value] = StringRef(Line).split(':');
      Fields[Key.trim()] = Value.trim();
    }
  }

  StringRef operator[](StringRef Key) { return Fields[Key]; }

private:
  StringMap<std::string> Fields;
};

void describeProcessor(DeviceInfo &Info) {
  ProcessorEntry Entry;
  Info.name = Entry["model name"];
  if (Info.name.empty())
    Info.name = cpuTarget().Processor.Name;
  Info.vendor = Entry["vendor_id"];
  // PCI's numbers.
  Info.vendor_id = StringSwitch<uint32_t>(Info.vendor)
                       .Case("GenuineIntel", 0x8086)
                       .Case("AuthenticAMD", 0x1022)
                       .Default(0);
  Entry["cpu MHz"].consumeInteger(10, Info.max_clock_frequency);
  Info.version = cpuTarget().Processor.Name;
  Info.driver_version = Info.backend_version = LANEWISE_VERSION;
}

void describeMemory(DeviceInfo &Info) {
  Info.host_unified_memory = true;
  Info.global_mem_size = physicalMemoryBytes();
  Info.max_mem_alloc_size = Info.max_constant_buffer_size =
      Info.global_mem_size / 2;
  Info.global_mem_cache_line_size = CpuCacheLineBytes;
  Info.global_mem_cache_size = std::max(
      {sysconf(_SC_LEVEL2_CACHE_SIZE), sysconf(_SC_LEVEL3_CACHE_SIZE), 0L});
  Info.local_mem_type = local_mem_type::global;
}

} // namespace

// The reported size is no guide: in a virtual machine, or where each group of
// cores has its own cache, it can be ten times what a process gets.
size_t cacheableBytes() {
  constexpr size_t Least = 48 << 20, PerCore = 6 << 20;
  return std::max(Least, PerCore * coreCount());
}

DeviceLimits findLimits() {
  return {.ComputeUnits = coreCount(),
          .WorkGroupSize = CpuMaxWorkGroupSize,
          .WorkItemSizes = {CpuMaxWorkGroupSize, CpuMaxWorkGroupSize,
                            CpuMaxWorkGroupSize},
          .LocalMemoryBytes = LocalMemoryBytes,
          .BaseAlignment = BaseAlignment,
          .HasRedZones = hasAddressSanitizer()};
}

DeviceInfo findInfo(const DeviceLimits &Limits) {
  DeviceInfo Info = commonInfo(cpuTarget().Device, Limits);
  Info.device_type = device_type::cpu;
#define LANEWISE_ASPECT(Name, Number, NativeCpuHasIt)                          \
  if (NativeCpuHasIt)                                                          \
    Info.aspects.push_back(sycl::aspect::Name);
#include "lanewise/aspects.def"
  describeProcessor(Info);
  describeMemory(Info);
  return Info;
}

} // namespace lanewise::cpu

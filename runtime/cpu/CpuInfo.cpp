#include "runtime/cpu/CpuInfo.h"

#include "formats/CpuImage.h"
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
  Info.profile = "FULL_PROFILE";
}

void describeVectors(DeviceInfo &Info) {
  const CpuTarget &Target = cpuTarget();
  Info.sub_group_sizes.assign(Target.Device.SubGroupSizes.begin(),
                              Target.Device.SubGroupSizes.end());
  Info.primary_sub_group_size = Target.Device.PrimarySubGroupSize;

  CpuVectorSet Set = Target.Processor.vectorSet();
  uint32_t Bytes = Set == CpuVectorSet::Avx512 ? 64
                   : Set == CpuVectorSet::Avx2 ? 32
                                               : 16;
  // Work-items fill the lanes, so a kernel gains nothing from vector types.
#define VECTOR_WIDTHS(Name, Size)                                              \
  Info.preferred_vector_width_##Name = 1;                                      \
  Info.native_vector_width_##Name = Bytes / Size;
  VECTOR_WIDTHS(char, 1)
  VECTOR_WIDTHS(short, 2)
  VECTOR_WIDTHS(int, 4)
  VECTOR_WIDTHS(long, 8)
  VECTOR_WIDTHS(long_long, 8)
  VECTOR_WIDTHS(half, 2)
  VECTOR_WIDTHS(float, 4)
  VECTOR_WIDTHS(double, 8)
#undef VECTOR_WIDTHS

  Info.half_fp_config = Info.double_fp_config = {
      fp_config::denorm,           fp_config::inf_nan,
      fp_config::round_to_nearest, fp_config::round_to_zero,
      fp_config::round_to_inf,     fp_config::fma};
  Info.single_fp_config = Info.double_fp_config;
  Info.single_fp_config.push_back(fp_config::correctly_rounded_divide_sqrt);
}

void describeMemory(DeviceInfo &Info, const DeviceLimits &Limits) {
  using Order = sycl::memory_order;
  using Scope = sycl::memory_scope;
  Info.address_bits = 64;
  Info.is_endian_little = true;
  Info.host_unified_memory = true;
  Info.mem_base_addr_align = Limits.BaseAlignment * CHAR_BIT;
  Info.global_mem_size = physicalMemoryBytes();
  Info.max_mem_alloc_size = Info.max_constant_buffer_size =
      Info.global_mem_size / 2;
  Info.global_mem_cache_type = global_mem_cache_type::read_write;
  Info.global_mem_cache_line_size = 64;
  Info.global_mem_cache_size = std::max(
      {sysconf(_SC_LEVEL2_CACHE_SIZE), sysconf(_SC_LEVEL3_CACHE_SIZE), 0L});
  Info.local_mem_type = local_mem_type::global;
  Info.local_mem_size = Limits.LocalMemoryBytes;
  Info.atomic_memory_order_capabilities =
      Info.atomic_fence_order_capabilities = {Order::relaxed, Order::acquire,
                                              Order::release, Order::acq_rel,
                                              Order::seq_cst};
  Info.atomic_memory_scope_capabilities =
      Info.atomic_fence_scope_capabilities = {
          Scope::work_item, Scope::sub_group, Scope::work_group, Scope::device,
          Scope::system};
}

} // namespace

DeviceLimits findLimits() {
  return {coreCount(),
          CpuMaxWorkGroupSize,
          {CpuMaxWorkGroupSize, CpuMaxWorkGroupSize, CpuMaxWorkGroupSize},
          LocalMemoryBytes,
          BaseAlignment};
}

DeviceInfo findInfo(const DeviceLimits &Limits) {
  DeviceInfo Info;
  Info.device_type = device_type::cpu;
#define LANEWISE_ASPECT(Name, Number, NativeCpuHasIt)                          \
  if (NativeCpuHasIt)                                                          \
    Info.aspects.push_back(sycl::aspect::Name);
#include "lanewise/aspects.def"
  describeProcessor(Info);
  describeVectors(Info);
  describeMemory(Info, Limits);

  Info.max_compute_units = Limits.ComputeUnits;
  Info.max_work_item_dimensions = 3;
  Info.max_work_group_size = Info.max_num_sub_groups = Limits.WorkGroupSize;
  // The CPU has no such limits; these are amounts that a program can rely on.
  Info.max_parameter_size = 64 << 10;
  Info.max_constant_args = 512;
  Info.printf_buffer_size = 1 << 20;
  Info.profiling_timer_resolution = 1;
  Info.is_available = Info.queue_profiling = true;
  Info.is_compiler_available = Info.is_linker_available = true;
  Info.execution_capabilities = {execution_capability::exec_kernel};
  return Info;
}

} // namespace lanewise::cpu

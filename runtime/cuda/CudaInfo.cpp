#include "runtime/cuda/CudaInfo.h"

#include "formats/PtxImage.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace sycl::info;

namespace lanewise::cuda {
namespace {

using enum DeviceAttribute;

/// The size of the largest vec.
constexpr size_t BaseAlignment = 128;

std::vector<sycl::aspect> findAspects(const Gpu &Hardware) {
  using enum sycl::aspect;
  std::vector Aspects = {gpu,
                         fp16,
                         fp64,
                         online_compiler,
                         online_linker,
                         queue_profiling,
                         atomic64,
                         usm_device_allocations,
                         usm_host_allocations};
  if (Hardware.attribute(HasManagedMemory))
    Aspects.push_back(usm_shared_allocations);
  if (Hardware.attribute(AccessesPageableMemory))
    Aspects.push_back(usm_system_allocations);
  if (Hardware.attribute(HasHostAtomics))
    Aspects.push_back(usm_atomic_host_allocations);
  if (Hardware.attribute(SharesManagedMemory))
    Aspects.push_back(usm_atomic_shared_allocations);
  return Aspects;
}

void describeProduct(DeviceInfo &Info, const Gpu &Hardware) {
  char Name[256] = {};
  check(Api.cuDeviceGetName(Name, sizeof Name - 1, Hardware.Handle),
        "describe a device");
  Info.device_type = device_type::gpu;
  Info.name = Name;
  Info.vendor = "NVIDIA Corporation";
  // PCI's number.
  Info.vendor_id = 0x10de;
  Info.version = Info.backend_version =
      formatv("{0}.{1}", Hardware.attribute(CapabilityMajor),
              Hardware.attribute(CapabilityMinor));
  Info.driver_version = driverVersion();
  Info.max_clock_frequency = Hardware.attribute(ClockKilohertz) / 1000;
  Info.aspects = findAspects(Hardware);
}

void describeMemory(DeviceInfo &Info, const Gpu &Hardware) {
  Info.host_unified_memory = Hardware.attribute(IsIntegrated);
  Info.error_correction_support = Hardware.attribute(HasErrorCorrection);
  Info.global_mem_size = Info.max_mem_alloc_size = Hardware.MemoryBytes;
  Info.max_constant_buffer_size = Hardware.attribute(ConstantMemoryBytes);
  Info.global_mem_cache_line_size = 128;
  Info.global_mem_cache_size = Hardware.attribute(L2CacheBytes);
  Info.local_mem_type = local_mem_type::local;
}

} // namespace

std::optional<Target> findGpuTarget(const Gpu &Hardware) {
  for (unsigned Number = 10 * Hardware.attribute(CapabilityMajor) +
                         Hardware.attribute(CapabilityMinor);
       Number; --Number)
    if (auto Found = expectedToOptional(
            findTarget("nvidia_gpu_sm_" + std::to_string(Number), {})))
      return Found;
  return std::nullopt;
}

DeviceLimits findLimits(const Gpu &Hardware) {
  return {.ComputeUnits = Hardware.Multiprocessors,
          .WorkGroupSize = PtxMaxWorkGroupSize,
          .WorkItemSizes = {Hardware.attribute(MaxBlockSizeX),
                            Hardware.attribute(MaxBlockSizeY),
                            Hardware.attribute(MaxBlockSizeZ)},
          .LocalMemoryBytes = Hardware.attribute(MaxSharedBytesPerBlock),
          .BaseAlignment = BaseAlignment,
          .HasOwnMemory = true,
          .OrdersCommands = true};
}

DeviceInfo findInfo(const Gpu &Hardware, const Target &For,
                    const DeviceLimits &Limits) {
  DeviceInfo Info = commonInfo(For, Limits);
  describeProduct(Info, Hardware);
  describeMemory(Info, Hardware);
  Info.sub_group_independent_forward_progress = For.computeCapability() >= 70;
  // NVIDIA gives events a resolution of about half a microsecond.
  Info.profiling_timer_resolution = 500;
  return Info;
}

std::string driverVersion() {
  int Number = 0;
  check(Api.cuDriverGetVersion(&Number), "give its version");
  return formatv("CUDA {0}.{1}", Number / 1000, Number % 1000 / 10);
}

} // namespace lanewise::cuda

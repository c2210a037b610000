// The native_cpu back end.
#include "runtime/core/Errors.h"
#include "runtime/core/HostMemory.h"
#include "runtime/core/LocalLayout.h"
#include "runtime/core/Platform.h"
#include "runtime/cpu/CpuInfo.h"
#include "runtime/cpu/Steps.h"
#include "runtime/cpu/Workers.h"
#include "runtime/program/CpuLoader.h"
#include "runtime/program/Kernel.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace lanewise {
namespace cpu {
namespace {

/// Instructions. Sharing less among threads costs more than it gains.
constexpr uint64_t MaxBriefCost = 32768;

class CpuDevice final : public Device {
public:
  explicit CpuDevice(Platform &Owner) : Device(Owner, findLimits()) {}

  bool has(sycl::aspect Which) const override {
    return nativeCpuHas(Aspect(Which));
  }

  const DeviceInfo &info() const override {
    static const auto *Info = new DeviceInfo(findInfo(limits()));
    return *Info;
  }

  void *allocate(size_t Bytes, size_t Alignment, sycl::usm::alloc) override {
    return allocateHostMemory(Bytes, Alignment);
  }

  void deallocate(void *Pointer, size_t Bytes, sycl::usm::alloc) override {
    freeHostMemory(Pointer, Bytes);
  }

  void transfer(void *To, const void *From, size_t Bytes) override {
    std::memcpy(To, From, Bytes);
  }

  CodeLoader &loader() override { return cpuLoader(); }

  void prepare(KernelLaunch &Launch) override {
    Launch.Shape.CacheLines = cacheableBytes() / CpuCacheLineBytes;
    Launch.Code = Launch.Which
                      ->code(*this, Launch.Shape, Launch.Shape.needsWideIds(),
                             findLocalLayout(Launch), longDimensions(Launch))
                      .Handle;
    uint64_t Bytes = workspaceBytes(Launch);
    uint64_t Threads = std::min<uint64_t>(coreCount(), divide(Launch).grains());
    if (SaturatingMultiply(Bytes, Threads) > physicalMemoryBytes())
      fail(sycl::errc::memory_allocation,
           "the kernel needs " + Twine(Bytes) +
               " bytes of local and private memory on each core, which is "
               "more than the machine has");
  }

  bool isBrief(const Command &Ready) const override {
    uint64_t Cost = 0;
    for (const Step &Each : Ready.Steps) {
      Division Whole = divide(Each);
      if (!Whole.GrainCost)
        return false;
      Cost = SaturatingMultiplyAdd(Whole.GrainCost, Whole.grains(), Cost);
    }
    return Ready.Steps.empty() ||
           (Cost <= MaxBriefCost && hasStackForKernels());
  }

  void run(Command &Ready) override {
    try {
      for (const Step &Each : Ready.Steps)
        runUnits(Each, 0, divide(Each).Units);
    } catch (const sycl::exception &) {
      Ready.recordError();
    }
  }

  void start(Command &Ready) override {
    Ref<Job> Work = Job::create(Ready, coreCount());
    Ready.DeviceWork = Work;
    startOnWorkers(*impl_of(Work));
  }

  void help(Command &Started) override {
    // A brief command that is running in `submit` has no job.
    auto *Work = static_cast<Job *>(object_of(Started.DeviceWork));
    if (Work && hasStackForKernels())
      workAsWaiter(*Work);
  }
};

} // namespace
} // namespace cpu

std::vector<Platform *> openNativeCpuPlatforms() {
  auto *Native = new Platform;
  Native->Backend = sycl::backend::ext_oneapi_native_cpu;
  Native->Name = "Lanewise native CPU";
  Native->Vendor = "Lanewise";
  Native->Version = LANEWISE_VERSION;
  Native->Devices.emplace_back(*new cpu::CpuDevice(*Native));
  return {Native};
}

} // namespace lanewise

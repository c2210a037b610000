// The cuda back end.
#include "device-build/Trace.h"
#include "formats/PtxImage.h"
#include "runtime/core/Errors.h"
#include "runtime/core/Platform.h"
#include "runtime/core/Queue.h"
#include "runtime/cuda/Allocator.h"
#include "runtime/cuda/Copies.h"
#include "runtime/cuda/CudaInfo.h"
#include "runtime/cuda/Launch.h"
#include "runtime/cuda/Loader.h"
#include "runtime/cuda/QueueStreams.h"

#include <unistd.h>

using namespace llvm;
using sycl::usm::alloc;

namespace lanewise {
namespace cuda {
namespace {

class CudaDevice final : public Device {
public:
  CudaDevice(Platform &Owner, Gpu &Hardware, const Target &For)
      : Device(Owner, findLimits(Hardware)), Hardware(Hardware),
        Info(findInfo(Hardware, For, limits())), Memory(Hardware),
        Code(Hardware, *this, For), Streams(Hardware) {}

  bool has(sycl::aspect Which) const override {
    return is_contained(Info.aspects, Which);
  }
  const DeviceInfo &info() const override { return Info; }

  void *allocate(size_t Bytes, size_t Alignment, alloc Kind) override {
    return Memory.allocate(Bytes, Alignment, Kind);
  }
  void deallocate(void *Pointer, size_t Bytes, alloc Kind) override {
    Memory.deallocate(Pointer, Bytes, Kind);
  }
  void transfer(void *To, const void *From, size_t Bytes) override {
    Hardware.transfer(To, From, Bytes);
  }

  CodeLoader &loader() override { return Code; }
  void prepare(KernelLaunch &Launch) override {
    prepareLaunch(Launch, *this, Hardware);
  }

  sycl::detail::untyped_handle openQueue(const Queue &New) override {
    Current Scope(Hardware);
    return Ref<QueueStreams>(new QueueStreams(Streams, New));
  }

  uintptr_t nativeDevice() override { return Hardware.Handle; }
  uintptr_t nativeContext() override { return uintptr_t(Hardware.context()); }
  uintptr_t nativeQueue(Queue &Which) override {
    // The application's own calls on the stream need its context.
    check(Api.cuCtxSetCurrent(Hardware.context()), "switch to a context");
    return uintptr_t(streamsOf(Which).first().Handle);
  }

  bool isBrief(const Command &) const override { return false; }
  void run(Command &) override { llvm_unreachable("no command is brief"); }

  void start(Command &Ready) override {
    Current Scope(Hardware);
    Stream &Chosen = streamsOf(*Ready.queue()).choose(Ready);
    Chosen.add(Ready, [&] { enqueue(Ready, Chosen.Handle); });
  }
  void help(Command &Started) override { Stream::of(Started)->finish(Started); }
  void watch(Command &Started) override { Stream::of(Started)->watch(Started); }

private:
  static QueueStreams &streamsOf(Queue &Which) {
    return *static_cast<QueueStreams *>(object_of(Which.DeviceState));
  }

  void enqueue(Command &Ready, CUstream_st *Onto) {
    // It is only a hint, which the driver refuses for other kinds of memory.
    if (!Ready.Prefetched.empty())
      Api.cuMemPrefetchAsync(Ready.Prefetched.data(), Ready.Prefetched.size(),
                             Hardware.Handle, Onto);
    for (const Step &Each : Ready.Steps)
      if (const auto *Launch = std::get_if<KernelLaunch>(&Each))
        enqueueLaunch(*Launch, uploadIfLarge(*Launch, Ready, Onto), Hardware,
                      Onto);
      else if (const auto *Move = std::get_if<Copy>(&Each))
        enqueueCopy(*Move, Onto);
      else
        enqueueFill(std::get<Fill>(Each), Onto);
  }

  const void *uploadIfLarge(const KernelLaunch &Launch, Command &Owner,
                            CUstream_st *Onto) {
    if (Launch.ClosureBytes <= PtxMaxClosureBytes)
      return nullptr;
    void *Block =
        Owner.allocateOnDevice(Launch.ClosureBytes, limits().BaseAlignment);
    check(Api.cuMemcpyAsync(Block, Launch.Closure, Launch.ClosureBytes, Onto),
          "copy a kernel's arguments");
    return Block;
  }

  Gpu &Hardware;
  const DeviceInfo Info;
  Allocator Memory;
  Loader Code;
  StreamPool Streams;
};

void addDevice(Platform &Owner, int Ordinal) {
  int Handle = 0;
  check(Api.cuDeviceGet(&Handle, Ordinal), "find a device");
  auto Hardware = std::make_unique<Gpu>(Handle);
  std::optional<Target> For = findGpuTarget(*Hardware);
  if (!For || !Hardware->attribute(DeviceAttribute::HasUnifiedAddressing))
    fail(sycl::errc::runtime, "it is too old");
  Owner.Devices.emplace_back(*new CudaDevice(Owner, *Hardware.release(), *For));
}

} // namespace
} // namespace cuda

bool mayHaveCudaGpu() {
  // The second is how Windows lends its GPUs to Linux.
  return !access("/dev/nvidiactl", F_OK) || !access("/dev/dxg", F_OK);
}

std::vector<Platform *> openCudaPlatforms() {
  int Count = 0;
  if (!cuda::openDriver() ||
      cuda::Api.cuDeviceGetCount(&Count) != cuda::Result::Success)
    return {};
  auto *Cuda = new Platform;
  Cuda->Backend = sycl::backend::ext_oneapi_cuda;
  Cuda->Name = "NVIDIA CUDA";
  Cuda->Vendor = "NVIDIA Corporation";
  Cuda->Version = cuda::driverVersion();
  for (int Ordinal = 0; Ordinal < Count; ++Ordinal) {
    try {
      cuda::addDevice(*Cuda, Ordinal);
    } catch (const sycl::exception &Failure) {
      trace("CUDA device " + Twine(Ordinal) +
            " is left out: " + Failure.what());
    }
  }
  return {Cuda};
}

} // namespace lanewise

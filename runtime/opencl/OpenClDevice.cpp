// The opencl back end.
#include "device-build/ChildProcess.h"
#include "device-build/Trace.h"
#include "runtime/core/Errors.h"
#include "runtime/core/Platform.h"
#include "runtime/opencl/Describe.h"
#include "runtime/opencl/Loader.h"
#include "runtime/opencl/Submission.h"
#include "runtime/program/Kernel.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanewise {
namespace opencl {
namespace {

class OpenClDevice final : public Device {
public:
  OpenClDevice(Platform &Owner, Driver &Shared, cl_device_id Id,
               DeviceInfo Found)
      : Device(Owner, findLimits(Id, Found)), Info(std::move(Found)),
        Link(Shared, Id), Code(*this, Link, Info) {}

  bool has(sycl::aspect Which) const override {
    return is_contained(Info.aspects, Which);
  }
  const DeviceInfo &info() const override { return Info; }

  void *allocate(size_t Bytes, size_t Alignment,
                 sycl::usm::alloc Kind) override {
    return Link.allocate(Bytes, Alignment, Kind);
  }
  void deallocate(void *Pointer, size_t, sycl::usm::alloc) override {
    Link.deallocate(Pointer);
  }
  void transfer(void *To, const void *From, size_t Bytes) override {
    Link.transfer(To, From, Bytes);
  }

  CodeLoader &loader() override { return Code; }

  void prepare(KernelLaunch &Launch) override {
    // One build serves every shape, so ask for none in particular.
    const LoadedKernel &Built = Launch.Which->anyCode(*this);
    const uint64_t *Local = Launch.Shape.LocalSize;
    if (Local[0] * Local[1] * Local[2] > Built.MaxWorkGroupSize)
      fail(sycl::errc::nd_range,
           "the local size has more work-items than this kernel's limit of " +
               Twine(Built.MaxWorkGroupSize));
    Launch.Code = Built.Handle;
  }

  bool isBrief(const Command &Ready) const override {
    return Ready.Steps.empty();
  }
  void run(Command &) override {}
  void start(Command &Ready) override { startCommand(Link, limits(), Ready); }
  void help(Command &Started) override {
    if (object_of(Started.DeviceWork))
      awaitCommand(Started);
  }

private:
  const DeviceInfo Info;
  Connection Link;
  Loader Code;
};

/// Null if none of its devices can run our kernels.
Platform *openPlatform(cl_platform_id Id) {
  auto Text = [&](cl_platform_info Name) {
    return askText(Cl.GetPlatformInfo, Id, Name);
  };
  std::optional<UsmApi> Usm = findUsm(Id);
  std::vector<cl_device_id> Usable = deviceIds(Id);
  erase_if(Usable, [&](cl_device_id Each) {
    std::string Missing = whatIsMissing(Each);
    if (Missing.empty() && !Usm)
      Missing = "the functions of cl_intel_unified_shared_memory";
    if (!Missing.empty())
      trace("passing over the OpenCL device '" +
            askText(Cl.GetDeviceInfo, Each, CL_DEVICE_NAME) + "': it lacks " +
            Missing);
    return !Missing.empty();
  });
  if (!Usm || Usable.empty())
    return nullptr;

  auto *Opened = new Platform;
  Opened->Backend = sycl::backend::opencl;
  Opened->Name = Text(CL_PLATFORM_NAME);
  Opened->Vendor = Text(CL_PLATFORM_VENDOR);
  Opened->Version = Text(CL_PLATFORM_VERSION);
  Opened->Extensions = splitExtensions(Text(CL_PLATFORM_EXTENSIONS));
  auto *Shared = new Driver(*Usm, Usable);
  for (cl_device_id Each : Usable)
    Opened->Devices.emplace_back(
        *new OpenClDevice(*Opened, *Shared, Each, findInfo(Each)));
  return Opened;
}

/// A driver that crashes or hangs while it loads would take the program with
/// it, so another process loads them first.
Error tryDrivers() {
  Expected<ChildResult> Probe =
      runChild(toolPath("lanewise-opencl-probe"), {}, {});
  if (!Probe)
    return Probe.takeError();
  if (StringRef(Probe->Output).ends_with("usable\n"))
    return Error::success();
  return createStringError(Probe->Failure.empty()
                               ? "no driver has a device that takes SPIR-V "
                                 "1.4; install one, and put "
                                 "the libraries that it "
                                 "needs on LD_LIBRARY_PATH"
                               : "the process that tried the drivers " +
                                     Probe->Failure);
}

} // namespace
} // namespace opencl

std::vector<Platform *> openOpenClPlatforms() {
  Error Failure = opencl::openLoader();
  if (!Failure)
    Failure = opencl::tryDrivers();
  if (Failure) {
    trace("OpenCL is unavailable: " + toString(std::move(Failure)));
    return {};
  }
  std::vector<Platform *> Opened;
  for (cl_platform_id Id : opencl::platformIds())
    if (Platform *Each = opencl::openPlatform(Id))
      Opened.push_back(Each);
  return Opened;
}

bool mayHaveOpenClGpu() {
  // The second is how WSL shows a GPU.
  return sys::fs::exists("/dev/dri") || sys::fs::exists("/dev/dxg");
}

} // namespace lanewise

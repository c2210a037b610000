// Turns SPIR-V, or an image that ocloc built, into a driver's kernels.
#pragma once

#include "runtime/core/Device.h"
#include "runtime/opencl/Connection.h"
#include "runtime/program/CodeLoader.h"

namespace lanewise::opencl {

/// What LoadedKernel::Handle points at.
struct KernelCode {
  cl_kernel Handle;
  size_t MaxWorkGroupSize;
  /// For SpirvLaunch.
  void *const *Globals;
  /// Held from setting the arguments until the kernel is enqueued.
  mutable std::mutex Arguments;
};

class Loader final : public CodeLoader {
public:
  Loader(Device &Owner, Connection &Link, const DeviceInfo &Info);

  const Target &target() const override { return Described; }
  void describeDevice(CompileJob &Job) const override;
  bool runs(const NativeCode &Native) const override;
  std::unique_ptr<LoadedImage> load(const BuiltCode &Code,
                                    const BuildPlan &Plan) override;

private:
  void *const *makeGlobalTable(const BuildPlan &Plan);

  Device &Owner;
  Connection &Link;
  const std::vector<uint32_t> Sizes;
  const Target Described;
};

} // namespace lanewise::opencl

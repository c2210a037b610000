// What a back end adds to the shared way of finding a kernel's code: a native
// image that fits, else the cache, else the device compiler.
#pragma once

#include "runtime/program/CachedBuild.h"

namespace lanewise {

struct LoadedKernel {
  /// The back end's own. It stays valid until the process ends.
  const void *Handle;
  uint32_t SubGroupSize;
  size_t MaxWorkGroupSize;
  /// For each work-item.
  size_t PrivateBytes;
};

/// Commands may still be running its kernels when it is destroyed.
class LoadedImage {
public:
  virtual ~LoadedImage() = default;

  /// Nothing if the image lacks the kernel.
  virtual std::optional<LoadedKernel> kernel(const KernelRecord &Record) = 0;
  /// The form for wide ids, which an ahead-of-time image may hold as well.
  virtual std::optional<LoadedKernel> wideKernel(const KernelRecord &) {
    return std::nullopt;
  }
};

/// Loaders are never destroyed, and their members are thread-safe.
class CodeLoader {
public:
  virtual const Target &target() const = 0;
  /// Adds what the target does not say.
  virtual void describeDevice(CompileJob &) const {}
  /// Whether the device can run an image that was built ahead of time.
  virtual bool runs(const NativeCode &Native) const = 0;
  /// Also binds the plan's device globals. Throws errc::build.
  virtual std::unique_ptr<LoadedImage> load(const BuiltCode &Code,
                                            const BuildPlan &Plan) = 0;

protected:
  ~CodeLoader() = default;
};

} // namespace lanewise

// What kernel bundles, device images and sycl::kernel objects refer to.
#pragma once

#include "runtime/program/Program.h"
#include "sycl/kernel_bundle.hpp"

#include <variant>

namespace lanewise {

/// A device image of SYCL's is one module.
struct BundleImage {
  ModuleRef Module;
  /// The indices of its kernels that the devices can run, ascending.
  std::vector<unsigned> Kernels;
  /// Those that the user named, which `build` and `link` compile at once.
  std::vector<unsigned> Wanted;
  /// Only in the executable state.
  std::shared_ptr<Program> Executable;

  bool has(const KernelId &Id) const {
    return Module == Id.Module && llvm::binary_search(Kernels, Id.Index);
  }
  bool operator==(const BundleImage &Other) const {
    return Module == Other.Module && Executable == Other.Executable;
  }
};

using ImageRef = std::shared_ptr<const BundleImage>;

class Bundle final : public sycl::detail::ref_counted {
public:
  static sycl::detail::bundle_base create(sycl::bundle_state State,
                                          sycl::context Context,
                                          std::vector<sycl::device> Devices,
                                          std::vector<ImageRef> Images,
                                          SpecializationValues Constants);

  /// Null if no image has the kernel.
  const BundleImage *imageWith(const KernelId &Id) const;
  /// By its symbol, else by its name in the source.
  std::optional<KernelId> findByName(llvm::StringRef Name) const;

  SpecializationValues constants() const;
  void setConstant(const void *Id, std::string Bytes);

  /// The array that `begin` returns.
  const void *deviceImages() const;

  const sycl::bundle_state State;
  const sycl::context Context;
  const std::vector<sycl::device> Devices;
  const std::vector<ImageRef> Images;

private:
  template <sycl::bundle_state In>
  using DeviceImages = std::vector<sycl::device_image<In>>;

  Bundle(sycl::bundle_state State, sycl::context Context,
         std::vector<sycl::device> Devices, std::vector<ImageRef> Images,
         SpecializationValues Constants);

  std::variant<DeviceImages<sycl::bundle_state::input>,
               DeviceImages<sycl::bundle_state::object>,
               DeviceImages<sycl::bundle_state::executable>>
      Typed;
  mutable std::once_flag Indexed;
  mutable llvm::StringMap<KernelId> ByName;
  mutable std::mutex ConstantsLock;
  SpecializationValues Constants;
};

class KernelObject final : public sycl::detail::ref_counted {
public:
  KernelObject(sycl::detail::bundle_base Owner, Kernel &Code)
      : Owner(std::move(Owner)), Code(Code) {}

  const sycl::detail::bundle_base Owner;
  Kernel &Code;
};

bool isCompatible(const KernelId &Id, const sycl::device &Device);

/// `Wanted` without repeats. Throws errc::invalid if it is empty, or has a
/// device that `Allowed`, which are those of the `Holder`, lacks.
std::vector<sycl::device> checkDevices(llvm::ArrayRef<sycl::device> Wanted,
                                       llvm::ArrayRef<sycl::device> Allowed,
                                       llvm::StringRef Holder);

/// An image with the module's kernels that some device can run.
BundleImage makeImage(ModuleRef Module, llvm::ArrayRef<sycl::device> Devices);

/// Checks the images against each other and gives each its program.
std::vector<BundleImage> linkBundleImages(llvm::ArrayRef<ImageRef> Images,
                                          const SpecializationValues &Constants,
                                          bool Fast);

std::vector<ImageRef> share(std::vector<BundleImage> Images);

} // namespace lanewise

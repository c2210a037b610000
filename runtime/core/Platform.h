#pragma once

#include "runtime/core/Device.h"

#include <optional>

namespace lanewise {

/// Platforms are never destroyed.
class Platform {
public:
  sycl::backend Backend;
  std::string Name, Vendor, Version;
  std::vector<std::string> Extensions;
  std::vector<sycl::device> Devices;
  /// Of all the devices; the core sets it.
  std::optional<sycl::context> DefaultContext;
};

/// Each back end defines one such function, and Platform.cpp lists them.
std::vector<Platform *> openNativeCpuPlatforms();
std::vector<Platform *> openCudaPlatforms();
bool mayHaveCudaGpu();
std::vector<Platform *> openOpenClPlatforms();
bool mayHaveOpenClGpu();

/// The back ends that a search for a device opens. Opening one may be slow.
enum class Search { NativeCpu, Cpus, NativeCpuAndGpus, Gpus, All };

std::vector<sycl::platform> findPlatforms(Search Among);

sycl::info::device_type typeOf(const sycl::device &Which);

} // namespace lanewise

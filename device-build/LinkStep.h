// The device side of the driver's link.
#pragma once

#include "formats/DeviceImage.h"
#include "formats/Syclbin.h"
#include "targets/Cpu.h"

#include <functional>

namespace lanewise {

struct TargetRequest {
  Target Device;
  /// Options for this target alone.
  std::string CompileOptions;
  std::string LinkOptions;
};

struct LinkRequest {
  /// What is being linked.
  std::vector<DeviceImage> Images;
  /// The images of the shared libraries that it is linked against.
  std::vector<DeviceImage> LibraryImages;
  /// As in a shared library or a partial link.
  bool AllowUnresolved = false;
  /// Options that were given to the link, for every target.
  std::string CompileOptions;
  std::string LinkOptions;
  /// What to build ahead of time.
  std::vector<TargetRequest> Targets;
  Cpu NativeCpu;
  std::string DeviceCompilerPath;
  /// Hears which size each kernel has on each target, and why. `Supported` is
  /// false if the kernel is left out for that target.
  std::function<void(bool Supported, const std::string &Message)> ReportSize;
  std::function<void(const std::string &Message)> Warn;
};

/// Checks the images against each other and builds the targets. Returns the
/// images to wrap and add to the same output, which are none unless the request
/// has options or targets.
llvm::Expected<std::vector<DeviceImage>> linkImages(const LinkRequest &Request);

/// The same, giving the bytes of a SYCLBIN file. Only the executable state
/// needs every import resolved.
llvm::Expected<std::string> linkSyclbin(const LinkRequest &Request,
                                        BundleState State);

} // namespace lanewise

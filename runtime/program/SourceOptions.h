// Sorts the `build_options` of a source bundle by the stage that takes each.
#pragma once

#include "device-build/ImportJob.h"
#include "formats/CodeSummary.h"
#include "sycl/device.hpp"

namespace lanewise {

struct SourceOptions : StageOptions {
  /// For the language's front end.
  std::vector<std::string> Flags;
};

/// Each string may hold several options. Throws errc::invalid.
SourceOptions sortOptions(SourceLanguage Language,
                          llvm::ArrayRef<std::string> Options,
                          llvm::ArrayRef<sycl::device> Devices, bool Links);

/// OpenCL C's optional features and extensions that the device has.
std::vector<llvm::StringRef> openCLFeatures(const sycl::device &Device);
std::vector<llvm::StringRef> openCLExtensions(const sycl::device &Device);

} // namespace lanewise

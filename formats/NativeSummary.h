// What was built from an image of portable IR for one target. A native image
// has this beside the CodeSummary of that IR.
#pragma once

#include "formats/DeviceImage.h"
#include "targets/Cpu.h"

namespace lanewise {

inline constexpr uint32_t NativeSummaryVersion = 1;

struct BuiltKernel {
  std::string Symbol;
  uint32_t SubGroupSize = 0;

  bool operator==(const BuiltKernel &) const = default;
};

struct NativeSummary {
  /// A hash of the IR, the options and the constants that went in.
  std::string Recipe;
  /// Empty unless the target is `native_cpu`.
  Cpu Processor;
  uint32_t PrimarySubGroupSize = 0;
  /// Built from one image alone, for a fast link to bind.
  bool IsLinkable = false;
  /// Those that the target supports.
  std::vector<BuiltKernel> Kernels;
};

/// Copies the entries, options and properties of the portable image.
DeviceImage makeNativeImage(const DeviceImage &Portable, llvm::StringRef Target,
                            SharedBytes Code, const NativeSummary &Summary);

bool hasNativeSummary(const DeviceImage &Image);
llvm::Expected<NativeSummary> readNativeSummary(const DeviceImage &Image);

} // namespace lanewise

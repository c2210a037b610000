// How the runtime calls a kernel in the SPIR-V that is written for a device.
//
// The parameters are a SpirvLaunch by value, the closure and, in an nd-range
// kernel, a pointer to its local memory.
#pragma once

#include <cstdint>

namespace lanewise {

struct SpirvLaunch {
  /// Fastest dimension first. A range is rounded up to whole work-groups, and
  /// the work-items beyond these sizes do nothing.
  uint64_t GlobalSize[3];
  /// A work-item whose assertion fails stores 1 there.
  uint32_t *Failed;
  /// The addresses of the device globals, in the order that the device compiler
  /// was given their names.
  void *const *Globals;
};

/// A closure is passed by value, in whole words, up to this size; a larger one
/// by its address. OpenCL promises 1024 bytes of parameters.
inline constexpr uint64_t SpirvMaxClosureBytes = 960;

} // namespace lanewise

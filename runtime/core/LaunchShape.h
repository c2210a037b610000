#pragma once

#include "formats/CodeSummary.h"
#include "runtime/core/Device.h"
#include "runtime/core/Step.h"

namespace lanewise {

/// The index space that a device runs, fastest dimension first. Throws
/// errc::nd_range if the kernel or the device cannot take it.
CpuLaunch resolveShape(const sycl::detail::launch_shape &Asked,
                       const KernelRecord &Record, const Device &Target);

} // namespace lanewise

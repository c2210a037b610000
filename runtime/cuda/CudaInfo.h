// What an NVIDIA GPU answers to SYCL's queries.
#pragma once

#include "runtime/core/Device.h"
#include "runtime/cuda/Gpu.h"
#include "targets/Targets.h"

namespace lanewise::cuda {

/// The newest target whose code it runs; nothing if it is too old for all.
std::optional<Target> findGpuTarget(const Gpu &Hardware);
DeviceLimits findLimits(const Gpu &Hardware);
DeviceInfo findInfo(const Gpu &Hardware, const Target &For,
                    const DeviceLimits &Limits);
/// Such as `CUDA 13.0`.
std::string driverVersion();

} // namespace lanewise::cuda

// What an OpenCL device says of itself, in SYCL's terms.
#pragma once

#include "runtime/core/Device.h"
#include "runtime/opencl/Api.h"

namespace lanewise::opencl {

/// Empty if Lanewise can run kernels on the device.
std::string whatIsMissing(cl_device_id Id);

DeviceInfo findInfo(cl_device_id Id);
DeviceLimits findLimits(cl_device_id Id, const DeviceInfo &Info);

std::vector<std::string> splitExtensions(llvm::StringRef List);

} // namespace lanewise::opencl

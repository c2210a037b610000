#pragma once

#include "runtime/core/Device.h"

namespace lanewise::cpu {

DeviceLimits findLimits();
DeviceInfo findInfo(const DeviceLimits &Limits);

} // namespace lanewise::cpu

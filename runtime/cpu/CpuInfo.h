#pragma once

#include "runtime/core/Device.h"

namespace lanewise::cpu {

/// Little of a command's memory is still in a cache afterwards, if it touches
/// more than this.
size_t cacheableBytes();

DeviceLimits findLimits();
DeviceInfo findInfo(const DeviceLimits &Limits);

} // namespace lanewise::cpu

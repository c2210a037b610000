// The storage of device globals. On the CPU it is the host's variable.
#pragma once

#include "runtime/program/CachedBuild.h"

namespace lanewise {

class Device;

/// A device with its own memory gets a copy of the variable at first need.
void *deviceGlobalOn(Device &Where, const void *Variable, size_t Bytes);

/// The same for one of the plan's records.
void *deviceGlobalOn(Device &Where, const BuildPlan &Plan,
                     const DeviceGlobalRecord &Record);

/// Loads CPU code that was built from the plan. Code with device globals gets a
/// copy of its own, since equal code in another library has other variables.
CpuLibrary loadWithGlobals(const BuiltCode &Code, const BuildPlan &Plan,
                           bool AlwaysSeparate = false);

} // namespace lanewise

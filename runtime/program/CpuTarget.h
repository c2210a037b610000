// The CPU that this process builds kernels for.
#pragma once

#include "targets/Cpu.h"

namespace lanewise {

struct CpuTarget {
  /// This machine's, or the one that LANEWISE_CPU names.
  Cpu Processor;
  /// The primary size honours LANEWISE_CPU_SUB_GROUP_SIZE.
  Target Device;
};

/// Throws errc::runtime if either variable has a bad value.
const CpuTarget &cpuTarget();

} // namespace lanewise

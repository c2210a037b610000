// Loads native CPU images.
#pragma once

#include "runtime/program/CodeLoader.h"

namespace lanewise {

/// The handles that it gives are CpuKernels.
CodeLoader &cpuLoader();

LoadedKernel describeCpuKernel(const CpuKernel &Code);

} // namespace lanewise

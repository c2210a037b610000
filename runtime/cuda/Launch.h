// Maps an index space to grids of blocks.
#pragma once

#include "runtime/core/Device.h"
#include "runtime/core/Step.h"
#include "runtime/cuda/Gpu.h"

namespace lanewise::cuda {

/// As Device::prepare.
void prepareLaunch(KernelLaunch &Launch, Device &Owner, Gpu &Hardware);

/// `ClosureOnDevice` is null unless the closure is too large to pass by value.
void enqueueLaunch(const KernelLaunch &Launch, const void *ClosureOnDevice,
                   const Gpu &Hardware, CUstream_st *Stream);

} // namespace lanewise::cuda

// Puts copies and fills on a stream.
#pragma once

#include "runtime/core/Step.h"
#include "runtime/cuda/Gpu.h"

namespace lanewise::cuda {

void enqueueCopy(const Copy &Move, const Gpu &Hardware, CUstream_st *Stream);
void enqueueFill(const Fill &Set, const Gpu &Hardware, CUstream_st *Stream);

} // namespace lanewise::cuda

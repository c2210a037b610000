// Puts copies and fills on a stream.
#pragma once

#include "runtime/core/Step.h"
#include "runtime/cuda/Driver.h"

namespace lanewise::cuda {

void enqueueCopy(const Copy &Move, CUstream_st *Stream);
void enqueueFill(const Fill &Set, CUstream_st *Stream);

} // namespace lanewise::cuda

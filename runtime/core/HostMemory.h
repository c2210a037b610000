// Host memory for data that kernels work on.
#pragma once

#include <cstddef>

namespace lanewise {

/// Null if there is no room. The alignment is a power of two; the result has at
/// least that of the widest vector.
void *allocateHostMemory(size_t Bytes, size_t Alignment);
void freeHostMemory(void *Pointer, size_t Bytes);

size_t physicalMemoryBytes();

} // namespace lanewise

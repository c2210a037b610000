#pragma once

#include "runtime/cuda/Gpu.h"
#include "sycl/usm.hpp"

#include <unordered_map>

namespace lanewise::cuda {

/// USM of the three kinds. It keeps some freed device memory, because the
/// driver's `free` waits for the whole GPU.
class Allocator {
public:
  explicit Allocator(Gpu &Owner) : Owner(Owner) {}

  /// As in Device.
  void *allocate(size_t Bytes, size_t Alignment, sycl::usm::alloc Kind);
  void deallocate(void *Pointer, size_t Bytes, sycl::usm::alloc Kind);

private:
  void *takeKept(size_t Bytes);
  void releaseKept();
  void *askDriver(size_t Bytes, sycl::usm::alloc Kind);

  Gpu &Owner;
  std::mutex Lock;
  std::unordered_map<size_t, std::vector<void *>> Kept;
  size_t KeptBytes = 0;
  /// Where the driver's block starts, for those that needed more alignment.
  std::unordered_map<void *, void *> Starts;
};

} // namespace lanewise::cuda

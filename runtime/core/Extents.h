// Arithmetic on index spaces that come from the application.
#pragma once

#include "sycl/detail/buffer_base.hpp"

#include "llvm/Support/MathExtras.h"

namespace lanewise {

/// SIZE_MAX if the product overflows.
inline size_t volume(const sycl::detail::extents &Size, size_t Unit = 1) {
  for (size_t Each : Size.values)
    Unit = llvm::SaturatingMultiply(Unit, Each);
  return Unit;
}

inline bool isInsideArray(const sycl::detail::window &Part) {
  for (int D = 0; D < 3; ++D)
    if (llvm::SaturatingAdd(Part.offset[D], Part.size[D]) > Part.array_size[D])
      return false;
  return true;
}

inline bool isContiguous(const sycl::detail::window &Part) {
  bool HasOuterExtent = false;
  for (int D = 0; D < 3; ++D) {
    if (HasOuterExtent && Part.size[D] != Part.array_size[D])
      return false;
    HasOuterExtent |= Part.size[D] > 1;
  }
  return true;
}

/// From the start of the array to the window's first element.
inline size_t byteOffset(const sycl::detail::window &Part) {
  size_t Linear = 0;
  for (int D = 0; D < 3; ++D)
    Linear = Linear * Part.array_size[D] + Part.offset[D];
  return Linear * Part.element_size;
}

} // namespace lanewise

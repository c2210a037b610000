// printf for kernels.
#pragma once

#include <lanewise/builtins.h>
#include <sycl/detail/convert.hpp>

namespace sycl::ext::oneapi::experimental {

template <typename... Args> int printf(const char *format, Args... args) {
  return __lanewise_printf(
      format, static_cast<sycl::detail::promoted_t<Args>>(args)...);
}

} // namespace sycl::ext::oneapi::experimental

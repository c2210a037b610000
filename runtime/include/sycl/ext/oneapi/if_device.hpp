// sycl_ext_oneapi_if_device: separate code for host and device. The side that
// is not taken is dropped before the device rules are checked.
#pragma once

#include <lanewise/builtins.h>

#define SYCL_EXT_ONEAPI_IF_DEVICE 1

namespace sycl {
namespace detail {

template <bool OnDevice> struct other_side {
  template <typename Function> static void otherwise(Function function) {
    if (__lanewise_is_device() == OnDevice)
      function();
  }
};

} // namespace detail

namespace ext::oneapi::experimental {

template <typename Function>
sycl::detail::other_side<false> if_device(Function function) {
  sycl::detail::other_side<true>::otherwise<Function &>(function);
  return {};
}

template <typename Function>
sycl::detail::other_side<true> if_host(Function function) {
  sycl::detail::other_side<false>::otherwise<Function &>(function);
  return {};
}

} // namespace ext::oneapi::experimental
} // namespace sycl

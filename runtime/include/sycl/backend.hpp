#pragma once

#include <sycl/detail/handle.hpp>

#include <iosfwd>

namespace sycl {

/// Programs test for back ends that no platform here reports, so all of
/// DPC++'s are named.
enum class backend {
  ext_oneapi_native_cpu,
  opencl,
  ext_oneapi_cuda,
  ext_oneapi_level_zero,
  ext_oneapi_hip
};

/// Prints the name that ONEAPI_DEVICE_SELECTOR uses.
LANEWISE_API std::ostream &operator<<(std::ostream &out, backend value);

/// Specialized by each back end that offers interoperation.
template <backend Backend> class backend_traits;

template <backend Backend, class SyclType>
using backend_input_t =
    typename backend_traits<Backend>::template input_type<SyclType>;
template <backend Backend, class SyclType>
using backend_return_t =
    typename backend_traits<Backend>::template return_type<SyclType>;

} // namespace sycl

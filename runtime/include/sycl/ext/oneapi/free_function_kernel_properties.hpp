// The properties that make a function a kernel, and the traits that ask.
#pragma once

#include <sycl/ext/oneapi/properties.hpp>

#define SYCL_EXT_ONEAPI_FREE_FUNCTION_KERNELS 1

#define SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(...)                                 \
  __attribute__((annotate("lanewise:property", __VA_ARGS__)))

namespace sycl {
namespace detail {

/// The dimensions of an nd-range kernel, 0 for a single task and -1 for any
/// other function. C++ cannot ask about attributes, so the compiler replaces
/// the result in each instantiation.
template <auto *Func>
[[clang::annotate("lanewise:kernel_query")]] constexpr int
free_function_kernel_dimensions() {
  return -1;
}

} // namespace detail

namespace ext::oneapi::experimental {

template <typename Property>
struct has_compile_time_kernel_effect : std::false_type {};

template <typename Property>
inline constexpr bool has_compile_time_kernel_effect_v =
    has_compile_time_kernel_effect<Property>::value;

struct nd_range_kernel_key : sycl::detail::compile_time_property_key {
  template <int Dims>
  using value_t =
      property_value<nd_range_kernel_key, std::integral_constant<int, Dims>>;
};

template <int Dims>
struct property_value<nd_range_kernel_key, std::integral_constant<int, Dims>> {
  static_assert(Dims >= 1 && Dims <= 3, "a kernel has 1, 2 or 3 dimensions");
  using key_t = nd_range_kernel_key;
  static constexpr int dimensions = Dims;
};

struct single_task_kernel_key : sycl::detail::compile_time_property_key {
  using value_t = property_value<single_task_kernel_key>;
};

template <int Dims>
inline constexpr nd_range_kernel_key::value_t<Dims> nd_range_kernel{};
inline constexpr single_task_kernel_key::value_t single_task_kernel{};

template <auto *Func, int Dims>
struct is_nd_range_kernel
    : std::bool_constant<(
          Dims > 0 &&
          sycl::detail::free_function_kernel_dimensions<Func>() == Dims)> {};

template <auto *Func>
struct is_single_task_kernel
    : std::bool_constant<
          sycl::detail::free_function_kernel_dimensions<Func>() == 0> {};

template <auto *Func>
struct is_kernel
    : std::bool_constant<(
          sycl::detail::free_function_kernel_dimensions<Func>() >= 0)> {};

template <auto *Func, int Dims>
inline constexpr bool is_nd_range_kernel_v =
    is_nd_range_kernel<Func, Dims>::value;
template <auto *Func>
inline constexpr bool is_single_task_kernel_v =
    is_single_task_kernel<Func>::value;
template <auto *Func>
inline constexpr bool is_kernel_v = is_kernel<Func>::value;

template <auto *Func> struct kernel_function_s {};
template <auto *Func>
inline constexpr kernel_function_s<Func> kernel_function{};

} // namespace ext::oneapi::experimental
} // namespace sycl

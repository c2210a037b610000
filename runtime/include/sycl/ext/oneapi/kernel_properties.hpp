// sycl_ext_oneapi_kernel_properties and sycl_ext_oneapi_named_sub_group_sizes.
//
// The compiler reads a property from its type: the name of the key, then the
// value of each parameter.
#pragma once

#include <sycl/aspect.hpp>
#include <sycl/ext/oneapi/free_function_kernel_properties.hpp>
#include <sycl/ext/oneapi/properties.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

#define SYCL_EXT_ONEAPI_KERNEL_PROPERTIES 1
#define SYCL_EXT_ONEAPI_NAMED_SUB_GROUP_SIZES 1

namespace sycl {
namespace detail {

template <typename Key, std::size_t... Dims> struct work_group_extents {
  static_assert(sizeof...(Dims) >= 1 && sizeof...(Dims) <= 3,
                "a work-group has 1, 2 or 3 dimensions");
  using key_t = Key;

  constexpr std::size_t operator[](int dim) const {
    constexpr std::size_t extents[] = {Dims...};
    return extents[dim];
  }
};

} // namespace detail

namespace ext::oneapi::experimental {

struct properties_tag {};

struct work_group_size_key : sycl::detail::compile_time_property_key {
  template <std::size_t... Dims>
  using value_t = property_value<work_group_size_key,
                                 std::integral_constant<std::size_t, Dims>...>;
};

struct work_group_size_hint_key : sycl::detail::compile_time_property_key {
  template <std::size_t... Dims>
  using value_t = property_value<work_group_size_hint_key,
                                 std::integral_constant<std::size_t, Dims>...>;
};

struct sub_group_size_key : sycl::detail::compile_time_property_key {
  template <std::uint32_t Size>
  using value_t = property_value<sub_group_size_key,
                                 std::integral_constant<std::uint32_t, Size>>;
};

struct device_has_key : sycl::detail::compile_time_property_key {
  template <aspect... Aspects>
  using value_t = property_value<device_has_key,
                                 std::integral_constant<aspect, Aspects>...>;
};

template <std::size_t... Dims>
struct property_value<work_group_size_key,
                      std::integral_constant<std::size_t, Dims>...>
    : sycl::detail::work_group_extents<work_group_size_key, Dims...> {};

template <std::size_t... Dims>
struct property_value<work_group_size_hint_key,
                      std::integral_constant<std::size_t, Dims>...>
    : sycl::detail::work_group_extents<work_group_size_hint_key, Dims...> {};

template <aspect... Aspects>
struct property_value<device_has_key,
                      std::integral_constant<aspect, Aspects>...> {
  using key_t = device_has_key;
  static constexpr std::array<aspect, sizeof...(Aspects)> value{Aspects...};
};

/// Sizes that become a number when the kernel is compiled for a device.
struct named_sub_group_size {
  /// The device's `info::device::primary_sub_group_size`.
  static constexpr std::uint32_t primary = UINT32_MAX;
  /// Any size that the device supports, chosen for each kernel.
  static constexpr std::uint32_t automatic = UINT32_MAX - 1;
};

template <std::size_t... Dims>
inline constexpr work_group_size_key::value_t<Dims...> work_group_size{};
template <std::size_t... Dims>
inline constexpr work_group_size_hint_key::value_t<Dims...>
    work_group_size_hint{};
template <std::uint32_t Size>
inline constexpr sub_group_size_key::value_t<Size> sub_group_size{};
template <aspect... Aspects>
inline constexpr device_has_key::value_t<Aspects...> device_has{};

inline constexpr sub_group_size_key::value_t<named_sub_group_size::primary>
    sub_group_size_primary{};
inline constexpr sub_group_size_key::value_t<named_sub_group_size::automatic>
    sub_group_size_automatic{};

template <typename Key, typename... Parameters>
struct has_compile_time_kernel_effect<property_value<Key, Parameters...>>
    : std::bool_constant<sycl::detail::is_one_of_types<
          Key, work_group_size_key, work_group_size_hint_key,
          sub_group_size_key, device_has_key>> {};

} // namespace ext::oneapi::experimental
} // namespace sycl

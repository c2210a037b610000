#pragma once

#include <array>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

#define SYCL_DEVICE_COPYABLE 1

namespace sycl {

template <class T> struct is_device_copyable : std::is_trivially_copyable<T> {};
template <class T>
inline constexpr bool is_device_copyable_v = is_device_copyable<T>::value;

namespace detail {
template <class... Ts>
using all_device_copyable =
    std::bool_constant<(is_device_copyable_v<Ts> && ...)>;
} // namespace detail

template <class T>
struct is_device_copyable<const T> : is_device_copyable<T> {};
template <class T, std::size_t N>
struct is_device_copyable<std::array<T, N>>
    : std::bool_constant<N == 0 || is_device_copyable_v<T>> {};
template <class T>
struct is_device_copyable<std::optional<T>> : detail::all_device_copyable<T> {};
template <class T1, class T2>
struct is_device_copyable<std::pair<T1, T2>>
    : detail::all_device_copyable<T1, T2> {};
template <class... Ts>
struct is_device_copyable<std::tuple<Ts...>>
    : detail::all_device_copyable<Ts...> {};
template <class... Ts>
struct is_device_copyable<std::variant<Ts...>>
    : detail::all_device_copyable<Ts...> {};

} // namespace sycl

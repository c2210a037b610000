// Converts one number under a rounding mode.
#pragma once

#include <sycl/half.hpp>

namespace sycl {

enum class rounding_mode { automatic, rte, rtz, rtp, rtn };

namespace detail {

/// The built-in type in which `T` is computed.
template <typename T>
using promoted_t = std::conditional_t<is_narrow_float_v<T>, float, T>;

/// -1, 0 or 1 as `rounded` is below, at or above `exact`.
template <typename Float, typename T>
int rounding_direction(Float rounded, T exact) {
  if constexpr (std::is_integral_v<T>) {
    // The lowest integer and the one past the highest are exact as floats.
    using limits = std::numeric_limits<T>;
    constexpr T half_past_highest = limits::max() / 2 + 1;
    if (rounded >= static_cast<Float>(half_past_highest) * 2)
      return 1;
    if (rounded < static_cast<Float>(limits::lowest()))
      return -1;
    return (static_cast<T>(rounded) > exact) -
           (static_cast<T>(rounded) < exact);
  } else {
    return (rounded > exact) - (rounded < exact);
  }
}

template <typename To, rounding_mode Mode, typename From>
To convert(From from) {
  const promoted_t<From> x = from;
  if constexpr (is_float_v<From> && std::is_integral_v<To>) {
    // `automatic` goes by the type that is converted.
    if constexpr (Mode == rounding_mode::rte ||
                  Mode == rounding_mode::automatic)
      return static_cast<To>(__builtin_elementwise_rint(x));
    else if constexpr (Mode == rounding_mode::rtp)
      return static_cast<To>(__builtin_elementwise_ceil(x));
    else if constexpr (Mode == rounding_mode::rtn)
      return static_cast<To>(__builtin_elementwise_floor(x));
    else
      return static_cast<To>(x);
  } else if constexpr (is_float_v<To> && is_number_v<From> &&
                       Mode != rounding_mode::automatic &&
                       Mode != rounding_mode::rte) {
    const To nearest = static_cast<To>(x);
    const int direction =
        detail::rounding_direction<promoted_t<To>>(nearest, x);
    const bool upward = Mode == rounding_mode::rtp ||
                        (Mode == rounding_mode::rtz && x < promoted_t<From>());
    return direction == (upward ? -1 : 1)
               ? detail::adjacent_float(nearest, upward)
               : nearest;
  } else if constexpr (std::is_enum_v<From>) {
    return static_cast<To>(static_cast<std::underlying_type_t<From>>(x));
  } else {
    return static_cast<To>(x);
  }
}

} // namespace detail
} // namespace sycl

// The integer functions.
#pragma once

#include <sycl/builtins/generic.hpp>

namespace sycl {
namespace detail::math {

__extension__ using int128 = __int128;
__extension__ using uint128 = unsigned __int128;

/// The integer type of twice the size and the same signedness.
template <typename T>
using widened = std::conditional_t<
    std::is_signed_v<T>,
    std::conditional_t<sizeof(T) == 8, int128, signed_of_size<2 * sizeof(T)>>,
    std::conditional_t<sizeof(T) == 8, uint128,
                       unsigned_of_size<2 * sizeof(T)>>>;

template <typename T> inline constexpr int bits_in = 8 * sizeof(T);

template <typename T> auto as_unsigned(T x) {
  return static_cast<std::make_unsigned_t<T>>(x);
}

template <typename T> T mul_hi(T x, T y) {
  return static_cast<T>(static_cast<widened<T>>(x) * y >> bits_in<T>);
}

template <typename T> T mad_sat(T x, T y, T z) {
  using limits = std::numeric_limits<T>;
  const widened<T> exact = static_cast<widened<T>>(x) * y + z;
  return exact > limits::max()   ? limits::max()
         : exact < limits::min() ? limits::min()
                                 : static_cast<T>(exact);
}

template <typename T> auto rotate(T x, T count) {
  constexpr unsigned mask = bits_in<T> - 1;
  const auto left = static_cast<unsigned>(count);
  return as_unsigned(x) << (left & mask) | as_unsigned(x) >> (-left & mask);
}

template <typename T> auto magnitude(T x) {
  if constexpr (std::is_floating_point_v<T>)
    return __builtin_elementwise_abs(x);
  else
    return x < 0 ? -as_unsigned(x) : +as_unsigned(x);
}

} // namespace detail::math

// Existing code calls `abs` with floating-point numbers too.
LANEWISE_BUILTIN_1(number, abs, detail::math::magnitude(x))
LANEWISE_BUILTIN_2(integer, abs_diff,
                   detail::math::as_unsigned(x < y ? y : x) -
                       detail::math::as_unsigned(x < y ? x : y))
LANEWISE_BUILTIN_2(integer, add_sat, __builtin_elementwise_add_sat(x, y))
LANEWISE_BUILTIN_2(integer, sub_sat, __builtin_elementwise_sub_sat(x, y))
LANEWISE_BUILTIN_2(integer, hadd, (x >> 1) + (y >> 1) + (x & y & 1))
LANEWISE_BUILTIN_2(integer, rhadd, (x >> 1) + (y >> 1) + ((x | y) & 1))
LANEWISE_BUILTIN_1(integer, clz,
                   __builtin_clzg(detail::math::as_unsigned(x),
                                  detail::math::bits_in<T>))
LANEWISE_BUILTIN_1(integer, ctz,
                   __builtin_ctzg(detail::math::as_unsigned(x),
                                  detail::math::bits_in<T>))
LANEWISE_BUILTIN_1(integer, popcount,
                   __builtin_popcountg(detail::math::as_unsigned(x)))
LANEWISE_BUILTIN_2(integer, rotate, detail::math::rotate(x, y))
LANEWISE_BUILTIN_2(integer, mul_hi, detail::math::mul_hi(x, y))
LANEWISE_BUILTIN_3(integer, mad_hi,
                   detail::math::as_unsigned(detail::math::mul_hi(x, y)) + z)
LANEWISE_BUILTIN_3(integer, mad_sat, detail::math::mad_sat(x, y, z))
LANEWISE_BUILTIN_2(integer, mul24, detail::math::as_unsigned(x) * y)
LANEWISE_BUILTIN_3(integer, mad24, detail::math::as_unsigned(x) * y + z)

template <
    typename High, typename Low,
    typename T = detail::element_t<detail::integer_result<High>>,
    detail::require<
        sizeof(T) <= 4 &&
        std::is_same_v<detail::plain_t<Low>,
                       detail::rebind_t<High, std::make_unsigned_t<T>>>> = 0>
auto upsample(High highs, Low lows) {
  return detail::map_elements<detail::rebind_t<High, detail::math::widened<T>>>(
      [](std::uint64_t high, std::uint64_t low) {
        return high << detail::math::bits_in<T> | low;
      },
      highs, lows);
}

} // namespace sycl

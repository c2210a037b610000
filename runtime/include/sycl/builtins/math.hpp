// The math functions, with their native and half-precision forms.
#pragma once

#include <sycl/builtins/generic.hpp>
#include <sycl/builtins/scalar_math.hpp>

namespace sycl {

#define LANEWISE_SCALAR_1(NAME)                                                \
  LANEWISE_BUILTIN_1(float, NAME, detail::math::NAME(x))
#define LANEWISE_SCALAR_2(NAME)                                                \
  LANEWISE_BUILTIN_2(float, NAME, detail::math::NAME(x, y))
#define LANEWISE_SCALAR_3(NAME)                                                \
  LANEWISE_BUILTIN_3(float, NAME, detail::math::NAME(x, y, z))

#define LANEWISE_MATH(NAME, OPERANDS, ...) LANEWISE_SCALAR_##OPERANDS(NAME)
#define LANEWISE_EXACT_MATH(NAME, OPERANDS) LANEWISE_SCALAR_##OPERANDS(NAME)
#include <lanewise/math_functions.def>

LANEWISE_SCALAR_1(logb)
LANEWISE_SCALAR_1(sinpi)
LANEWISE_SCALAR_1(cospi)
LANEWISE_SCALAR_1(tanpi)
LANEWISE_SCALAR_2(powr)

#undef LANEWISE_SCALAR_1
#undef LANEWISE_SCALAR_2
#undef LANEWISE_SCALAR_3

LANEWISE_BUILTIN_1(float, acospi, sycl::acos(x) / detail::math::pi<T>)
LANEWISE_BUILTIN_1(float, asinpi, sycl::asin(x) / detail::math::pi<T>)
LANEWISE_BUILTIN_1(float, atanpi, sycl::atan(x) / detail::math::pi<T>)
LANEWISE_BUILTIN_2(float, atan2pi, sycl::atan2(x, y) / detail::math::pi<T>)
LANEWISE_BUILTIN_1(float, rsqrt, 1 / sycl::sqrt(x))
LANEWISE_BUILTIN_3(float, mad, (x * y) + z)
LANEWISE_BUILTIN_2(float, maxmag,
                   sycl::fabs(x) > sycl::fabs(y)   ? x
                   : sycl::fabs(y) > sycl::fabs(x) ? y
                                                   : sycl::fmax(x, y))
LANEWISE_BUILTIN_2(float, minmag,
                   sycl::fabs(x) < sycl::fabs(y)   ? x
                   : sycl::fabs(y) < sycl::fabs(x) ? y
                                                   : sycl::fmin(x, y))

// The neighbours of a 16-bit number are not those of its float.
template <typename X, typename Y, typename R = detail::float_result<X, Y>,
          detail::require<detail::is_narrow_float_v<detail::element_t<R>>> = 0>
R nextafter(X xs, Y ys) {
  using T = detail::element_t<R>;
  return detail::map_elements<R>(
      [](T x, T y) { return detail::math::next_toward(x, y); }, xs, ys);
}

#define LANEWISE_WITH_INTEGER(NAME)                                            \
  template <typename X, typename K, typename R = detail::float_result<X>,      \
            detail::require<detail::accepts_v<detail::rebind_t<R, int>, K> ||  \
                            std::is_convertible_v<K, int>> = 0>                \
  R NAME(X xs, K ks) {                                                         \
    using T = detail::computed_t<R>;                                           \
    return detail::map_elements<R>(                                            \
        [](T x, int k) { return detail::math::NAME(x, k); }, xs, ks);          \
  }
LANEWISE_WITH_INTEGER(ldexp)
LANEWISE_WITH_INTEGER(pown)
LANEWISE_WITH_INTEGER(rootn)
#undef LANEWISE_WITH_INTEGER

template <typename X, typename R = detail::float_result<X>>
detail::rebind_t<R, int> ilogb(X xs) {
  return detail::map_elements<detail::rebind_t<R, int>>(
      [](detail::computed_t<R> x) { return detail::math::ilogb(x); }, xs);
}

namespace detail {
std::uint16_t as_nan_code(std::uint16_t);
std::uint32_t as_nan_code(std::uint32_t);
std::uint64_t as_nan_code(std::uint64_t);
} // namespace detail

template <typename Code, typename Bits = detail::element_t<Code>,
          detail::require<std::is_unsigned_v<Bits> && sizeof(Bits) >= 2> = 0>
auto nan(Code codes) {
  using T =
      std::conditional_t<sizeof(Bits) == 2, half,
                         std::conditional_t<sizeof(Bits) == 4, float, double>>;
  return detail::map_elements<detail::rebind_t<Code, T>>(
      [](Bits code) {
        constexpr auto quiet = bit_cast<Bits>(detail::math::not_a_number<T>);
        return bit_cast<T>(static_cast<Bits>(quiet | (code & Bits(-1) >> 1)));
      },
      codes);
}
template <
    typename Proxy,
    typename Bits = decltype(detail::as_nan_code(std::declval<Proxy>())),
    detail::require<std::is_class_v<Proxy> && detail::size_v<Proxy> == 0> = 0>
auto nan(const Proxy &code) {
  return sycl::nan(static_cast<Bits>(code));
}

namespace detail {

/// Maps a function whose last parameter receives a second result, of type
/// `Second`, and stores those through a pointer or multi_ptr.
template <typename R, typename Second, typename Pointer, typename Function,
          typename... Args>
R map_with_second(Pointer pointer, Function function, const Args &...args) {
  rebind_t<R, Second> seconds{};
  const R result = detail::map_elements<R>(
      [&](Second &second, const auto &...x) {
        promoted_t<Second> computed{};
        const auto first = function(x..., computed);
        second = computed;
        return first;
      },
      seconds, args...);
  *pointer = seconds;
  return result;
}

} // namespace detail

// SYCL lists the pointer's type first for scalars, and last for arrays.
#define LANEWISE_BOTH_ORDERS(TYPES, ...)                                       \
  template <typename Pointer, TYPES,                                           \
            detail::require<detail::size_v<X> == 0> = 0>                       \
  __VA_ARGS__ template <TYPES, typename Pointer,                               \
                        detail::require<detail::size_v<X> != 0> = 0>           \
  __VA_ARGS__
#define LANEWISE_WITH_POINTER(NAME, SECOND, ...)                               \
  LANEWISE_BOTH_ORDERS(                                                        \
      typename X, detail::float_result<X> NAME(X xs, Pointer pointer) {        \
        using R = detail::float_result<X>;                                     \
        return detail::map_with_second<R, SECOND>(                             \
            pointer,                                                           \
            [](detail::computed_t<R> x, auto &second) { return __VA_ARGS__; }, \
            xs);                                                               \
      })
LANEWISE_WITH_POINTER(fract, detail::element_t<R>,
                      detail::math::fract<detail::element_t<R>>(x, second))
LANEWISE_WITH_POINTER(modf, detail::element_t<R>, detail::math::modf(x, second))
LANEWISE_WITH_POINTER(sincos, detail::element_t<R>,
                      (second = sycl::cos(x), sycl::sin(x)))
LANEWISE_WITH_POINTER(frexp, int, detail::math::frexp(x, second))
LANEWISE_WITH_POINTER(lgamma_r, int, detail::math::lgamma_r(x, second))
#define LANEWISE_TWO_TYPES typename X, typename Y
LANEWISE_BOTH_ORDERS(
    LANEWISE_TWO_TYPES,
    detail::float_result<X, Y> remquo(X xs, Y ys, Pointer quotient) {
      using R = detail::float_result<X, Y>;
      using T = detail::computed_t<R>;
      return detail::map_with_second<R, int>(
          quotient,
          [](T x, T y, int &bits) { return detail::math::remquo(x, y, bits); },
          xs, ys);
    })
#undef LANEWISE_TWO_TYPES
#undef LANEWISE_WITH_POINTER
#undef LANEWISE_BOTH_ORDERS

// These may be less accurate than the functions above, and are not.
namespace native {
using sycl::cos, sycl::sin, sycl::tan, sycl::exp, sycl::exp2, sycl::exp10,
    sycl::log, sycl::log2, sycl::log10, sycl::powr, sycl::sqrt, sycl::rsqrt;
LANEWISE_BUILTIN_2(float, divide, x / y)
LANEWISE_BUILTIN_1(float, recip, 1 / x)
} // namespace native

namespace half_precision {
using namespace native;
} // namespace half_precision

} // namespace sycl

// The common and geometric functions.
#pragma once

#include <sycl/builtins/math.hpp>

namespace sycl {

LANEWISE_BUILTIN_2(number, max, x < y ? y : x)
LANEWISE_BUILTIN_2(number, min, y < x ? y : x)
// In this order a NaN gives the lower bound, as fmin(fmax(x, y), z) does.
LANEWISE_BUILTIN_3(number, clamp, sycl::min(sycl::max(y, x), z))

LANEWISE_BUILTIN_1(float, degrees, T(180 / detail::math::pi<long double>) * x)
LANEWISE_BUILTIN_1(float, radians, T(detail::math::pi<long double> / 180) * x)
LANEWISE_BUILTIN_3(float, mix, x + (y - x) * z)
LANEWISE_BUILTIN_2(float, step, y < x ? T(0) : T(1))

namespace detail {
/// SYCL defines it by this formula, so a half is rounded after each operation.
template <typename T> T smooth_step(T edge0, T edge1, T x) {
  const T t = sycl::clamp(T((x - edge0) / (edge1 - edge0)), T(0), T(1));
  return t * t * (T(3) - T(2) * t);
}
} // namespace detail
LANEWISE_BUILTIN_3(float, smoothstep,
                   detail::smooth_step<detail::element_t<R>>(x, y, z))

// With scalar edges, SYCL's only template parameter is the array's type.
template <typename X, detail::require<detail::size_v<X> != 0> = 0>
detail::float_result<X> step(detail::element_t<X> edge, X x) {
  return sycl::step<detail::element_t<X>, X>(edge, x);
}
template <typename X, detail::require<detail::size_v<X> != 0> = 0>
detail::float_result<X> smoothstep(detail::element_t<X> edge0,
                                   detail::element_t<X> edge1, X x) {
  return sycl::smoothstep<detail::element_t<X>, detail::element_t<X>, X>(
      edge0, edge1, x);
}

LANEWISE_BUILTIN_1(float, sign,
                   x > 0    ? T(1)
                   : x < 0  ? T(-1)
                   : x == 0 ? x
                            : T(0))

namespace detail {

template <typename... Args>
using point_result =
    std::enable_if_t<size_v<float_result<Args...>> <= 4, float_result<Args...>>;

/// `dot` in the type of computation, where half does not overflow.
template <typename Point>
computed_t<Point> sum_of_products(const Point &p, const Point &q) {
  using T = computed_t<Point>;
  T sum = T(detail::element_at(p, 0)) * T(detail::element_at(q, 0));
#pragma unroll 4
  for (int i = 1; i < size_v<Point>; ++i)
    sum += T(detail::element_at(p, i)) * T(detail::element_at(q, i));
  return sum;
}

template <typename Point, typename T>
auto scale_point(const Point &p, T factor) {
  return detail::map_elements<rebind_t<Point, T>>(
      [factor](T x) { return x * factor; }, p);
}

/// A power of two that brings a point with this squared length to where its
/// square neither overflows nor loses bits.
template <typename T> T safe_scale(T squared_length) {
  using limits = std::numeric_limits<T>;
  constexpr bool is_single = sizeof(T) == sizeof(float);
  if (squared_length > limits::max())
    return T(is_single ? 0x1p-66 : 0x1p-514);
  if (squared_length < limits::min() / limits::epsilon())
    return T(is_single ? 0x1p86 : 0x1p563);
  return 1;
}

} // namespace detail

template <typename P, typename Q, typename R = detail::point_result<P, Q>>
detail::element_t<R> dot(P p, Q q) {
  return detail::sum_of_products<R>(p, q);
}

template <typename P, typename Q, typename R = detail::point_result<P, Q>,
          detail::require<detail::size_v<R> >= 3> = 0>
R cross(P p, Q q) {
  R result(detail::element_t<R>(0));
  result[0] = p[1] * q[2] - p[2] * q[1];
  result[1] = p[2] * q[0] - p[0] * q[2];
  result[2] = p[0] * q[1] - p[1] * q[0];
  return result;
}

template <typename P, typename R = detail::point_result<P>>
detail::element_t<R> fast_length(P p) {
  return sycl::sqrt(detail::sum_of_products<R>(p, p));
}

template <typename P, typename R = detail::point_result<P>>
detail::element_t<R> length(P p) {
  const auto squared = detail::sum_of_products<R>(p, p);
  const auto scale = detail::safe_scale(squared);
  if (scale == 1)
    return sycl::sqrt(squared);
  return sycl::fast_length(detail::scale_point<R>(p, scale)) / scale;
}

template <typename P, typename R = detail::point_result<P>>
R fast_normalize(P p) {
  using T = detail::computed_t<R>;
  const T squared = detail::sum_of_products<R>(p, p);
  const T factor = squared == 0 ? T(1) : sycl::rsqrt(squared);
  return detail::map_elements<R>([factor](T x) { return x * factor; }, p);
}

template <typename P, typename R = detail::point_result<P>> R normalize(P p) {
  using T = detail::computed_t<R>;
  const T scale = detail::safe_scale(detail::sum_of_products<R>(p, p));
  if (scale == 1)
    return sycl::fast_normalize(p);
  auto scaled = detail::scale_point<R>(p, scale);
  // Beside infinite coordinates, the finite ones count as zero.
  if (detail::math::is_infinite(detail::sum_of_products(scaled, scaled)))
    scaled = detail::map_elements<decltype(scaled)>(
        [](T x) { return sycl::copysign(T(detail::math::is_infinite(x)), x); },
        scaled);
  return detail::map_elements<R>([](T x) { return x; },
                                 sycl::fast_normalize(scaled));
}

template <typename P, typename Q, typename R = detail::point_result<P, Q>>
detail::element_t<R> distance(P p, Q q) {
  return sycl::length(p - q);
}

template <typename P, typename Q, typename R = detail::point_result<P, Q>>
detail::element_t<R> fast_distance(P p, Q q) {
  return sycl::fast_length(p - q);
}

} // namespace sycl

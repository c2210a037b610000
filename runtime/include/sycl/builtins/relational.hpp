// The relational functions.
#pragma once

#include <sycl/builtins/generic.hpp>
#include <sycl/builtins/scalar_math.hpp>

namespace sycl {

#define LANEWISE_CLASSIFY(NAME, SCALAR)                                        \
  template <typename X, typename R = detail::float_result<X>>                  \
  detail::mask_t<R> NAME(X xs) {                                               \
    return detail::test_elements<R>(                                           \
        [](detail::element_t<R> x) { return detail::math::SCALAR(x); }, xs);   \
  }
LANEWISE_CLASSIFY(isfinite, is_finite)
LANEWISE_CLASSIFY(isinf, is_infinite)
LANEWISE_CLASSIFY(isnan, is_nan)
LANEWISE_CLASSIFY(isnormal, is_normal)
LANEWISE_CLASSIFY(signbit, sign_bit)
#undef LANEWISE_CLASSIFY

#define LANEWISE_COMPARE(NAME, ...)                                            \
  template <typename X, typename Y, typename R = detail::float_result<X, Y>>   \
  detail::mask_t<R> NAME(X xs, Y ys) {                                         \
    using T = detail::computed_t<R>;                                           \
    return detail::test_elements<R>([](T x, T y) { return __VA_ARGS__; }, xs,  \
                                    ys);                                       \
  }
LANEWISE_COMPARE(isequal, x == y)
LANEWISE_COMPARE(isnotequal, x != y)
LANEWISE_COMPARE(isgreater, x > y)
LANEWISE_COMPARE(isgreaterequal, x >= y)
LANEWISE_COMPARE(isless, x < y)
LANEWISE_COMPARE(islessequal, x <= y)
LANEWISE_COMPARE(islessgreater, x<y || x> y)
LANEWISE_COMPARE(isordered, !sycl::isnan(x) && !sycl::isnan(y))
LANEWISE_COMPARE(isunordered, sycl::isnan(x) || sycl::isnan(y))
#undef LANEWISE_COMPARE

namespace detail {

/// An integer counts as true if its highest bit is set.
template <typename T> bool is_set(T x) {
  if constexpr (std::is_same_v<T, bool>)
    return x;
  else
    return math::sign_bit(x);
}

template <typename X> int count_set(const X &xs) {
  int count = detail::is_set(detail::element_at(xs, 0));
#pragma unroll 16
  for (int i = 1; i < size_v<X>; ++i)
    count += detail::is_set(detail::element_at(xs, i));
  return count;
}

template <typename X>
using vote_result =
    std::conditional_t<shape<integer_result<X>>::is_vec, int, bool>;

} // namespace detail

template <typename X> detail::vote_result<X> any(X xs) {
  return detail::count_set(xs) != 0;
}

template <typename X> detail::vote_result<X> all(X xs) {
  return detail::count_set(xs) == (detail::size_v<X> ? detail::size_v<X> : 1);
}

template <typename A, typename B, typename C,
          typename R = detail::number_result<A, B, C>>
R bitselect(A as, B bs, C masks) {
  using T = detail::element_t<R>;
  using bits = detail::unsigned_of_size<sizeof(T)>;
  return detail::map_elements<R>(
      [](T a, T b, T c) {
        const auto mask = bit_cast<bits>(c);
        return bit_cast<T>(static_cast<bits>((bit_cast<bits>(a) & ~mask) |
                                             (bit_cast<bits>(b) & mask)));
      },
      as, bs, masks);
}

template <typename A, typename B, typename C,
          typename R = detail::number_result<A, B>,
          detail::require<detail::size_v<C> == detail::size_v<R>> = 0>
R select(A as, B bs, C conditions) {
  using T = detail::element_t<R>;
  return detail::map_elements<R>(
      [](T a, T b, detail::element_t<C> condition) {
        if constexpr (detail::shape<C>::is_vec)
          return detail::is_set(condition) ? b : a;
        else
          return condition ? b : a;
      },
      as, bs, conditions);
}

} // namespace sycl

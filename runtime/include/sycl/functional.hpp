// The function objects of group algorithms and reductions, and their
// identities.
#pragma once

#include <sycl/detail/elementwise.hpp>

#include <functional>
#include <limits>

namespace sycl {
namespace detail {

enum class operation {
  unknown,
  plus,
  multiplies,
  bit_and,
  bit_or,
  bit_xor,
  logical_and,
  logical_or,
  minimum,
  maximum
};

/// What `Function` does to operands of type `T`.
template <typename Function, typename T>
inline constexpr operation operation_v = operation::unknown;

template <typename Declared, typename T>
constexpr operation if_applies(operation kind) {
  return std::is_void_v<Declared> ||
                 std::is_same_v<std::remove_cv_t<Declared>, std::remove_cv_t<T>>
             ? kind
             : operation::unknown;
}

/// `x < y ? a : b`, for each element of an array.
template <typename X, typename Y, typename A, typename B>
constexpr auto if_less(const X &x, const Y &y, const A &a, const B &b) {
  if constexpr (size_v<X> == 0)
    return x < y ? a : b;
  else
    return detail::map_elements<plain_t<X>>(
        [](const auto &...args) { return detail::if_less(args...); }, x, y, a,
        b);
}

} // namespace detail

#define LANEWISE_RECOGNIZE(SPACE, NAME)                                        \
  template <typename Declared, typename T>                                     \
  inline constexpr detail::operation                                           \
      detail::operation_v<SPACE::NAME<Declared>, T> =                          \
          detail::if_applies<Declared, T>(detail::operation::NAME);

#define LANEWISE_FUNCTION_OBJECT(NAME, ...)                                    \
  template <typename T = void> struct NAME {                                   \
    constexpr T operator()(const T &x, const T &y) const {                     \
      return static_cast<T>(__VA_ARGS__);                                      \
    }                                                                          \
  };                                                                           \
  template <> struct NAME<void> {                                              \
    using is_transparent = void;                                               \
    template <typename T, typename U>                                          \
    constexpr auto operator()(T &&x, U &&y) const {                            \
      return __VA_ARGS__;                                                      \
    }                                                                          \
  };                                                                           \
  LANEWISE_RECOGNIZE(sycl, NAME)                                               \
  namespace ext::oneapi {                                                      \
  using sycl::NAME;                                                            \
  }

#define LANEWISE_STANDARD_FUNCTION_OBJECT(NAME, OP)                            \
  LANEWISE_FUNCTION_OBJECT(NAME, x OP y)                                       \
  LANEWISE_RECOGNIZE(std, NAME)

LANEWISE_STANDARD_FUNCTION_OBJECT(plus, +)
LANEWISE_STANDARD_FUNCTION_OBJECT(multiplies, *)
LANEWISE_STANDARD_FUNCTION_OBJECT(bit_and, &)
LANEWISE_STANDARD_FUNCTION_OBJECT(bit_or, |)
LANEWISE_STANDARD_FUNCTION_OBJECT(bit_xor, ^)
LANEWISE_STANDARD_FUNCTION_OBJECT(logical_and, &&)
LANEWISE_STANDARD_FUNCTION_OBJECT(logical_or, ||)
LANEWISE_FUNCTION_OBJECT(minimum, sycl::detail::if_less(y, x, y, x))
LANEWISE_FUNCTION_OBJECT(maximum, sycl::detail::if_less(x, y, y, x))

#undef LANEWISE_STANDARD_FUNCTION_OBJECT
#undef LANEWISE_FUNCTION_OBJECT
#undef LANEWISE_RECOGNIZE

namespace detail {

// Recognised by its members, because <complex> is slow to parse.
template <typename T, typename = void>
inline constexpr bool is_complex_v = false;
template <typename T>
inline constexpr bool is_complex_v<
    T,
    std::void_t<typename T::value_type, decltype(std::declval<T>().imag())>> =
    true;

template <typename T> constexpr bool has_identity(operation kind) {
  switch (kind) {
  case operation::plus:
  case operation::multiplies:
    return is_number_v<T> || is_complex_v<T>;
  case operation::minimum:
  case operation::maximum:
    return is_number_v<T>;
  case operation::bit_and:
  case operation::bit_or:
  case operation::bit_xor:
    return std::is_integral_v<T>;
  case operation::logical_and:
  case operation::logical_or:
    return std::is_same_v<T, bool>;
  case operation::unknown:
    break;
  }
  return false;
}

template <operation Kind, typename T> constexpr T identity_of() {
  using limits = std::numeric_limits<T>;
  if constexpr (Kind == operation::multiplies || Kind == operation::logical_and)
    return T(1);
  else if constexpr (Kind == operation::bit_and)
    return T(-1);
  else if constexpr (Kind == operation::minimum)
    return limits::has_infinity ? limits::infinity() : limits::max();
  else if constexpr (Kind == operation::maximum)
    return limits::has_infinity ? T(-limits::infinity()) : limits::lowest();
  else
    return T(0);
}

template <operation Kind, typename T, bool = has_identity<element_t<T>>(Kind)>
struct identity_value {};
template <operation Kind, typename T> struct identity_value<Kind, T, true> {
  static constexpr T value = T(identity_of<Kind, element_t<T>>());
};

} // namespace detail

template <typename BinaryOperation, typename AccumulatorT>
struct has_known_identity
    : std::bool_constant<detail::has_identity<
          detail::element_t<std::remove_cv_t<AccumulatorT>>>(
          detail::operation_v<std::decay_t<BinaryOperation>, AccumulatorT>)> {};

template <typename BinaryOperation, typename AccumulatorT>
struct known_identity
    : detail::identity_value<
          detail::operation_v<std::decay_t<BinaryOperation>, AccumulatorT>,
          std::remove_cv_t<AccumulatorT>> {};

template <typename BinaryOperation, typename AccumulatorT>
inline constexpr bool has_known_identity_v =
    has_known_identity<BinaryOperation, AccumulatorT>::value;

template <typename BinaryOperation, typename AccumulatorT>
inline constexpr AccumulatorT known_identity_v =
    known_identity<BinaryOperation, AccumulatorT>::value;

} // namespace sycl

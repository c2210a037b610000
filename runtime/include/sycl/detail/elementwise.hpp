// Treats scalars, vec, swizzles and marray alike, so that each operator and
// each built-in function is one template.
#pragma once

#include <sycl/half.hpp>

namespace sycl {

template <typename DataT, int NumElements> class vec;
template <typename DataT, std::size_t NumElements> class marray;

namespace detail {

template <typename T, typename = void> struct shape {
  /// 0 for a scalar.
  static constexpr int size = 0;
  static constexpr bool is_vec = false;
  using element = T;
  template <typename U> using rebind = U;
};

template <typename T, int N> struct vec_shape {
  static constexpr int size = N;
  static constexpr bool is_vec = true;
  using element = T;
  template <typename U> using rebind = vec<U, N>;
};

template <typename T, std::size_t N> struct marray_shape {
  static constexpr int size = N;
  static constexpr bool is_vec = false;
  using element = T;
  template <typename U> using rebind = marray<U, N>;
};

// A member type, unlike a specialization, also serves derived classes.
template <typename T>
struct shape<T, std::void_t<typename T::elementwise_shape>>
    : T::elementwise_shape {};

template <typename T> inline constexpr int size_v = shape<T>::size;
template <typename T> using element_t = typename shape<T>::element;
template <typename T, typename Element>
using rebind_t = typename shape<T>::template rebind<Element>;
/// The vec of a swizzle; any other type itself.
template <typename T> using plain_t = rebind_t<T, element_t<T>>;
/// The result of comparing two `T`.
template <typename T>
using mask_t =
    rebind_t<T, std::conditional_t<shape<T>::is_vec,
                                   signed_of_size<sizeof(element_t<T>)>, bool>>;

/// A scalar stands for any number of copies of itself.
template <typename T> constexpr decltype(auto) element_at(T &x, int index) {
  if constexpr (size_v<std::remove_const_t<T>> == 0)
    return (x);
  else
    return x[size_v<std::remove_const_t<T>> == 1 ? 0 : index];
}

template <typename Result, typename Function, typename... Args>
constexpr Result map_elements(Function function, Args &&...args) {
  if constexpr (size_v<Result> == 0) {
    return static_cast<Result>(function(args...));
  } else {
    Result result{};
#pragma unroll 16
    for (int i = 0; i < size_v<Result>; ++i)
      result[i] = static_cast<element_t<Result>>(
          function(detail::element_at(args, i)...));
    return result;
  }
}

/// In a vec, true has all bits set.
template <typename T, typename Predicate, typename... Args>
constexpr mask_t<T> test_elements(Predicate predicate, const Args &...args) {
  return detail::map_elements<mask_t<T>>(
      [&](const auto &...x) { return predicate(x...) ? -1 : 0; }, args...);
}

/// Whether `Operand` may stand beside the array type `Array` in an operator.
template <typename Array, typename Operand>
inline constexpr bool accepts_v =
    size_v<Array> != 0 &&
    (std::is_same_v<plain_t<Array>, plain_t<Operand>> ||
     (size_v<Operand> <= 1 &&
      std::is_convertible_v<const Operand &, element_t<Array>>));

template <typename Lhs, typename Rhs>
using operator_result = std::enable_if_t<
    accepts_v<Lhs, Rhs> || accepts_v<Rhs, Lhs>,
    plain_t<std::conditional_t<accepts_v<Lhs, Rhs>, Lhs, Rhs>>>;

namespace operators {

/// Deriving from this brings in the operators below.
template <typename Shape> struct elementwise {
  using elementwise_shape = Shape;
  using value_type = typename Shape::element;

  static constexpr std::size_t size() noexcept { return Shape::size; }
};

// An operator exists for an array if it does for the elements.
#define LANEWISE_BINARY(OP, RESULT, APPLY)                                     \
  template <typename Lhs, typename Rhs,                                        \
            typename R = operator_result<Lhs, Rhs>, typename T = element_t<R>, \
            typename = decltype(std::declval<T>() OP std::declval<T>())>       \
  constexpr RESULT operator OP(const Lhs &lhs, const Rhs &rhs) {               \
    return detail::APPLY<R>([](T x, T y) { return x OP y; }, lhs, rhs);        \
  }
#define LANEWISE_PREDICATE(OP) LANEWISE_BINARY(OP, mask_t<R>, test_elements)
#define LANEWISE_ARITHMETIC(OP)                                                \
  LANEWISE_BINARY(OP, R, map_elements)                                         \
  template <typename Lhs, typename Rhs,                                        \
            require<accepts_v<std::decay_t<Lhs>, Rhs>> = 0>                    \
  constexpr auto operator OP## =                                               \
      (Lhs && lhs, const Rhs &rhs)->decltype(lhs = lhs OP rhs) {               \
    return lhs = lhs OP rhs;                                                   \
  }                                                                            \
  /* For a braced list on the right. */                                        \
  template <typename Lhs, typename Plain = plain_t<std::decay_t<Lhs>>,         \
            require<size_v<Plain> != 0> = 0, typename... None>                 \
  constexpr auto operator OP## =                                               \
      (Lhs && lhs, const std::enable_if_t<sizeof...(None) == 0, Plain> &rhs)   \
          ->decltype(lhs = lhs OP rhs) {                                       \
    return lhs = lhs OP rhs;                                                   \
  }
#define LANEWISE_UNARY(OP, RESULT, APPLY)                                      \
  template <typename X, require<size_v<X> != 0> = 0,                           \
            typename T = element_t<X>,                                         \
            typename = decltype(OP std::declval<T>())>                         \
  constexpr RESULT<X> operator OP(const X &operand) {                          \
    return detail::APPLY<plain_t<X>>([](T x) { return OP x; }, operand);       \
  }
#define LANEWISE_STEP(OP, ASSIGN)                                              \
  template <typename X, require<is_steppable_v<std::decay_t<X>>> = 0>          \
  constexpr auto operator OP(X &&x)->decltype(x ASSIGN 1) {                    \
    return x ASSIGN 1;                                                         \
  }                                                                            \
  template <typename X, require<is_steppable_v<std::decay_t<X>>> = 0,          \
            typename = decltype(std::declval<X &>() ASSIGN 1)>                 \
  constexpr plain_t<std::decay_t<X>> operator OP(X &&x, int) {                 \
    const plain_t<std::decay_t<X>> old = x;                                    \
    x ASSIGN 1;                                                                \
    return old;                                                                \
  }

template <typename X>
inline constexpr bool is_steppable_v =
    size_v<X> != 0 && !std::is_same_v<element_t<X>, bool>;

LANEWISE_ARITHMETIC(+)
LANEWISE_ARITHMETIC(-)
LANEWISE_ARITHMETIC(*)
LANEWISE_ARITHMETIC(/)
LANEWISE_ARITHMETIC(%)
LANEWISE_ARITHMETIC(&)
LANEWISE_ARITHMETIC(|)
LANEWISE_ARITHMETIC(^)
LANEWISE_ARITHMETIC(<<)
LANEWISE_ARITHMETIC(>>)
LANEWISE_PREDICATE(&&)
LANEWISE_PREDICATE(||)
LANEWISE_PREDICATE(==)
LANEWISE_PREDICATE(!=)
LANEWISE_PREDICATE(<)
LANEWISE_PREDICATE(>)
LANEWISE_PREDICATE(<=)
LANEWISE_PREDICATE(>=)
LANEWISE_UNARY(+, plain_t, map_elements)
LANEWISE_UNARY(-, plain_t, map_elements)
LANEWISE_UNARY(!, mask_t, test_elements)
LANEWISE_STEP(++, +=)
LANEWISE_STEP(--, -=)

// Not LANEWISE_UNARY, because Clang warns of `~` on a bool.
template <typename X, require<size_v<X> != 0> = 0, typename T = element_t<X>,
          typename = decltype(std::declval<T>() ^ std::declval<T>())>
constexpr plain_t<X> operator~(const X &operand) {
  return detail::map_elements<plain_t<X>>(
      [](T x) { return ~static_cast<std::uint64_t>(x); }, operand);
}

#undef LANEWISE_BINARY
#undef LANEWISE_PREDICATE
#undef LANEWISE_ARITHMETIC
#undef LANEWISE_UNARY
#undef LANEWISE_STEP

} // namespace operators

/// How many elements `Part` gives to a constructor of `Array`, or a number so
/// low that no sum is right.
template <typename Array, typename Part> constexpr int part_size() {
  if constexpr (size_v<Part> > 1)
    return std::is_same_v<element_t<Part>, typename Array::element> &&
                   shape<Part>::is_vec == Array::is_vec
               ? size_v<Part>
               : -0x10000;
  else
    return std::is_convertible_v<const Part &, typename Array::element>
               ? 1
               : -0x10000;
}

template <typename Shape, typename... Parts>
inline constexpr bool are_parts_v =
    sizeof...(Parts) > 1 &&
    (part_size<Shape, Parts>() + ... + 0) == Shape::size;

template <typename T, typename Part>
constexpr void append_part(T *&next, const Part &part) {
#pragma unroll 16
  for (int i = 0; i < (size_v<Part> == 0 ? 1 : size_v<Part>); ++i)
    *next++ = static_cast<T>(detail::element_at(part, i));
}

} // namespace detail
} // namespace sycl

/// X(name, element type) for the aliases of vec and marray.
#define LANEWISE_ELEMENT_NAMES(X)                                              \
  X(char, std::int8_t)                                                         \
  X(uchar, std::uint8_t)                                                       \
  X(short, std::int16_t)                                                       \
  X(ushort, std::uint16_t)                                                     \
  X(int, std::int32_t)                                                         \
  X(uint, std::uint32_t)                                                       \
  X(long, std::int64_t)                                                        \
  X(ulong, std::uint64_t)                                                      \
  X(half, half)                                                                \
  X(float, float)                                                              \
  X(double, double)

#define LANEWISE_ARRAY_ALIASES(ARRAY, NAME, T)                                 \
  using NAME##2 = ARRAY<T, 2>;                                                 \
  using NAME##3 = ARRAY<T, 3>;                                                 \
  using NAME##4 = ARRAY<T, 4>;                                                 \
  using NAME##8 = ARRAY<T, 8>;                                                 \
  using NAME##16 = ARRAY<T, 16>;

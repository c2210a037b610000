// What id and range share: one size_t a dimension, and element-wise operators.
#pragma once

#include <sycl/detail/type_traits.hpp>

namespace sycl::detail {

template <typename T>
inline constexpr bool is_index_v =
    std::is_integral_v<T> ||
    (std::is_enum_v<T> && std::is_convertible_v<T, std::size_t>);

template <int Dimensions>
using size_if_1d =
    std::conditional_t<Dimensions == 1, std::size_t, no_conversion<>>;

// Argument-dependent lookup searches the namespace of a base class. This one
// keeps it away from the helpers in `detail`, whose names users have too.
namespace operators {

template <typename Self, int Dimensions> class index_array {
  static_assert(Dimensions >= 1 && Dimensions <= 3,
                "an index space has 1, 2 or 3 dimensions");

  /// Beside a floating-point number, an id<1> is the number it converts to.
  template <typename T>
  static constexpr bool mixes_with =
      std::conjunction_v<std::is_floating_point<T>,
                         std::is_convertible<Self, T>>;

public:
  static constexpr int dimensions = Dimensions;

  constexpr index_array() noexcept = default;
  template <int D = Dimensions, require<D == 1> = 0>
  constexpr index_array(std::size_t dim0) noexcept : m_values{dim0} {}
  template <int D = Dimensions, require<D == 2> = 0>
  constexpr index_array(std::size_t dim0, std::size_t dim1) noexcept
      : m_values{dim0, dim1} {}
  template <int D = Dimensions, require<D == 3> = 0>
  constexpr index_array(std::size_t dim0, std::size_t dim1,
                        std::size_t dim2) noexcept
      : m_values{dim0, dim1, dim2} {}

  constexpr std::size_t get(int dimension) const noexcept {
    return m_values[dimension];
  }
  constexpr std::size_t &operator[](int dimension) noexcept {
    return m_values[dimension];
  }
  constexpr std::size_t operator[](int dimension) const noexcept {
    return m_values[dimension];
  }

  friend constexpr bool operator==(const Self &lhs, const Self &rhs) noexcept {
    for (int d = 0; d < Dimensions; ++d)
      if (lhs[d] != rhs[d])
        return false;
    return true;
  }
  friend constexpr bool operator!=(const Self &lhs, const Self &rhs) noexcept {
    return !(lhs == rhs);
  }

#define LANEWISE_EQUALITY(OP)                                                  \
  template <typename T, require<is_index_v<T> && Dimensions == 1> = 0>         \
  friend constexpr bool operator OP(const Self &lhs, const T &rhs) noexcept {  \
    return lhs[0] OP static_cast<std::size_t>(rhs);                            \
  }                                                                            \
  template <typename T, require<is_index_v<T> && Dimensions == 1> = 0>         \
  friend constexpr bool operator OP(const T &lhs, const Self &rhs) noexcept {  \
    return static_cast<std::size_t>(lhs) OP rhs[0];                            \
  }
#define LANEWISE_BINARY(OP)                                                    \
  friend constexpr Self operator OP(const Self &lhs,                           \
                                    const Self &rhs) noexcept {                \
    Self result;                                                               \
    for (int d = 0; d < Dimensions; ++d)                                       \
      result[d] = lhs[d] OP rhs[d];                                            \
    return result;                                                             \
  }                                                                            \
  template <typename T, require<is_index_v<T>> = 0>                            \
  friend constexpr Self operator OP(const Self &lhs, const T &rhs) noexcept {  \
    return lhs OP filled(static_cast<std::size_t>(rhs));                       \
  }                                                                            \
  template <typename T, require<is_index_v<T>> = 0>                            \
  friend constexpr Self operator OP(const T &lhs, const Self &rhs) noexcept {  \
    return filled(static_cast<std::size_t>(lhs)) OP rhs;                       \
  }
#define LANEWISE_WITH_FLOAT(OP)                                                \
  template <typename T, require<mixes_with<T>> = 0>                            \
  friend constexpr auto operator OP(const Self &lhs, T rhs) noexcept {         \
    return static_cast<T>(lhs[0]) OP rhs;                                      \
  }                                                                            \
  template <typename T, require<mixes_with<T>> = 0>                            \
  friend constexpr auto operator OP(T lhs, const Self &rhs) noexcept {         \
    return lhs OP static_cast<T>(rhs[0]);                                      \
  }
#define LANEWISE_ARITHMETIC(OP)                                                \
  LANEWISE_BINARY(OP)                                                          \
  friend constexpr Self &operator OP## =                                       \
      (Self & lhs, const Self &rhs) noexcept {                                 \
    return lhs = lhs OP rhs;                                                   \
  }                                                                            \
  template <typename T, require<is_index_v<T>> = 0>                            \
  friend constexpr Self &operator OP## = (Self & lhs, const T &rhs) noexcept { \
    return lhs = lhs OP rhs;                                                   \
  }

  LANEWISE_EQUALITY(==)
  LANEWISE_EQUALITY(!=)
  LANEWISE_BINARY(&&)
  LANEWISE_BINARY(||)
  LANEWISE_BINARY(<)
  LANEWISE_BINARY(>)
  LANEWISE_BINARY(<=)
  LANEWISE_BINARY(>=)
  LANEWISE_ARITHMETIC(+)
  LANEWISE_ARITHMETIC(-)
  LANEWISE_ARITHMETIC(*)
  LANEWISE_ARITHMETIC(/)
  LANEWISE_ARITHMETIC(%)
  LANEWISE_ARITHMETIC(<<)
  LANEWISE_ARITHMETIC(>>)
  LANEWISE_ARITHMETIC(&)
  LANEWISE_ARITHMETIC(|)
  LANEWISE_ARITHMETIC(^)
  LANEWISE_WITH_FLOAT(+)
  LANEWISE_WITH_FLOAT(-)
  LANEWISE_WITH_FLOAT(*)
  LANEWISE_WITH_FLOAT(/)
  LANEWISE_WITH_FLOAT(<)
  LANEWISE_WITH_FLOAT(>)
  LANEWISE_WITH_FLOAT(<=)
  LANEWISE_WITH_FLOAT(>=)
  LANEWISE_WITH_FLOAT(==)
  LANEWISE_WITH_FLOAT(!=)

#undef LANEWISE_EQUALITY
#undef LANEWISE_BINARY
#undef LANEWISE_WITH_FLOAT
#undef LANEWISE_ARITHMETIC

  friend constexpr Self operator+(const Self &rhs) noexcept { return rhs; }
  friend constexpr Self operator-(const Self &rhs) noexcept { return 0 - rhs; }
  friend constexpr Self &operator++(Self &rhs) noexcept { return rhs += 1; }
  friend constexpr Self &operator--(Self &rhs) noexcept { return rhs -= 1; }
  friend constexpr Self operator++(Self &lhs, int) noexcept {
    return ++lhs - 1;
  }
  friend constexpr Self operator--(Self &lhs, int) noexcept {
    return --lhs + 1;
  }

private:
  static constexpr Self filled(std::size_t value) noexcept {
    Self result;
    for (int d = 0; d < Dimensions; ++d)
      result[d] = value;
    return result;
  }

  std::size_t m_values[Dimensions] = {};
};

} // namespace operators

using operators::index_array;

} // namespace sycl::detail

// The 16-bit floating-point types: half and ext::oneapi::bfloat16.
#pragma once

#include <sycl/bit_cast.hpp>

#include <functional>
#include <iosfwd>
#include <limits>

#define SYCL_EXT_ONEAPI_BFLOAT16 1

namespace sycl {
namespace detail {

struct binary16_format {
  static constexpr int digits = 11;
  __extension__ using storage = _Float16;

  template <typename T> static constexpr storage encode(T value) {
    return static_cast<storage>(value);
  }
  static constexpr float decode(storage value) { return value; }
};

/// The upper half of a float. Integer code rounds it on every device.
struct bfloat16_format {
  static constexpr int digits = 8;
  using storage = std::uint16_t;

  template <typename T> static constexpr storage encode(T value) {
    const auto bits = bit_cast<std::uint32_t>(static_cast<float>(value));
    const bool is_nan = (bits & 0x7fffffff) > 0x7f800000;
    const std::uint32_t nearest_even = bits + 0x7fff + (bits >> 16 & 1);
    return static_cast<storage>((is_nan ? bits | 0x400000 : nearest_even) >>
                                16);
  }
  static constexpr float decode(storage value) {
    return bit_cast<float>(std::uint32_t{value} << 16);
  }
};

namespace operators {

/// Computes in float, which is wide enough that rounding twice changes no
/// result of +, -, * or /.
template <typename Format> class narrow_float {
  /// As among the built-in types, an integer takes the other operand's type
  /// and the wider floating-point type wins.
  template <typename T>
  using common = std::enable_if_t<
      std::is_arithmetic_v<T>,
      std::conditional_t<std::is_integral_v<T>, narrow_float, T>>;

public:
  narrow_float() = default;
  constexpr narrow_float(float value) : m_value(Format::encode(value)) {}
  template <typename T, require<std::is_arithmetic_v<T>> = 0>
  constexpr narrow_float(T value) : m_value(Format::encode(value)) {}
  template <typename Other>
  constexpr narrow_float(narrow_float<Other> value)
      : narrow_float(static_cast<float>(value)) {}

  constexpr operator float() const { return Format::decode(m_value); }

  // Comparisons are the built-in ones, through the conversion to float.
#define LANEWISE_ARITHMETIC(OP)                                                \
  friend constexpr narrow_float operator OP(narrow_float lhs,                  \
                                            narrow_float rhs) {                \
    return static_cast<float>(lhs) OP static_cast<float>(rhs);                 \
  }                                                                            \
  template <typename T>                                                        \
  friend constexpr common<T> operator OP(narrow_float lhs, T rhs) {            \
    return static_cast<float>(lhs) OP rhs;                                     \
  }                                                                            \
  template <typename T>                                                        \
  friend constexpr common<T> operator OP(T lhs, narrow_float rhs) {            \
    return lhs OP static_cast<float>(rhs);                                     \
  }                                                                            \
  constexpr narrow_float &operator OP## = (narrow_float rhs) {                 \
    return *this = *this OP rhs;                                               \
  }
  LANEWISE_ARITHMETIC(+)
  LANEWISE_ARITHMETIC(-)
  LANEWISE_ARITHMETIC(*)
  LANEWISE_ARITHMETIC(/)
#undef LANEWISE_ARITHMETIC

  constexpr narrow_float operator+() const { return *this; }
  constexpr narrow_float operator-() const {
    return -static_cast<float>(*this);
  }
  constexpr narrow_float &operator++() { return *this += 1; }
  constexpr narrow_float &operator--() { return *this -= 1; }
  constexpr narrow_float operator++(int) {
    const narrow_float old = *this;
    ++*this;
    return old;
  }
  constexpr narrow_float operator--(int) {
    const narrow_float old = *this;
    --*this;
    return old;
  }

  template <typename Char, typename Traits>
  friend std::basic_istream<Char, Traits> &
  operator>>(std::basic_istream<Char, Traits> &input, narrow_float &result) {
    float value = 0;
    input >> value;
    result = value;
    return input;
  }

private:
  typename Format::storage m_value;
};

} // namespace operators

using operators::narrow_float;

template <typename T> inline constexpr bool is_narrow_float_v = false;
template <typename Format>
inline constexpr bool is_narrow_float_v<narrow_float<Format>> = true;

template <typename T>
inline constexpr bool is_float_v =
    std::is_floating_point_v<T> || is_narrow_float_v<T>;
template <typename T>
inline constexpr bool is_number_v = std::is_integral_v<T> || is_float_v<T>;

/// The neighbour of a number that is not NaN.
template <typename T> constexpr T adjacent_float(T x, bool upward) {
  using bits = unsigned_of_size<sizeof(T)>;
  constexpr T smallest = std::numeric_limits<T>::denorm_min();
  if (x == 0)
    return upward ? smallest : -smallest;
  return bit_cast<T>(
      static_cast<bits>(bit_cast<bits>(x) + ((x > 0) == upward ? 1 : -1)));
}

} // namespace detail

using half = detail::narrow_float<detail::binary16_format>;

namespace ext::oneapi {
using bfloat16 = sycl::detail::narrow_float<sycl::detail::bfloat16_format>;
} // namespace ext::oneapi

} // namespace sycl

template <typename Format>
struct std::hash<sycl::detail::narrow_float<Format>> : std::hash<float> {};

template <typename Format>
struct std::numeric_limits<sycl::detail::narrow_float<Format>>
    : std::numeric_limits<float> {
  static constexpr int digits = Format::digits;
  static constexpr int max_exponent = 1 << (15 - digits);
  static constexpr int min_exponent = 3 - max_exponent;
  static constexpr bool is_iec559 = digits == 11;
  // 0.301 is log10(2).
  static constexpr int digits10 = (digits - 1) * 301 / 1000;
  static constexpr int max_digits10 = digits * 301 / 1000 + 2;
  static constexpr int max_exponent10 = max_exponent * 301 / 1000;
  static constexpr int min_exponent10 = (min_exponent - 1) * 301 / 1000;

private:
  using type = sycl::detail::narrow_float<Format>;
  static constexpr int exponent_unit = 1 << (digits - 1);
  static constexpr int infinity_bits = 0x8000 - exponent_unit;

  static constexpr type from_bits(int bits) {
    return sycl::bit_cast<type>(static_cast<std::uint16_t>(bits));
  }

public:
  static constexpr type min() noexcept { return from_bits(exponent_unit); }
  static constexpr type max() noexcept { return from_bits(infinity_bits - 1); }
  static constexpr type lowest() noexcept { return -max(); }
  static constexpr type epsilon() noexcept { return 1.0f / exponent_unit; }
  static constexpr type round_error() noexcept { return 0.5f; }
  static constexpr type denorm_min() noexcept { return from_bits(1); }
  static constexpr type infinity() noexcept { return from_bits(infinity_bits); }
  static constexpr type quiet_NaN() noexcept {
    return from_bits(infinity_bits + exponent_unit / 2);
  }
  static constexpr type signaling_NaN() noexcept {
    return from_bits(infinity_bits + exponent_unit / 4);
  }
};

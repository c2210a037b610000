// Math on one float or double: the C library's, and what SYCL adds to it.
#pragma once

#include <sycl/half.hpp>

namespace sycl::detail::math {

#define LANEWISE_PARAMETERS_1(T) T x
#define LANEWISE_PARAMETERS_2(T) T x, T y
#define LANEWISE_PARAMETERS_3(T) T x, T y, T z
#define LANEWISE_ARGUMENTS_1 x
#define LANEWISE_ARGUMENTS_2 x, y
#define LANEWISE_ARGUMENTS_3 x, y, z
#define LANEWISE_OVERLOADS(NAME, OPERANDS)                                     \
  inline float NAME(LANEWISE_PARAMETERS_##OPERANDS(float)) {                   \
    return __builtin_##NAME##f(LANEWISE_ARGUMENTS_##OPERANDS);                 \
  }                                                                            \
  inline double NAME(LANEWISE_PARAMETERS_##OPERANDS(double)) {                 \
    return __builtin_##NAME(LANEWISE_ARGUMENTS_##OPERANDS);                    \
  }
#define LANEWISE_MATH(NAME, OPERANDS, ...) LANEWISE_OVERLOADS(NAME, OPERANDS)
#define LANEWISE_EXACT_MATH LANEWISE_OVERLOADS
#include <lanewise/math_functions.def>
LANEWISE_OVERLOADS(logb, 1)
#undef LANEWISE_OVERLOADS
#undef LANEWISE_PARAMETERS_1
#undef LANEWISE_PARAMETERS_2
#undef LANEWISE_PARAMETERS_3
#undef LANEWISE_ARGUMENTS_1
#undef LANEWISE_ARGUMENTS_2
#undef LANEWISE_ARGUMENTS_3

inline int ilogb(float x) { return __builtin_ilogbf(x); }
inline int ilogb(double x) { return __builtin_ilogb(x); }
inline float ldexp(float x, int k) { return __builtin_ldexpf(x, k); }
inline double ldexp(double x, int k) { return __builtin_ldexp(x, k); }
inline float frexp(float x, int &k) { return __builtin_frexpf(x, &k); }
inline double frexp(double x, int &k) { return __builtin_frexp(x, &k); }

// These read bits, so they draw no warning and stay true under -ffast-math.
template <typename T> auto magnitude_bits(T x) {
  using bits = unsigned_of_size<sizeof(T)>;
  return static_cast<bits>(bit_cast<bits>(x) & (bits(-1) >> 1));
}
template <typename T>
inline constexpr auto infinity_bits =
    bit_cast<unsigned_of_size<sizeof(T)>>(std::numeric_limits<T>::infinity());

template <typename T> bool is_nan(T x) {
  return math::magnitude_bits(x) > infinity_bits<T>;
}
template <typename T> bool is_infinite(T x) {
  return math::magnitude_bits(x) == infinity_bits<T>;
}
template <typename T> bool is_finite(T x) {
  return math::magnitude_bits(x) < infinity_bits<T>;
}
template <typename T> bool is_normal(T x) {
  return math::is_finite(x) &&
         math::magnitude_bits(x) >=
             math::magnitude_bits(std::numeric_limits<T>::min());
}
template <typename T> bool sign_bit(T x) {
  return bit_cast<signed_of_size<sizeof(T)>>(x) < 0;
}

template <typename T>
inline constexpr T not_a_number = std::numeric_limits<T>::quiet_NaN();
template <typename T> inline constexpr T pi = T(3.14159265358979323846L);

/// `nextafter` for every floating-point type.
template <typename T> T next_toward(T x, T y) {
  if (math::is_nan(x) || math::is_nan(y))
    return x + y;
  return x == y ? y : detail::adjacent_float(x, x < y);
}

/// Multiplies by pi without the error of rounding pi itself.
template <typename T> T times_pi(T x) {
  constexpr T remainder = T(3.14159265358979323846L - pi<T>);
  return fma(x, pi<T>, x * remainder);
}

/// The distance from `x` to the nearest even integer, exactly.
template <typename T> T modulo_two(T x) { return x - 2 * rint(x / 2); }

/// sin(pi * x) for `x` in [-1/2, 1/2].
template <typename T> T sinpi_near_zero(T x) {
  const T size = fabs(x);
  return copysign(
      size > T(0.25) ? cos(times_pi(T(0.5) - size)) : sin(times_pi(size)), x);
}

template <typename T> T sinpi(T x) {
  const T turn = modulo_two(x);
  const T size = fabs(turn);
  const T result =
      sinpi_near_zero(copysign(size > T(0.5) ? 1 - size : size, turn));
  return result == 0 ? copysign(T(0), x) : result;
}

template <typename T> T cospi(T x) {
  const T size = fabs(modulo_two(x));
  return size < T(0.25) ? cos(times_pi(size)) : sinpi_near_zero(T(0.5) - size);
}

template <typename T> T tanpi(T x) {
  const T turn = x - rint(x);
  const T size = fabs(turn);
  if (size == 0)
    return copysign(T(0), modulo_two(x) == 0 ? x : -x);
  return copysign(size > T(0.25) ? 1 / tan(times_pi(T(0.5) - size))
                                 : tan(times_pi(size)),
                  turn);
}

template <typename T> T pown(T x, int n) {
  // Small powers are the usual ones, and this folds to a few products.
  if (n >= 0 && n <= 8) {
    const T square = x * x;
    const T fourth = square * square;
    return (n & 1 ? x : 1) * (n & 2 ? square : 1) * (n & 4 ? fourth : 1) *
           (n & 8 ? fourth * fourth : 1);
  }
  // A float cannot hold every int, but it holds both of these parts.
  const int low = sizeof(T) == sizeof(float) ? n % (1 << 24) : n;
  const T result = pow(x, static_cast<T>(low));
  return low == n ? result : result * pow(x, static_cast<T>(n - low));
}

template <typename T> T powr(T x, T y) {
  const bool undefined = x < 0 || is_nan(x) || is_nan(y) ||
                         (y == 0 && (x == 0 || is_infinite(x))) ||
                         (x == 1 && is_infinite(y));
  return undefined ? not_a_number<T> : pow(fabs(x), y);
}

template <typename T> T rootn(T x, int n) {
  if (n == 0 || (x < 0 && n % 2 == 0))
    return not_a_number<T>;
  const T degree = static_cast<T>(n);
  const T exponent = 1 / degree;
  T root = pow(fabs(x), exponent);
  // The logarithm magnifies the error of rounding the exponent; take it out.
  if (root != 0 && is_finite(root))
    root += root * (fma(-degree, exponent, T(1)) * exponent * log(fabs(x)));
  return n % 2 == 0 ? root : copysign(root, x);
}

/// `Stored` is the type that the result must be below 1 in.
template <typename Stored, typename T> T fract(T x, T &whole) {
  constexpr T below_one = 1 - T(std::numeric_limits<Stored>::epsilon()) / 2;
  whole = floor(x);
  if (x == 0 || is_nan(x))
    return x;
  return is_infinite(x) ? copysign(T(0), x) : fmin(x - whole, below_one);
}

template <typename T> T modf(T x, T &whole) {
  whole = trunc(x);
  return copysign(is_infinite(x) ? T(0) : x - whole, x);
}

template <typename T> T lgamma_r(T x, int &sign) {
  const T whole = floor(x);
  sign = x > 0 ? 1 : x == whole ? 0 : modulo_two(whole) == 0 ? 1 : -1;
  return lgamma(x);
}

/// Gives 7 bits of the quotient, where the C library promises 3.
template <typename T> T remquo(T x, T y, int &quotient) {
  const T result = remainder(x, y);
  const T divisor = fabs(y);
  const T reduced = fmod(fabs(x), 128 * divisor);
  const T count =
      reduced / divisor - (sign_bit(x) ? -result : result) / divisor;
  const int bits = is_finite(count) ? static_cast<int>(rint(count)) % 128 : 0;
  quotient = sign_bit(x) == sign_bit(y) ? bits : -bits;
  return result;
}

} // namespace sycl::detail::math

// The math, common, integer, relational and geometric functions. They are
// SYCL's, so both languages have the same accuracy and the same speed.
#include "llvm-passes/import/library/Types.h"

#include <sycl/builtins/common.hpp>
#include <sycl/builtins/integer.hpp>
#include <sycl/builtins/relational.hpp>

namespace opencl {
namespace {

template <typename T>
using Sycl = std::conditional_t<std::is_same_v<T, half>, sycl::half, T>;

template <typename T> Sycl<T> lift(T X) { return sycl::bit_cast<Sycl<T>>(X); }

template <typename T, int Width> auto lift(const Vector<T, Width> &Point) {
  sycl::marray<Sycl<T>, Width> Lifted;
#pragma unroll
  for (int I = 0; I < Width; ++I)
    Lifted[I] = lift(T(Point[I]));
  return Lifted;
}

template <typename T, int Width>
void store(Vector<T, Width> &To, const auto &Point) {
#pragma unroll
  for (int I = 0; I < Width; ++I)
    To[I] = T(Point[I]);
}

/// `Mode` is the first letter in which _rtz, _rtp and _rtn differ.
template <typename To, typename From> To roundTo(From X, char Mode) {
  using sycl::rounding_mode, sycl::detail::convert;
  return To(Mode == 'z'   ? convert<Sycl<To>, rounding_mode::rtz>(lift(X))
            : Mode == 'p' ? convert<Sycl<To>, rounding_mode::rtp>(lift(X))
                          : convert<Sycl<To>, rounding_mode::rtn>(lift(X)));
}

} // namespace

#define RETURNING_1(R, T, Name)                                                \
  R Name(T X) { return R(sycl::Name(lift(X))); }
#define RETURNING_2(R, T, Name)                                                \
  R Name(T X, T Y) { return R(sycl::Name(lift(X), lift(Y))); }
#define FORWARD_1(T, Name) RETURNING_1(T, T, Name)
#define FORWARD_2(T, Name) RETURNING_2(T, T, Name)
#define FORWARD_3(T, Name)                                                     \
  T Name(T X, T Y, T Z) { return T(sycl::Name(lift(X), lift(Y), lift(Z))); }
#define WITH_INTEGER(T, Name)                                                  \
  T Name(T X, int N) { return T(sycl::Name(lift(X), N)); }
#define WITH_SECOND_RESULT(T, Second, Name)                                    \
  T Name(T X, Second *To) {                                                    \
    Sycl<Second> Other;                                                        \
    T Result = T(sycl::Name(lift(X), &Other));                                 \
    *To = Second(Other);                                                       \
    return Result;                                                             \
  }

#define LANEWISE_MATH(Name, Operands, ...)                                     \
  FORWARD_##Operands(half, Name) FORWARD_##Operands(float, Name)               \
      FORWARD_##Operands(double, Name)
#define LANEWISE_EXACT_MATH LANEWISE_MATH
#include <lanewise/math_functions.def>

// clang-format off
#define FLOAT_FUNCTIONS(T)                                                     \
  FORWARD_1(T, acospi) FORWARD_1(T, asinpi) FORWARD_1(T, atanpi)               \
  FORWARD_1(T, cospi) FORWARD_1(T, sinpi) FORWARD_1(T, tanpi)                  \
  FORWARD_1(T, logb) FORWARD_1(T, rsqrt) FORWARD_1(T, sign)                    \
  FORWARD_1(T, degrees) FORWARD_1(T, radians)                                  \
  FORWARD_2(T, atan2pi) FORWARD_2(T, powr) FORWARD_2(T, step)                  \
  FORWARD_2(T, maxmag) FORWARD_2(T, minmag)                                    \
  FORWARD_3(T, mad) FORWARD_3(T, mix) FORWARD_3(T, smoothstep)                 \
  WITH_INTEGER(T, ldexp) WITH_INTEGER(T, pown) WITH_INTEGER(T, rootn)          \
  WITH_SECOND_RESULT(T, T, fract) WITH_SECOND_RESULT(T, T, modf)               \
  WITH_SECOND_RESULT(T, T, sincos) WITH_SECOND_RESULT(T, int, frexp)           \
  WITH_SECOND_RESULT(T, int, lgamma_r)                                         \
  RETURNING_1(bool, T, isfinite) RETURNING_1(bool, T, isinf)                   \
  RETURNING_1(bool, T, isnan) RETURNING_1(bool, T, isnormal)                   \
  RETURNING_1(bool, T, signbit)                                                \
  RETURNING_2(bool, T, isequal) RETURNING_2(bool, T, isnotequal)               \
  RETURNING_2(bool, T, isgreater) RETURNING_2(bool, T, isgreaterequal)         \
  RETURNING_2(bool, T, isless) RETURNING_2(bool, T, islessequal)               \
  RETURNING_2(bool, T, isordered) RETURNING_2(bool, T, isunordered)            \
  RETURNING_2(bool, T, islessgreater)                                          \
  FORWARD_1(T, length) FORWARD_1(T, fast_length)                               \
  FORWARD_1(T, normalize) FORWARD_1(T, fast_normalize)                         \
  FORWARD_2(T, distance) FORWARD_2(T, fast_distance) FORWARD_2(T, dot)

#define INTEGER_FUNCTIONS(T)                                                   \
  FORWARD_1(T, abs) FORWARD_1(T, clz) FORWARD_1(T, ctz) FORWARD_1(T, popcount) \
  FORWARD_2(T, abs_diff) FORWARD_2(T, add_sat) FORWARD_2(T, sub_sat)           \
  FORWARD_2(T, hadd) FORWARD_2(T, rhadd) FORWARD_2(T, rotate)                  \
  FORWARD_2(T, mul_hi) FORWARD_3(T, mad_hi) FORWARD_3(T, mad_sat)

#define NUMBER_FUNCTIONS(T)                                                    \
  FORWARD_2(T, min) FORWARD_2(T, max) FORWARD_3(T, clamp)                      \
  half round_to_half(T X, char Mode) { return roundTo<half>(X, Mode); }        \
  float round_to_float(T X, char Mode) { return roundTo<float>(X, Mode); }     \
  double round_to_double(T X, char Mode) { return roundTo<double>(X, Mode); }

EACH_FLOAT(FLOAT_FUNCTIONS) EACH_FLOAT(NUMBER_FUNCTIONS)
EACH_INTEGER(INTEGER_FUNCTIONS) EACH_INTEGER(NUMBER_FUNCTIONS)
FORWARD_2(int, mul24) FORWARD_2(uint, mul24)
FORWARD_3(int, mad24) FORWARD_3(uint, mad24)
RETURNING_1(half, ushort, nan) RETURNING_1(float, uint, nan)
RETURNING_1(double, ulong, nan)
// clang-format on

// OpenCL C gives a NaN the highest exponent, where x86's C gives it the lowest.
#define IRREGULAR_FUNCTIONS(T)                                                 \
  int ilogb(T X) { return isnan(X) ? INT32_MAX : sycl::ilogb(lift(X)); }       \
  T remquo(T X, T Y, int *Quotient) {                                          \
    return T(sycl::remquo(lift(X), lift(Y), Quotient));                        \
  }                                                                            \
  T divide(T X, T Y) { return X / Y; }                                         \
  T recip(T X) { return 1 / X; }
                EACH_FLOAT(IRREGULAR_FUNCTIONS)

    // The bits do not depend on the sign.
    ushort upsample(uchar High, uchar Low) {
  return sycl::upsample(High, Low);
}
uint upsample(ushort High, ushort Low) { return sycl::upsample(High, Low); }
ulong upsample(uint High, uint Low) { return sycl::upsample(High, Low); }

#define MEASURE_1(T, Width, Name)                                              \
  T Name(const Vector<T, Width> &P) { return T(sycl::Name(lift(P))); }
#define MEASURE_2(T, Width, Name)                                              \
  T Name(const Vector<T, Width> &P, const Vector<T, Width> &Q) {               \
    return T(sycl::Name(lift(P), lift(Q)));                                    \
  }
#define DIRECTION(T, Width, Name)                                              \
  void Name(const Vector<T, Width> &P, Vector<T, Width> &Result) {             \
    store(Result, sycl::Name(lift(P)));                                        \
  }
#define CROSS(T, Width)                                                        \
  void cross(const Vector<T, Width> &P, const Vector<T, Width> &Q,             \
             Vector<T, Width> &Result) {                                       \
    store(Result, sycl::cross(lift(P), lift(Q)));                              \
  }

// clang-format off
#define POINT_FUNCTIONS(T, Width)                                              \
  MEASURE_1(T, Width, length) MEASURE_1(T, Width, fast_length)                 \
  MEASURE_2(T, Width, distance) MEASURE_2(T, Width, fast_distance)             \
  DIRECTION(T, Width, normalize) DIRECTION(T, Width, fast_normalize)           \
  MEASURE_2(T, Width, dot)
#define GEOMETRIC_FUNCTIONS(T)                                                 \
  POINT_FUNCTIONS(T, 2) POINT_FUNCTIONS(T, 3) POINT_FUNCTIONS(T, 4)            \
  CROSS(T, 3) CROSS(T, 4)
// clang-format on
EACH_FLOAT(GEOMETRIC_FUNCTIONS)

} // namespace opencl

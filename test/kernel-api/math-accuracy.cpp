// Each math function stays within the specification's limit, in vector code.
// RUN: %cxx %s -o %t && %t

#include <sycl/sycl.hpp>

#include "Inputs/kernel_check.h"

#include <random>

using Exact = long double;
constexpr Exact Pi = 3.14159265358979323846264338327950288L;

static Exact exactSinpi(Exact X) {
  const Exact Turn = std::remainder(X, 2.0L);
  return std::sin(
      Pi * (std::abs(Turn) > 0.5L ? std::copysign(1.0L, Turn) - Turn : Turn));
}
static Exact exactCospi(Exact X) {
  return exactSinpi(0.5L - std::abs(std::remainder(X, 2.0L)));
}

// X(limit in ULP, SYCL's expression, the exact one), in `x`, `y` and an int
// `n`.
#define LIBM_1(X, Limit, Name) X(Limit, sycl::Name(x), std::Name(x))
#define LIBM_2(X, Limit, Name) X(Limit, sycl::Name(x, y), std::Name(x, y))
// clang-format off
#define FUNCTIONS(X)                                                           \
  LIBM_1(X, 4, acos)                                                           \
  LIBM_1(X, 4, acosh) LIBM_1(X, 4, asin) LIBM_1(X, 4, asinh) LIBM_1(           \
      X, 5, atan) LIBM_1(X, 5, atanh) LIBM_1(X, 2, cbrt) LIBM_1(X, 4, cos)     \
      LIBM_1(X, 4, cosh) LIBM_1(X, 16, erf) LIBM_1(X, 16, erfc) LIBM_1(        \
          X, 3, exp) LIBM_1(X, 3, exp2) LIBM_1(X, 3, expm1) LIBM_1(X, 3, log)  \
          LIBM_1(X, 3, log2) LIBM_1(X, 3, log10) LIBM_1(X, 2, log1p)           \
              LIBM_1(X, 0, logb) LIBM_1(X, 4, sin) LIBM_1(X, 4, sinh) LIBM_1(  \
                  X, 0.5, sqrt) LIBM_1(X, 5, tan) LIBM_1(X, 5, tanh)           \
                  LIBM_1(X, 16, tgamma) LIBM_1(X, 0, round) LIBM_1(            \
                      X, 0, rint) LIBM_1(X, 0, floor) LIBM_2(X, 6, atan2)      \
                      LIBM_2(X, 0, fmod) LIBM_2(X, 0, remainder) LIBM_2(       \
                          X, 4,                                                \
                          hypot) LIBM_2(X, 16, pow) LIBM_2(X, 0, fmax)         \
                          X(3, sycl::exp10(x), std::pow(10.0L, x)) X(          \
                              2, sycl::rsqrt(x), 1 / std::sqrt(x))             \
                              X(5, sycl::acospi(x), std::acos(x) / Pi) X(      \
                                  5, sycl::asinpi(x),                          \
                                  std::asin(x) / Pi)                           \
                                  X(5, sycl::atanpi(x), std::atan(x) / Pi) X(  \
                                      6, sycl::atan2pi(x, y),                  \
                                      std::atan2(x, y) / Pi)                   \
                                      X(4, sycl::sinpi(x), exactSinpi(x)) X(   \
                                          4, sycl::cospi(x),                   \
                                          exactCospi(x)) X(6, sycl::tanpi(x),  \
                                                           exactSinpi(x) /     \
                                                               exactCospi(x))  \
                                          X(0.5, sycl::ldexp(x, n),            \
                                            std::ldexp(                        \
                                                x, n)) X(16, sycl::pown(x, n), \
                                                         std::pow(x, n))       \
                                              X(16, sycl::powr(x, y),          \
                                                x < 0 ? NAN                    \
                                                      : std::pow(x, y))        \
                                                  X(16, sycl::rootn(x, n),     \
                                                    n == 0 || (x < 0 &&        \
                                                               n % 2 == 0)     \
                                                        ? NAN                  \
                                                        : std::copysign(       \
                                                              std::pow(        \
                                                                  std::abs(x), \
                                                                  1.0L / n),   \
                                                              x))              \
                                                      X(3,                     \
                                                        sycl::length(          \
                                                            sycl::vec(x, y)),  \
                                                        std::hypot(x, y))      \
                                                          X(4,                 \
                                                            sycl::normalize(   \
                                                                sycl::vec(x,   \
                                                                          y))  \
                                                                .x(),          \
                                                            x / std::hypot(x,  \
                                                                           y))
// clang-format on

template <typename T> static Exact errorInUlps(T Actual, Exact Expected) {
  using Limits = std::numeric_limits<T>;
  if (Actual == static_cast<T>(Expected) ||
      (std::isnan(Actual) && std::isnan(Expected)))
    return 0;
  const int Exponent = std::max(std::ilogb(Expected), Limits::min_exponent - 1);
  return std::ldexp(std::abs(Actual - Expected), Limits::digits - 1 - Exponent);
}

template <typename T> static bool isAccurate() {
  constexpr size_t Count = 3000;
  using Limits = std::numeric_limits<T>;
  std::mt19937 Random(1);
  std::uniform_real_distribution<T> Mantissa(-1, 1);
  T *In = shared<T>(Count + 1);
  // Mostly moderate numbers; the rest span the whole range.
  for (size_t I = 0; I <= Count; ++I) {
    const int Span = I % 8 < 6 ? 8 : Limits::max_exponent;
    In[I] = std::ldexp(Mantissa(Random), int(Random() % (2 * Span)) - Span);
  }

  T *Out = shared<T>(64 * Count);
  queue().parallel_for(Count, [=](size_t I) {
    const T x = In[I], y = In[I + 1];
    const int n = static_cast<int>(I % 29) - 14;
    T *Next = Out + I;
#define COMPUTE(Limit, Actual, Expected)                                       \
  *std::exchange(Next, Next + Count) = Actual;
    FUNCTIONS(COMPUTE)
  });
  queue().wait_and_throw();

  bool Accurate = true;
  for (size_t I = 0; I < Count; ++I) {
    const Exact x = In[I], y = In[I + 1];
    const int n = static_cast<int>(I % 29) - 14;
    const T *Next = Out + I;
    const auto Check = [&](Exact Limit, const char *Name, Exact Expected) {
      const T Actual = *std::exchange(Next, Next + Count);
      if (errorInUlps(Actual, Expected) <= Limit)
        return;
      std::printf("%s is %a, not %La, for x = %Lg, y = %Lg, n = %d\n", Name,
                  Actual, Expected, x, y, n);
      Accurate = false;
    };
#define COMPARE(Limit, Actual, Expected) Check(Limit, #Actual, Expected);
    FUNCTIONS(COMPARE)
  }
  return Accurate;
}

int main() {
  EXPECT(isAccurate<float>());
  EXPECT(isAccurate<double>());
}

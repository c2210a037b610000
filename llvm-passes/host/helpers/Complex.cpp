// The complex functions of C, which std::complex calls, and the two that Clang
// calls for `*` and `/`. Infinities follow Annex G in arithmetic, `abs`, `arg`,
// `log`, `sqrt` and `proj`; elsewhere they may give a NaN.
#include "llvm-passes/host/helpers/Helper.h"

#include <cmath>

namespace lanewise::complex {

template <typename T> struct Complex {
  T Re, Im;

  Complex timesI() const { return {-Im, Re}; }
  Complex overI() const { return {Im, -Re}; }
  bool isInfinite() const { return std::isinf(Re) || std::isinf(Im); }

  /// The direction of an infinite value, with parts that are 0 or 1.
  Complex direction() const {
    return {std::copysign(T(std::isinf(Re)), Re),
            std::copysign(T(std::isinf(Im)), Im)};
  }

  Complex withoutNans() const {
    return {std::isnan(Re) ? T(0) : Re, std::isnan(Im) ? T(0) : Im};
  }
};

template <typename T> Complex<T> product(Complex<T> X, Complex<T> Y) {
  return {X.Re * Y.Re - X.Im * Y.Im, X.Re * Y.Im + X.Im * Y.Re};
}

template <typename T> Complex<T> scaled(Complex<T> Z, T Factor) {
  return {Z.Re * Factor, Z.Im * Factor};
}

template <typename T> Complex<T> multiply(Complex<T> X, Complex<T> Y) {
  Complex<T> Z = product(X, Y);
  if (!std::isnan(Z.Re) || !std::isnan(Z.Im) ||
      !(X.isInfinite() || Y.isInfinite()))
    return Z;
  return scaled(product(X.isInfinite() ? X.direction() : X.withoutNans(),
                        Y.isInfinite() ? Y.direction() : Y.withoutNans()),
                T(INFINITY));
}

template <typename T> Complex<T> divide(Complex<T> X, Complex<T> Y) {
  if (Y.Re == 0 && Y.Im == 0)
    return scaled(X, std::copysign(T(INFINITY), Y.Re));
  if (Y.isInfinite() && !X.isInfinite())
    return scaled(product(X, Complex<T>{Y.Re, -Y.Im}.direction()), T(0));
  if (X.isInfinite() && !Y.isInfinite())
    return scaled(product(X.direction(), {Y.Re, -Y.Im}), T(INFINITY));
  // Smith's method, which squares nothing and so rarely overflows.
  if (std::abs(Y.Re) < std::abs(Y.Im)) {
    X = X.overI();
    Y = Y.overI();
  }
  T Ratio = Y.Im / Y.Re;
  T Divisor = Y.Re + Y.Im * Ratio;
  return {(X.Re + X.Im * Ratio) / Divisor, (X.Im - X.Re * Ratio) / Divisor};
}

template <typename T> T abs(Complex<T> Z) { return std::hypot(Z.Re, Z.Im); }
template <typename T> T arg(Complex<T> Z) { return std::atan2(Z.Im, Z.Re); }

template <typename T> Complex<T> proj(Complex<T> Z) {
  return Z.isInfinite() ? Complex<T>{T(INFINITY), std::copysign(T(0), Z.Im)}
                        : Z;
}

template <typename T> Complex<T> exp(Complex<T> Z) {
  T Length = std::exp(Z.Re);
  if (Z.Im == 0)
    return {Length, Z.Im};
  return {Length * std::cos(Z.Im), Length * std::sin(Z.Im)};
}

template <typename T> Complex<T> log(Complex<T> Z) {
  return {std::log(abs(Z)), arg(Z)};
}

template <typename T> Complex<T> pow(Complex<T> Base, Complex<T> Exponent) {
  return exp(multiply(Exponent, log(Base)));
}

template <typename T> Complex<T> sqrt(Complex<T> Z) {
  if (std::isinf(Z.Im))
    return {T(INFINITY), Z.Im};
  if (Z.Re == 0 && Z.Im == 0)
    return {0, Z.Im};
  T Larger = std::sqrt(std::abs(Z.Re) / 2 + abs(Z) / 2);
  T Smaller = std::abs(Z.Im) / (2 * Larger);
  if (Z.Re >= 0)
    return {Larger, std::copysign(Smaller, Z.Im)};
  return {Smaller, std::copysign(Larger, Z.Im)};
}

template <typename T> Complex<T> sinh(Complex<T> Z) {
  return {std::sinh(Z.Re) * std::cos(Z.Im), std::cosh(Z.Re) * std::sin(Z.Im)};
}

template <typename T> Complex<T> cosh(Complex<T> Z) {
  return {std::cosh(Z.Re) * std::cos(Z.Im), std::sinh(Z.Re) * std::sin(Z.Im)};
}

// The hyperbolic tangent and the inverse functions follow Kahan's "Branch Cuts
// for Complex Elementary Functions".
template <typename T> Complex<T> tanh(Complex<T> Z) {
  if (std::abs(Z.Re) > 22)
    return {std::copysign(T(1), Z.Re),
            2 * std::sin(2 * Z.Im) * std::exp(-2 * std::abs(Z.Re))};
  T Tangent = std::tan(Z.Im);
  T Secant2 = 1 + Tangent * Tangent;
  T Sine = std::sinh(Z.Re);
  T Divisor = 1 + Secant2 * Sine * Sine;
  return {Secant2 * std::sqrt(1 + Sine * Sine) * Sine / Divisor,
          Tangent / Divisor};
}

template <typename T> Complex<T> asin(Complex<T> Z) {
  Complex<T> Below = sqrt<T>({1 - Z.Re, -Z.Im});
  Complex<T> Above = sqrt<T>({1 + Z.Re, Z.Im});
  return {std::atan2(Z.Re, Below.Re * Above.Re - Below.Im * Above.Im),
          std::asinh(Below.Re * Above.Im - Below.Im * Above.Re)};
}

template <typename T> Complex<T> acos(Complex<T> Z) {
  Complex<T> Below = sqrt<T>({1 - Z.Re, -Z.Im});
  Complex<T> Above = sqrt<T>({1 + Z.Re, Z.Im});
  return {2 * std::atan2(Below.Re, Above.Re),
          std::asinh(Above.Re * Below.Im - Above.Im * Below.Re)};
}

template <typename T> Complex<T> acosh(Complex<T> Z) {
  Complex<T> Angle = acos(Z);
  return {std::abs(Angle.Im), std::copysign(Angle.Re, Z.Im)};
}

template <typename T> Complex<T> atanh(Complex<T> Z) {
  T X = std::abs(Z.Re);
  T Y2 = Z.Im * Z.Im;
  return {std::copysign(std::log1p(4 * X / ((1 - X) * (1 - X) + Y2)) / 4, Z.Re),
          std::atan2(2 * Z.Im, (1 - X) * (1 + X) - Y2) / 2};
}

template <typename T> Complex<T> sin(Complex<T> Z) {
  return sinh(Z.timesI()).overI();
}
template <typename T> Complex<T> cos(Complex<T> Z) { return cosh(Z.timesI()); }
template <typename T> Complex<T> tan(Complex<T> Z) {
  return tanh(Z.timesI()).overI();
}
template <typename T> Complex<T> asinh(Complex<T> Z) {
  return asin(Z.timesI()).overI();
}
template <typename T> Complex<T> atan(Complex<T> Z) {
  return atanh(Z.timesI()).overI();
}

// The host ABI passes a pair of numbers exactly as it passes a `_Complex`.
#define UNARY(Name)                                                            \
  HELPER(Complex<float>, c##Name##f, Complex<float> Z) { return Name(Z); }     \
  HELPER(Complex<double>, c##Name, Complex<double> Z) { return Name(Z); }

UNARY(acos)
UNARY(acosh)
UNARY(asin)
UNARY(asinh)
UNARY(atan)
UNARY(atanh)
UNARY(cos)
UNARY(cosh)
UNARY(exp)
UNARY(log)
UNARY(proj)
UNARY(sin)
UNARY(sinh)
UNARY(sqrt)
UNARY(tan)
UNARY(tanh)

#define OTHERS(T, Suffix, Mode)                                                \
  HELPER(T, cabs##Suffix, Complex<T> Z) { return abs(Z); }                     \
  HELPER(T, carg##Suffix, Complex<T> Z) { return arg(Z); }                     \
  HELPER(Complex<T>, cpow##Suffix, Complex<T> X, Complex<T> Y) {               \
    return pow(X, Y);                                                          \
  }                                                                            \
  HELPER(Complex<T>, __mul##Mode##3, T A, T B, T C, T D) {                     \
    return multiply<T>({A, B}, {C, D});                                        \
  }                                                                            \
  HELPER(Complex<T>, __div##Mode##3, T A, T B, T C, T D) {                     \
    return divide<T>({A, B}, {C, D});                                          \
  }

OTHERS(float, f, sc)
OTHERS(double, , dc)

} // namespace lanewise::complex

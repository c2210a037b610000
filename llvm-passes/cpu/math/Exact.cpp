// Like Elementary.cpp, for the functions whose results are exact.
#include "llvm-passes/cpu/math/Format.h"

namespace lanewise {
namespace {

template <typename T> class Math : public Real<T> {
  using R = Real<T>;
  using R::abs, R::Bias, R::bits, R::copysign, R::fma, R::Fraction, R::number,
      R::trunc;
  using typename R::Bits, typename R::Limits;

public:
  /// Whether the rounded quotient is within one of the whole number wanted.
  static bool hasSmallQuotient(T X, T Y) {
    return abs(X) < abs(Y) * T(Bits(1) << (Fraction - 2)) &&
           abs(Y) <= Limits::max();
  }

  static T fmod(T X, T Y) {
    const T Rest = fma(-trunc(abs(X / Y)), abs(Y), abs(X));
    return copysign(Rest < 0 ? Rest + abs(Y) : Rest, X);
  }

  static T remainder(T X, T Y) {
    const T Rest = fma(-__builtin_elementwise_roundeven(X / Y), Y, X);
    const T Nearest = 2 * abs(Rest) > abs(Y) ? Rest - copysign(Y, Rest) : Rest;
    return Nearest == 0 ? copysign(0, X) : Nearest;
  }

  static bool isNormalPower(int N) { return N > -Bias && N <= Bias; }
  static T ldexp(T X, int N) {
    return X * number((Bits(N) + Bias) << Fraction);
  }

  static int ilogb(T X) { return int(bits(abs(X)) >> Fraction) - Bias; }

  static T frexp(T X, int *Exponent) {
    *Exponent = ilogb(X) + 1;
    return number((bits(X) & ~bits(Limits::infinity())) | bits(0.5));
  }
};

} // namespace
} // namespace lanewise

DEFINE_INLINE(T, fmod, (T X, T Y), (X, Y), Math<T>::hasSmallQuotient(X, Y))
DEFINE_INLINE(T, remainder, (T X, T Y), (X, Y), Math<T>::hasSmallQuotient(X, Y))
DEFINE_INLINE(T, ldexp, (T X, int N), (X, N), Math<T>::isNormalPower(N))
DEFINE_INLINE(int, ilogb, (T X), (X), Math<T>::isNormal(X))
DEFINE_INLINE(T, frexp, (T X, int *Exponent), (X, Exponent),
              Math<T>::isNormal(X))

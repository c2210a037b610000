// The commonest math functions for one work-item, to be inlined before the
// vectorizer. A library call makes the kernel spill its vector registers, and
// keeps the pieces of a wide vector from overlapping.
//
// This is built to bitcode. It needs fused multiply-add.
#include "llvm-passes/cpu/math/Format.h"

#include <cstddef>

namespace lanewise {
namespace {

template <typename T> class Math : public Real<T> {
  using R = Real<T>;
  using R::abs, R::Bias, R::bits, R::copysign, R::fma, R::Fraction, R::number;
  using typename R::Bits, typename R::Limits;

  /// Adding this rounds to an integer, which is then in the sum's low bits.
  static constexpr T Rounder = T(Bits(3) << (Fraction - 1));
  /// Past this power of two, a result is zero or infinite.
  static constexpr T MaxPower = Bias + Fraction + 2;

  /// A number with about twice the precision.
  struct Sum {
    T High, Low;
  };
  /// `Large` is the larger in magnitude, or zero.
  static Sum add(T Large, T Small) {
    const T High = Large + Small;
    return {High, Small - (High - Large)};
  }
  static Sum multiply(T X, Sum Y) {
    const T High = X * Y.High;
    return {High, fma(X, Y.Low, fma(X, Y.High, -High))};
  }

  /// A NaN stays one.
  static T clamp(T X, T Limit) {
    X = X > Limit ? Limit : X;
    return X < -Limit ? -Limit : X;
  }

  /// A long one is two chains, of the odd and of the even terms.
  template <size_t Count> static T polynomial(T X, const T (&Terms)[Count]) {
    constexpr size_t Chains = Count > 8 ? 2 : 1;
    const T Step = Chains == 2 ? X * X : X;
    T Sums[Chains];
#pragma unroll
    for (size_t I = Count; I-- != 0;)
      Sums[I % Chains] = I + Chains >= Count
                             ? Terms[I]
                             : fma(Sums[I % Chains], Step, Terms[I]);
    return Chains == 2 ? fma(Sums[Chains - 1], X, Sums[0]) : Sums[0];
  }

  static T smallExpMinusOne(T X) {
    return fma(X * X, polynomial(X, R::Exp), X);
  }

  /// `X - N * ln(2)`.
  static T lessLogTwos(T X, T N) {
    return fma(N, -R::Ln2[1], fma(N, -R::Ln2[0], X));
  }

  /// `(1 + Small) * 2^N`, where `Rounded` is `Rounder + N`. Two factors reach
  /// the subnormal numbers and infinity.
  static T scale(T Small, T Rounded) {
    const Bits First = bits(Rounded) >> 1 << Fraction;
    const Bits Second = (bits(Rounded) << Fraction) - First;
    const T Factor = number(First + bits(1));
    return fma(Small, Factor, Factor) * number(Second + bits(1));
  }

  /// `e^X` as `Power * (1 + Lead + Rest)`, where `Power` is a normal number.
  struct Exponential {
    T Power, Lead, Rest;

    T value() const { return fma(Lead + Rest, Power, Power); }
  };
  static Exponential expOfSum(Sum X) {
    const T Rounded = fma(X.High, R::Log2E[0], Rounder), N = Rounded - Rounder;
    const T Lead = fma(N, -R::Ln2[0], X.High), Rest = fma(N, -R::Ln2[1], X.Low);
    const T Reduced = Lead + Rest;
    return {number((bits(Rounded) << Fraction) + bits(1)), Lead,
            fma(Reduced * Reduced, polynomial(Reduced, R::Exp), Rest)};
  }

  /// `ln(X)` is `Power * ln(2) + Lead + Rest`.
  struct Logarithm {
    T Power, Lead, Rest;
  };
  static Logarithm split(T X) {
    const Bits Shifted = bits(X) + (bits(1) - bits(T(0.70710678118654752)));
    const Bits Exponent = Shifted >> Fraction;
    const T Lead = number(bits(X) - (Exponent << Fraction) + bits(1)) - 1;
    return {number(bits(Rounder) + Exponent) - (Rounder + Bias), Lead,
            Lead * Lead * polynomial(Lead, R::Log)};
  }

  /// `ln(X)`, from `ln(1 + f) = 2 atanh(f / (2 + f))`. A power magnifies its
  /// error up to 700 times.
  static Sum preciseLog(T X) {
    const Logarithm Parts = split(X);
    const Sum Below = add(2, Parts.Lead);
    const T Inverse = 1 / Below.High, S = Parts.Lead * Inverse;
    const T Lost =
        Inverse * fma(-S, Below.Low, fma(-S, Below.High, Parts.Lead));

    constexpr T Third = T(2) / 3;
    const T Square = S * S;
    const Sum Cube = multiply(S, {Square, fma(S, S, -Square)});
    const Sum Cubic = multiply(Cube.High, {Third, fma(Third, -3, 2) / 3});
    const Sum Series = add(2 * S, Cubic.High);
    const T Rest =
        fma(Cube.High * Square, polynomial(Square, R::Atanh),
            fma(Cube.Low, Third, fma(Lost, fma(2, Square, 2), Cubic.Low)));

    const Sum Twos = multiply(Parts.Power, {R::Ln2[0], R::Ln2[1]});
    const Sum Whole = add(Twos.High, Series.High);
    return add(Whole.High, Rest + (Series.Low + (Twos.Low + Whole.Low)));
  }

  /// The logarithm to the base whose `1 / ln` is `Scale`.
  static T scaledLog(Logarithm Parts, const T (&Scale)[2]) {
    return fma(Parts.Lead, Scale[0],
               fma(Parts.Lead, Scale[1], Parts.Rest * Scale[0]));
  }

  /// `sin(X - Turns * pi)`, with the sign turned if `Rounded` is odd.
  static T reducedSine(T X, T Turns, T Rounded) {
    for (T Part : R::Pi)
      X = fma(Turns, -Part, X);
    const T Square = X * X;
    const T Sine = fma(X * Square, polynomial(Square, R::Sin), X);
    return number(bits(Sine) ^ bits(Rounded) << (8 * sizeof(T) - 1));
  }

public:
  static bool isModestAngle(T X) { return abs(X) <= R::MaxAngle; }

  static T exp(T X) {
    X = clamp(X, MaxPower * R::Ln2[0]);
    const T Rounded = fma(X, R::Log2E[0], Rounder);
    return scale(smallExpMinusOne(lessLogTwos(X, Rounded - Rounder)), Rounded);
  }

  static T exp2(T X) {
    X = clamp(X, MaxPower);
    const T Rounded = X + Rounder;
    return scale(smallExpMinusOne((X - (Rounded - Rounder)) * R::Ln2[0]),
                 Rounded);
  }

  static bool hasNormalExp(T X) { return abs(X) < (Bias - 2) * R::Ln2[0]; }

  static T exp10(T X) {
    return expOfSum(multiply(X, {R::Ln10[0], R::Ln10[1]})).value();
  }

  static T expm1(T X) {
    auto [Power, Lead, Rest] = expOfSum({X, 0});
    return copysign(fma(Rest, Power, fma(Lead, Power, Power - 1)), X);
  }

  static T tanh(T X) {
    // From here on the result rounds to 1.
    const T Twice = abs(clamp(X + X, Limits::digits));
    const T Rounded = fma(Twice, R::Log2E[0], Rounder);
    const T Power = number((bits(Rounded) << Fraction) + bits(1));
    const T Grown = fma(smallExpMinusOne(lessLogTwos(Twice, Rounded - Rounder)),
                        Power, Power - 1);
    return copysign(Grown / (Grown + 2), X);
  }

  static T log(T X) {
    auto [Power, Lead, Rest] = split(X);
    return fma(Power, R::Ln2[0], Lead + fma(Power, R::Ln2[1], Rest));
  }

  static T log2(T X) {
    const Logarithm Parts = split(X);
    return Parts.Power + scaledLog(Parts, R::Log2E);
  }

  static T log10(T X) {
    constexpr long double LogOfTwo = 0.301029995663981195213738894724493027L;
    constexpr T High = T(LogOfTwo), Low = T(LogOfTwo - High);
    const Logarithm Parts = split(X);
    return fma(Parts.Power, High,
               fma(Parts.Power, Low, scaledLog(Parts, R::Log10E)));
  }

  static T log1p(T X) {
    const T Rounded = 1 + X;
    auto [Power, Lead, Rest] = split(Rounded);
    Rest += (X - (Rounded - 1)) / Rounded;
    return copysign(fma(Power, R::Ln2[0], Lead + fma(Power, R::Ln2[1], Rest)),
                    X);
  }

  static T pow(T X, T Y) {
    // Their base is often negative, which the library is slow over.
    if (Y == 2 || Y == 3)
      return X * X * (Y == 3 ? X : 1);
    const Sum Exponent = multiply(Y, preciseLog(X));
    const bool HasLog = R::isPositiveNormal(X);
    const bool HasExp = hasNormalExp(Exponent.High);
    if (__builtin_expect(HasLog & HasExp, true))
      return expOfSum(Exponent).value();
    return __builtin_elementwise_pow(X, Y);
  }

  /// Newton's method, first for the reciprocal root, which needs no division.
  static T cbrt(T X) {
    // A number's bits are nearly a multiple of its logarithm.
    constexpr int Dropped = 8 * sizeof(T) - 32;
    constexpr auto Origin =
        uint32_t((Bias - 0.0496) * 4 / 3 * (1 << (Fraction - Dropped)));
    const T Size = abs(X);
    T Inverse =
        number(Bits(Origin - uint32_t(bits(Size) >> Dropped) / 3) << Dropped);
#pragma unroll
    for (int Step = 0; Step != (Dropped ? 3 : 2); ++Step)
      Inverse = fma(Inverse * (T(1) / 3),
                    fma(-Size * Inverse, Inverse * Inverse, 1), Inverse);
    const T Square = Inverse * Inverse, Root = X * Square;
    return fma(fma(-Root * Root, Root, X), Square * (T(1) / 3), Root);
  }

  static T sin(T X) {
    const T Rounded = fma(abs(X), 1 / R::Pi[0], Rounder);
    const T Sine = reducedSine(abs(X), Rounded - Rounder, Rounded);
    return number(bits(Sine) ^ (bits(X) & bits(-T(0))));
  }

  /// One reduction, by quarter turns, serves both.
  static T sincos(T X, T &Cosine) {
    const T Rounded = fma(abs(X), 2 / R::Pi[0], Rounder);
    T Angle = abs(X);
    for (T Part : R::Pi)
      Angle = fma(Rounded - Rounder, -Part / 2, Angle);
    const T Square = Angle * Angle;
    const T Odd = fma(Angle * Square, polynomial(Square, R::ShortSin), Angle);
    const T Even = fma(Square, polynomial(Square, R::ShortCos), 1);
    const Bits Quarters = bits(Rounded), Sign = bits(-T(0));
    constexpr int ToSign = 8 * sizeof(T) - 2;
    Cosine = number(bits(Quarters & 1 ? Odd : Even) ^
                    ((Quarters + 1) << ToSign & Sign));
    return number(bits(Quarters & 1 ? Even : Odd) ^
                  ((Quarters << ToSign ^ bits(X)) & Sign));
  }

  static T cos(T X) {
    const T Rounded = fma(abs(X), 1 / R::Pi[0], T(0.5)) + Rounder;
    return reducedSine(abs(X), Rounded - Rounder - T(0.5), Rounded);
  }
};

} // namespace
} // namespace lanewise

#define DEFINE(Name, Test) DEFINE_INLINE(T, Name, (T X), (X), Test)
DEFINE(exp, true)
DEFINE(exp2, true)
DEFINE(exp10, Math<T>::hasNormalExp(X *Format<T>::Ln10[0]))
DEFINE(expm1, Math<T>::hasNormalExp(X))
DEFINE(tanh, true)
DEFINE(log, Math<T>::isPositiveNormal(X))
DEFINE(log2, Math<T>::isPositiveNormal(X))
DEFINE(log10, Math<T>::isPositiveNormal(X))
DEFINE(log1p, Math<T>::isPositiveNormal(1 + X))
DEFINE(cbrt, Math<T>::isNormal(X))
DEFINE(sin, Math<T>::isModestAngle(X))
DEFINE(cos, Math<T>::isModestAngle(X))
DEFINE_INLINE(T, pow, (T X, T Y), (X, Y), true)

namespace lanewise {
/// Fast math allows `exp2(y * log2(x))`, which holds for positive `x`.
#define DEFINE_FAST_POWER(T)                                                   \
  T fastPower(T X, T Y) __asm__("lanewise.inline.pow.fast." #T);               \
  T fastPower(T X, T Y) {                                                      \
    if (__builtin_expect(Math<T>::isPositiveNormal(X), true))                  \
      return Math<T>::exp2(Y * Math<T>::log2(X));                              \
    return __builtin_elementwise_pow(X, Y);                                    \
  }
DEFINE_FAST_POWER(float)
DEFINE_FAST_POWER(double)

#define DEFINE_SINE_AND_COSINE(T)                                              \
  T sincos(T X, T &Cosine) __asm__("lanewise.inline.sincos." #T);              \
  T sincos(T X, T &Cosine) {                                                   \
    T Sine = Math<T>::sincos(X, Cosine);                                       \
    if (__builtin_expect(!Math<T>::isModestAngle(X), false)) {                 \
      Sine = __builtin_elementwise_sin(X);                                     \
      Cosine = __builtin_elementwise_cos(X);                                   \
    }                                                                          \
    return Sine;                                                               \
  }
DEFINE_SINE_AND_COSINE(float)
DEFINE_SINE_AND_COSINE(double)
} // namespace lanewise

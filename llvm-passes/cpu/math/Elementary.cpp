// The commonest math functions for one work-item, to be inlined before the
// vectorizer. A library call makes the kernel spill its vector registers, and
// keeps the pieces of a wide vector from overlapping.
//
// This is built to bitcode. It needs fused multiply-add. Each polynomial is a
// minimax fit for relative error, with its lowest term first.
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace {

template <typename T> struct Format;

template <> struct Format<float> {
  using Bits = uint32_t;
  // A constant is the sum of its parts.
  static constexpr float Pi[] = {0x1.921fb6p1f, -0x1.777a5cp-24f,
                                 -0x1.ee59dap-49f};
  static constexpr float Ln2[] = {0x1.62e43p-1f, -0x1.05c61p-29f};
  static constexpr float Log2E[] = {0x1.715476p0f, 0x1.4ae0cp-26f};
  /// (e^x - 1 - x) / x^2, for |x| <= ln(2) / 2.
  static constexpr float Exp[] = {0x1.fffffep-2f, 0x1.5554bp-3f, 0x1.555718p-5f,
                                  0x1.1227b8p-7f, 0x1.6b7182p-10f};
  /// (ln(1 + x) - x) / x^2, for 1 + x from sqrt(1/2) to sqrt(2).
  static constexpr float Log[] = {
      -0x1.fffff8p-2f, 0x1.55555p-2f,   -0x1.000432p-2f,
      0x1.99a41ap-3f,  -0x1.5425b6p-3f, 0x1.226ddep-3f,
      -0x1.0f4068p-3f, 0x1.0862bp-3f,   -0x1.38479ep-4f};
  /// (sin(x) - x) / x^3 in powers of x^2, for |x| <= pi / 2.
  static constexpr float Sin[] = {-0x1.555556p-3f, 0x1.11112ep-7f,
                                  -0x1.a0201cp-13f, 0x1.724556p-19f,
                                  -0x1.a98f42p-26f};
  /// Up to here, the parts of pi reduce an angle accurately.
  static constexpr float MaxAngle = 0x1p18f;
};

template <> struct Format<double> {
  using Bits = uint64_t;
  static constexpr double Pi[] = {0x1.921fb54442d18p1, 0x1.1a62633145c07p-53,
                                  -0x1.f1976b7ed8fbcp-109};
  static constexpr double Ln2[] = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
  static constexpr double Log2E[] = {0x1.71547652b82fep0,
                                     0x1.777d0ffda0d24p-56};
  static constexpr double Exp[] = {0x1p-1,
                                   0x1.5555555555559p-3,
                                   0x1.555555555554dp-5,
                                   0x1.111111110f64bp-7,
                                   0x1.6c16c16c1ab03p-10,
                                   0x1.a01a01b00a5ddp-13,
                                   0x1.a01a018e103dap-16,
                                   0x1.71ddf7f7e5e53p-19,
                                   0x1.27e5132ae412ap-22,
                                   0x1.af5f5eb2c41p-26,
                                   0x1.1f1a66d04bda1p-29};
  static constexpr double Log[] = {-0x1p-1,
                                   0x1.5555555555574p-2,
                                   -0x1.ffffffffffebap-3,
                                   0x1.9999999993ae5p-3,
                                   -0x1.5555555566e0fp-3,
                                   0x1.24924927ced8ap-3,
                                   -0x1.fffffff72647ep-4,
                                   0x1.c71c7003e312ap-4,
                                   -0x1.999999e34fcc5p-4,
                                   0x1.745d5d0f05337p-4,
                                   -0x1.55558d84eb563p-4,
                                   0x1.3b0d405456cdp-4,
                                   -0x1.2487adc9e4939p-4,
                                   0x1.116af1cd9f0d2p-4,
                                   -0x1.00e0966bce6c5p-4,
                                   0x1.dcaddde8152b1p-5,
                                   -0x1.b3a89506fa9a7p-5,
                                   0x1.ba81fccc99ee8p-5,
                                   -0x1.019d1d0786ac7p-4,
                                   0x1.d6b97c15704eap-5,
                                   -0x1.92edb554b5e6cp-6};
  static constexpr double Sin[] = {
      -0x1.5555555555555p-3,  0x1.11111111110c8p-7,   -0x1.a01a01a014d71p-13,
      0x1.71de3a52a0ce9p-19,  -0x1.ae6454d48813bp-26, 0x1.6123cd0d804c5p-33,
      -0x1.ae438651f7db3p-41, 0x1.8832df697d582p-49};
  static constexpr double MaxAngle = 0x1p32;
};

template <typename T> class Math : Format<T> {
  using F = Format<T>;
  using Bits = F::Bits;
  using Limits = std::numeric_limits<T>;

  static constexpr int Fraction = Limits::digits - 1;
  static constexpr int Bias = Limits::max_exponent - 1;
  /// Adding this rounds to an integer, which is then in the sum's low bits.
  static constexpr T Rounder = T(Bits(3) << (Fraction - 1));
  /// Past this power of two, a result is zero or infinite.
  static constexpr T MaxPower = Bias + Fraction + 2;

  static Bits bits(T X) { return std::bit_cast<Bits>(X); }
  static T number(Bits X) { return std::bit_cast<T>(X); }
  static T fma(T X, T Y, T Z) { return __builtin_elementwise_fma(X, Y, Z); }
  static T abs(T X) { return __builtin_elementwise_abs(X); }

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
    return fma(X * X, polynomial(X, F::Exp), X);
  }

  /// `X - N * ln(2)`.
  static T lessLogTwos(T X, T N) {
    return fma(N, -F::Ln2[1], fma(N, -F::Ln2[0], X));
  }

  /// `(1 + Small) * 2^N`, where `Rounded` is `Rounder + N`. Two factors reach
  /// the subnormal numbers and infinity.
  static T scale(T Small, T Rounded) {
    const Bits First = bits(Rounded) >> 1 << Fraction;
    const Bits Second = (bits(Rounded) << Fraction) - First;
    const T Factor = number(First + bits(1));
    return fma(Small, Factor, Factor) * number(Second + bits(1));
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
            Lead * Lead * polynomial(Lead, F::Log)};
  }

  /// `sin(X - Turns * pi)`, with the sign turned if `Rounded` is odd.
  static T reducedSine(T X, T Turns, T Rounded) {
    for (T Part : F::Pi)
      X = fma(Turns, -Part, X);
    const T Square = X * X;
    const T Sine = fma(X * Square, polynomial(Square, F::Sin), X);
    return number(bits(Sine) ^ bits(Rounded) << (8 * sizeof(T) - 1));
  }

public:
  static bool isPositiveNormal(T X) {
    return bits(X) - bits(Limits::min()) <
           bits(Limits::infinity()) - bits(Limits::min());
  }
  static bool isModestAngle(T X) { return abs(X) <= F::MaxAngle; }

  static T exp(T X) {
    X = clamp(X, MaxPower * F::Ln2[0]);
    const T Rounded = fma(X, F::Log2E[0], Rounder);
    return scale(smallExpMinusOne(lessLogTwos(X, Rounded - Rounder)), Rounded);
  }

  static T exp2(T X) {
    X = clamp(X, MaxPower);
    const T Rounded = X + Rounder;
    return scale(smallExpMinusOne((X - (Rounded - Rounder)) * F::Ln2[0]),
                 Rounded);
  }

  static T tanh(T X) {
    // From here on the result rounds to 1.
    const T Twice = abs(clamp(X + X, Limits::digits));
    const T Rounded = fma(Twice, F::Log2E[0], Rounder);
    const T Power = number((bits(Rounded) << Fraction) + bits(1));
    const T Grown = fma(smallExpMinusOne(lessLogTwos(Twice, Rounded - Rounder)),
                        Power, Power - 1);
    return __builtin_elementwise_copysign(Grown / (Grown + 2), X);
  }

  static T log(T X) {
    auto [Power, Lead, Rest] = split(X);
    return fma(Power, F::Ln2[0], Lead + fma(Power, F::Ln2[1], Rest));
  }

  static T log2(T X) {
    auto [Power, Lead, Rest] = split(X);
    return Power +
           fma(Lead, F::Log2E[0], fma(Lead, F::Log2E[1], Rest * F::Log2E[0]));
  }

  static T sin(T X) {
    const T Rounded = fma(abs(X), 1 / F::Pi[0], Rounder);
    const T Sine = reducedSine(abs(X), Rounded - Rounder, Rounded);
    return number(bits(Sine) ^ (bits(X) & bits(-T(0))));
  }

  static T cos(T X) {
    const T Rounded = fma(abs(X), 1 / F::Pi[0], T(0.5)) + Rounder;
    return reducedSine(abs(X), Rounded - Rounder - T(0.5), Rounded);
  }
};

} // namespace

// The rare arguments that fail `Test` go to the library.
#define DEFINE_FOR(T, Name, Test)                                              \
  T Name(T X) __asm__("lanewise.inline." #Name "." #T);                        \
  T Name(T X) {                                                                \
    if (__builtin_expect(Test, true))                                          \
      return Math<T>::Name(X);                                                 \
    return __builtin_elementwise_##Name(X);                                    \
  }
#define DEFINE(Name, Test)                                                     \
  DEFINE_FOR(float, Name, Test)                                                \
  DEFINE_FOR(double, Name, Test)

namespace lanewise {
DEFINE(exp, true)
DEFINE(exp2, true)
DEFINE(tanh, true)
DEFINE(log, Math<decltype(X)>::isPositiveNormal(X))
DEFINE(log2, Math<decltype(X)>::isPositiveNormal(X))
DEFINE(sin, Math<decltype(X)>::isModestAngle(X))
DEFINE(cos, Math<decltype(X)>::isModestAngle(X))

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
} // namespace lanewise

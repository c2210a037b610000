// What the inlined math functions know of `float` and `double`. Polynomials
// have their lowest term first, and most are minimax fits for relative error.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>

namespace lanewise {

template <typename T> struct Format;

template <> struct Format<float> {
  using Bits = uint32_t;
  // A constant is the sum of its parts.
  static constexpr float Pi[] = {0x1.921fb6p1f, -0x1.777a5cp-24f,
                                 -0x1.ee59dap-49f};
  static constexpr float Ln2[] = {0x1.62e43p-1f, -0x1.05c61p-29f};
  static constexpr float Log2E[] = {0x1.715476p0f, 0x1.4ae0cp-26f};
  static constexpr float Ln10[] = {0x1.26bb1cp1f, -0x1.12aabap-25f};
  static constexpr float Log10E[] = {0x1.bcb7b2p-2f, -0x1.5b235ep-27f};
  /// (e^x - 1 - x) / x^2, for |x| <= ln(2) / 2.
  static constexpr float Exp[] = {0x1.fffffep-2f, 0x1.5554bp-3f, 0x1.555718p-5f,
                                  0x1.1227b8p-7f, 0x1.6b7182p-10f};
  /// (ln(1 + x) - x) / x^2, for 1 + x from sqrt(1/2) to sqrt(2).
  static constexpr float Log[] = {
      -0x1.fffff8p-2f, 0x1.55555p-2f,   -0x1.000432p-2f,
      0x1.99a41ap-3f,  -0x1.5425b6p-3f, 0x1.226ddep-3f,
      -0x1.0f4068p-3f, 0x1.0862bp-3f,   -0x1.38479ep-4f};
  /// (2 atanh(x) - 2x - 2x^3 / 3) / x^5 in powers of x^2: Taylor's series.
  static constexpr float Atanh[] = {2.f / 5, 2.f / 7, 2.f / 9, 2.f / 11};
  /// (sin(x) - x) / x^3 in powers of x^2, for |x| <= pi / 2.
  static constexpr float Sin[] = {-0x1.555556p-3f, 0x1.11112ep-7f,
                                  -0x1.a0201cp-13f, 0x1.724556p-19f,
                                  -0x1.a98f42p-26f};
  /// The same, and (cos(x) - 1) / x^2, for |x| <= pi / 4.
  static constexpr float ShortSin[] = {-0x1.555552p-3f, 0x1.110bc8p-7f,
                                       -0x1.9a96f8p-13f};
  static constexpr float ShortCos[] = {-0x1.000000p-1f, 0x1.55554cp-5f,
                                       -0x1.6c0d5ep-10f, 0x1.9a3916p-16f};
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
  static constexpr double Ln10[] = {0x1.26bb1bbb55516p1,
                                    -0x1.f48ad494ea3e9p-53};
  static constexpr double Log10E[] = {0x1.bcb7b1526e50ep-2,
                                      0x1.95355baaafad3p-57};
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
  static constexpr double Atanh[] = {2. / 5,  2. / 7,  2. / 9,  2. / 11,
                                     2. / 13, 2. / 15, 2. / 17, 2. / 19,
                                     2. / 21, 2. / 23};
  static constexpr double Sin[] = {
      -0x1.5555555555555p-3,  0x1.11111111110c8p-7,   -0x1.a01a01a014d71p-13,
      0x1.71de3a52a0ce9p-19,  -0x1.ae6454d48813bp-26, 0x1.6123cd0d804c5p-33,
      -0x1.ae438651f7db3p-41, 0x1.8832df697d582p-49};
  static constexpr double ShortSin[] = {
      -0x1.5555555555554p-3, 0x1.1111111110a9dp-7,   -0x1.a01a019e43442p-13,
      0x1.71de374494dfep-19, -0x1.ae5fb72fd005ap-26, 0x1.5ded7634bacb2p-33};
  static constexpr double ShortCos[] = {
      -0x1.0000000000000p-1, 0x1.5555555555550p-5,   -0x1.6c16c16c15a85p-10,
      0x1.a01a019d870bap-16, -0x1.27e4f897cf216p-22, 0x1.1eea4363761b1p-29,
      -0x1.8fd740673ab74p-37};
  static constexpr double MaxAngle = 0x1p32;
};

template <typename T> struct Real : Format<T> {
  using Bits = Format<T>::Bits;
  using Limits = std::numeric_limits<T>;

  static constexpr int Fraction = Limits::digits - 1;
  static constexpr int Bias = Limits::max_exponent - 1;

  static Bits bits(T X) { return std::bit_cast<Bits>(X); }
  static T number(Bits X) { return std::bit_cast<T>(X); }
  static T fma(T X, T Y, T Z) { return __builtin_elementwise_fma(X, Y, Z); }
  static T abs(T X) { return __builtin_elementwise_abs(X); }
  static T copysign(T X, T Y) { return __builtin_elementwise_copysign(X, Y); }
  static T trunc(T X) { return __builtin_elementwise_trunc(X); }

  static bool isPositiveNormal(T X) {
    return bits(X) - bits(Limits::min()) <
           bits(Limits::infinity()) - bits(Limits::min());
  }
  static bool isNormal(T X) { return isPositiveNormal(abs(X)); }
};

} // namespace lanewise

/// Defines, for both types `T`, a function that InlineMath.cpp looks for. The
/// rare arguments that fail `Test` go to the library.
#define DEFINE_INLINE(Result, Name, Parameters, Arguments, Test)               \
  DEFINE_INLINE_FOR(float, f, Result, Name, Parameters, Arguments, Test)       \
  DEFINE_INLINE_FOR(double, , Result, Name, Parameters, Arguments, Test)
#define DEFINE_INLINE_FOR(Type, Suffix, Result, Name, Parameters, Arguments,   \
                          Test)                                                \
  namespace lanewise::of_##Type {                                              \
    using T = Type;                                                            \
    Result Name Parameters __asm__("lanewise.inline." #Name "." #Type);        \
    Result Name Parameters {                                                   \
      const Result Usual = Math<T>::Name Arguments;                            \
      return __builtin_expect(Test, true)                                      \
                 ? Usual                                                       \
                 : __builtin_##Name##Suffix Arguments;                         \
    }                                                                          \
  }

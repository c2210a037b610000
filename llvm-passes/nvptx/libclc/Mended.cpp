// What stands in for the functions of libclc that miss SYCL's limits. This is
// compiled to bitcode when Lanewise is built.

// libclc's, under the names that OpenCL C gives them too.
#define DECLARE(T)                                                             \
  T erfc(T), exp(T), exp10(T), exp2(T), lgamma(T), log2(T), sinpi(T);          \
  T fmod(T, T), ldexp(T, int), pow(T, T), remainder(T, T);
DECLARE(float)
DECLARE(double)
#undef DECLARE

namespace {

constexpr double Pi = 3.14159265358979323846;

/// Two factors, as their product may overflow where its reciprocal has a value.
struct Factors {
  double First, Second;
};

/// X is positive. libclc takes the exponential of lgamma, which is accurate
/// only where that is small.
Factors gammaOf(double X) {
  if (X < 1)
    return {exp(lgamma(X + 1)), 1 / X};
  if (X < 16) {
    double Product = 1;
    while (X >= 2)
      Product *= --X;
    return {exp(lgamma(X)), Product};
  }
  if (X > 200)
    return {__builtin_inf(), 1};
  // Stirling's series.
  double Y = 1 / (X * X);
  double Series =
      (1.0 / 12 -
       Y * (1.0 / 360 -
            Y * (1.0 / 1260 -
                 Y * (1.0 / 1680 - Y * (1.0 / 1188 - Y * 691 / 360360))))) /
      X;
  double Root = pow(X, X / 2 - 0.25);
  return {Root * exp(-X) * exp(Series) * 2.50662827463100050242, Root};
}

bool isTiny(float X) { return __builtin_fabsf(X) < __FLT_MIN__; }

} // namespace

#define MENDED(Result, Name, ...)                                              \
  Result mended_##Name(__VA_ARGS__) __asm__("lanewise_mended_" #Name);         \
  Result mended_##Name(__VA_ARGS__)

MENDED(double, tgamma, double X) {
  if (X == 0 || __builtin_isnan(X))
    return 1 / X;
  if (X < 0 && X == __builtin_floor(X))
    return __builtin_nan("");
  auto [First, Second] = gammaOf(__builtin_fabs(X));
  if (X > 0)
    return First * Second;
  // Near 0 the second factor is -1 / X.
  return X > -1 ? Pi / sinpi(X) / First : -Pi / (X * sinpi(X)) / First / Second;
}

MENDED(float, tgammaf, float X) { return float(mended_tgamma(X)); }

/// libclc overflows an integer where the result is far out of range.
MENDED(double, pow, double X, double Y) {
  if (!(__builtin_fabs(Y) > 1024) || __builtin_isinf(Y) || __builtin_isnan(X))
    return pow(X, Y);
  bool IsWhole = Y == __builtin_floor(Y);
  if (X < 0 && !IsWhole && !__builtin_isinf(X))
    return __builtin_nan("");
  double Base = __builtin_fabs(X), Exponent = Y * log2(Base);
  double Size = Exponent > 2048    ? __builtin_inf()
                : Exponent < -2048 ? 0
                                   : pow(Base, Y);
  bool IsOdd = IsWhole && Y / 2 != __builtin_floor(Y / 2);
  return IsOdd ? __builtin_copysign(Size, X) : Size;
}

// In single precision, libclc takes denormal operands and results for zero.

MENDED(float, ldexpf, float X, int N) { return float(ldexp(double(X), N)); }

#define MEND_UNARY(Name)                                                       \
  MENDED(float, Name##f, float X) {                                            \
    float Result = Name(X);                                                    \
    return isTiny(Result) ? float(Name(double(X))) : Result;                   \
  }
MEND_UNARY(erfc)
MEND_UNARY(exp)
MEND_UNARY(exp10)
MEND_UNARY(exp2)

#define MEND_BINARY(Name, Wide)                                                \
  MENDED(float, Name##f, float X, float Y) {                                   \
    float Result = Name(X, Y);                                                 \
    return isTiny(Result) || isTiny(X) || isTiny(Y)                            \
               ? float(Wide(double(X), double(Y)))                             \
               : Result;                                                       \
  }
MEND_BINARY(fmod, fmod)
MEND_BINARY(pow, mended_pow)
MEND_BINARY(remainder, remainder)

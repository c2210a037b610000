// The inlined math functions are far inside SYCL's limits, agree with the C
// library on special values, and give exact powers and roots exactly.
//
// RUN: %cxx %s -o %t && %t
#include <sycl/sycl.hpp>

#include "check.h"

#include <random>
#include <vector>

#ifndef RANDOM_PAIRS
#define RANDOM_PAIRS 20000
#endif

using Exact = long double;
template <typename T> using Pairs = std::vector<std::pair<T, T>>;

template <typename T> static Pairs<T> makePairs() {
  using Limits = std::numeric_limits<T>;
  Pairs<T> All;
  const T Specials[] = {0,
                        1,
                        2,
                        3,
                        4,
                        7,
                        T(0.5),
                        T(2.5),
                        126,
                        127,
                        128,
                        1022,
                        1023,
                        1024,
                        1 / Limits::epsilon() + 1,
                        Limits::denorm_min(),
                        Limits::min(),
                        Limits::max(),
                        Limits::infinity(),
                        Limits::quiet_NaN()};
  for (T X : Specials)
    for (T Y : Specials)
      All.insert(All.end(), {{X, Y}, {-X, Y}, {X, -Y}, {-X, -Y}});

  std::mt19937 Random(1);
  std::uniform_real_distribution<T> Unit(-1, 1);
  auto Draw = [&](int Span) {
    return std::ldexp(Unit(Random), int(Random() % (2 * Span)) - Span);
  };
  for (int Count = 0; Count < RANDOM_PAIRS; Count += 4) {
    const T Base = 1 + Unit(Random) / 2, Y = Draw(8);
    // Among them are powers near the ends of the range, and near ties.
    All.insert(All.end(),
               {{Draw(10), Draw(6)},
                {Draw(Limits::max_exponent), Draw(Limits::max_exponent)},
                {Base, Unit(Random) * Limits::max_exponent / std::log2(Base)},
                {std::round(Draw(20)) / 2 * Y, Y}});
  }
  return All;
}

template <typename T> static Exact errorInUlps(T Actual, Exact Expected) {
  using Limits = std::numeric_limits<T>;
  if (std::isnan(Actual) || std::isnan(Expected))
    return std::isnan(Actual) == std::isnan(Expected) ? 0 : INFINITY;
  if (std::signbit(Actual) != std::signbit(Expected))
    return INFINITY;
  if (Actual == T(Expected))
    return 0;
  const int Exponent = std::max(std::ilogb(Expected), Limits::min_exponent - 1);
  return std::ldexp(std::abs(Actual - Expected), Limits::digits - 1 - Exponent);
}

template <typename T, typename Function>
static void check(const char *Name, Exact Limit, const Pairs<T> &Arguments,
                  Function Apply) {
  static sycl::queue Queue;
  auto *In = sycl::malloc_shared<std::pair<T, T>>(Arguments.size(), Queue);
  T *Out = sycl::malloc_shared<T>(Arguments.size(), Queue);
  std::uninitialized_copy(Arguments.begin(), Arguments.end(), In);
  Queue
      .parallel_for(
          Arguments.size(),
          [=](size_t I) { Out[I] = Apply(In[I].first, In[I].second); })
      .wait();
  for (size_t I = 0; I < Arguments.size(); ++I) {
    const auto [X, Y] = Arguments[I];
    const Exact Error = errorInUlps(Out[I], Apply(Exact(X), Exact(Y)));
    if (!(Error <= Limit))
      std::printf("%s(%a, %a) is %a, off by %Lg\n", Name, X, Y, Out[I], Error);
    EXPECT(Error <= Limit);
  }
  sycl::free(In, Queue);
  sycl::free(Out, Queue);
}

static float exp10Of(float X) { return sycl::exp10(X); }
static double exp10Of(double X) { return sycl::exp10(X); }
static Exact exp10Of(Exact X) { return exp10l(X); }

template <typename T> static int smallInt(T X) {
  return std::abs(X) < 5000 ? int(X) : 0;
}

template <typename T> static T fractionAndExponent(T X, bool WantsExponent) {
  int Exponent = 0;
  const T Fraction = std::frexp(X, &Exponent);
  return WantsExponent && std::isfinite(X) ? Exponent : Fraction;
}

template <typename T> static T sineOrCosine(T X, bool WantsSine) {
  const T Both[] = {std::cos(X), std::sin(X)};
  return Both[WantsSine];
}

#define CHECK_ON(Arguments, Limit, Expression)                                 \
  check(#Expression, Limit, Arguments,                                         \
        [](auto X, [[maybe_unused]] auto Y) -> decltype(X) {                   \
          return Expression;                                                   \
        })

template <typename T> static void checkAll() {
  const Pairs<T> Any = makePairs<T>();
  CHECK_ON(Any, 1.5, std::pow(X, Y));
  CHECK_ON(Any, 1, exp10Of(X));
  CHECK_ON(Any, 1.5, std::expm1(X));
  CHECK_ON(Any, 1.5, std::log1p(X));
  CHECK_ON(Any, 2, std::log10(X));
  CHECK_ON(Any, 1, std::cbrt(X));
  // With both on one operand, one reduction serves them.
  CHECK_ON(Any, 3.5, sineOrCosine(X, Y < 0));
  CHECK_ON(Any, 0, std::fmod(X, Y));
  CHECK_ON(Any, 0, std::remainder(X, Y));
  CHECK_ON(Any, 0, std::ldexp(X, smallInt(Y)));
  CHECK_ON(Any, 0, std::ilogb(X));
  CHECK_ON(Any, 0, fractionAndExponent(X, Y < 0));

  Pairs<T> ExactPowers, PowersOfTen;
  for (int Base = 2; Base < 3000; ++Base)
    for (int N = 1;
         std::pow(Exact(Base), N) * std::numeric_limits<T>::epsilon() < 2;
         ++N) {
      ExactPowers.emplace_back(Base, N);
      if (Base == 10)
        PowersOfTen.emplace_back(std::pow(Exact(Base), N), N);
    }
  CHECK_ON(ExactPowers, 0, std::pow(X, Y));
  CHECK_ON(ExactPowers, 0, std::pow(X * X, decltype(X)(0.5)));
  CHECK_ON(ExactPowers, 0, X < 256 ? std::cbrt(X * X * X) : X);
  CHECK_ON(PowersOfTen, 0, exp10Of(Y));
  CHECK_ON(PowersOfTen, 0, std::log10(X));
}

int main() {
  checkAll<float>();
  checkAll<double>();
}

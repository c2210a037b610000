// The built-in functions at their edges, and the types that they take.
// RUN: %cxx %s -o %t && %t

#include <sycl/sycl.hpp>

#include "Inputs/kernel_check.h"

using sycl::float2;
using sycl::float3;
using sycl::half;
using sycl::int2;

#define HAS_TYPE(Type, ...)                                                    \
  static_assert(std::is_same_v<decltype(__VA_ARGS__), Type>)
HAS_TYPE(float, sycl::pow(1.0f, 2));
HAS_TYPE(double, sycl::fmax(1.0f, 2.0));
HAS_TYPE(half, sycl::sqrt(half()));
HAS_TYPE(float2, sycl::fmin(sycl::float4().lo(), 1));
HAS_TYPE(sycl::short2, sycl::isnan(sycl::half2()));
HAS_TYPE(sycl::mbool3, sycl::isless(sycl::mfloat3(), sycl::mfloat3()));
HAS_TYPE(short, sycl::upsample(int8_t(), uint8_t()));

HAS_TYPE(double, sycl::nan(std::integral_constant<uint64_t, 1>()));
// SYCL fixes which template parameters come first.
HAS_TYPE(float2, sycl::step<float2>(1.0f, float2()));
HAS_TYPE(float2, sycl::smoothstep<float2>(0.0f, 1.0f, float2()));
HAS_TYPE(float, sycl::frexp<int *>(1.0f, nullptr));
HAS_TYPE(float2, sycl::frexp<float2, int2 *>(float2(), nullptr));
HAS_TYPE(float, sycl::remquo<int *>(1.0f, 1.0f, nullptr));

/// Unqualified calls are not ambiguous with the standard library's.
namespace both {
using namespace sycl;
using namespace std;
HAS_TYPE(double, sqrt(2.0) + sqrt(2) + pow(2.0f, 2.0));
HAS_TYPE(float, fabs(1.0f) + exp(1.0f));
HAS_TYPE(int, abs(1) + max(1, 2));
} // namespace both

static bool isNegativeZero(float X) { return X == 0 && sycl::signbit(X); }

static void checkMath(int One) {
  const float Inf = INFINITY * One;
  float Second = 0;
  int Integer = 0;
  assert(sycl::fract(-1e-20f * One, &Second) < 1 && Second == -1);
  assert(isNegativeZero(sycl::modf(-Inf, &Second)) && Second == -Inf);
  assert(sycl::frexp(48.0f * One, &Integer) == 0.75f && Integer == 6);
  assert(sycl::remquo(-201.5f * One, 2.0f, &Integer) == 0.5f &&
         Integer == -101);
  assert(sycl::lgamma_r(-0.5f * One, &Integer) > 1 && Integer == -1);
  float2 Cosines;
  assert(
      equal(sycl::sincos(float2(One - 1), sycl::private_ptr<float2>(&Cosines)),
            float2(0)));
  assert(equal(Cosines, float2(1)));

  assert(isNegativeZero(sycl::sinpi(-3.0f * One)));
  assert(sycl::tanpi(0.5f * One) == Inf && sycl::tanpi(1.5f * One) == -Inf);
  assert(sycl::pown(-1.0f, 16777217 * One) == -1);
  assert(sycl::isnan(sycl::powr(1.0f, Inf)));
  assert(sycl::rootn(-0.0f, -3 * One) == -Inf);
  assert(sycl::maxmag(-3.0f * One, 2.0f) == -3);
  assert(sycl::isnan(sycl::nan(5U * One)));
  assert(equal(sycl::ilogb(float2(8, 0.25f) * One), int2(3, -2)));
#ifndef DEVICE_LACKS_FP16
  assert(sycl::nextafter(half(One), half(2)) == 1 + 0x1p-10f);
#endif
  assert(sycl::native::divide(1.0f, 4.0f * One) ==
         sycl::half_precision::recip(4.0f));
}

static void checkIntegers(int One) {
  assert(sycl::abs(-5 * One) == 5 && sycl::abs(-0.5f * One) == 0.5f);
  assert(sycl::abs_diff(3U * One, UINT_MAX) == UINT_MAX - 3);
  assert(sycl::add_sat(int8_t(100 * One), int8_t(100)) == 127);
  assert(sycl::sub_sat(uint8_t(One), uint8_t(2)) == 0);
  assert(sycl::hadd(INT_MAX, INT_MAX - One) == INT_MAX - 1);
  assert(sycl::rhadd(-3 * One, 0) == -1);
  assert(sycl::clz(short(One)) == 15 && sycl::ctz(One - 1L) == 64);
  assert(sycl::popcount(char(-One)) == 8);
  assert(sycl::rotate(int8_t(-127 * One), int8_t(9)) == 3);
  assert(sycl::mul_hi(ULONG_MAX, 4UL * One) == 3);
  assert(sycl::mad_hi(INT_MIN, 4 * One, 10) == 8);
  assert(sycl::mad_sat(LONG_MIN, 2L * One, 5L) == LONG_MIN);
  assert(sycl::mad24(-3 * One, 4, 2) == -10);
  assert(sycl::upsample(short(-One), sycl::ushort(2)) == -65534);
  assert(equal(sycl::clamp(int2(-4, 9) * One, 0, 5), int2(0, 5)));
}

static void checkGeometry(int One) {
  const float3 X(One, 0, 0), Y(0, One, 0);
  assert(equal(sycl::cross(X, Y), float3(0, 0, 1)));
  assert(sycl::dot(X + Y, 3 * Y) == 3);
  assert(sycl::distance(3 * X, 4 * Y) == 5);
  assert(sycl::length(float2(3, 4) * (0x1p100f * One)) == 5 * 0x1p100f);
#ifndef DEVICE_LACKS_FP16
  assert(sycl::length(sycl::half2(300, 400) * One) == 500);
#endif
  assert(equal(sycl::normalize(X - X), float3(0)));
  assert(equal(sycl::normalize(float2(-INFINITY, One)), float2(-1, 0)));

  assert(equal(sycl::mix(X, Y, 0.25f), float3(0.75f, 0.25f, 0)));
  assert(equal(sycl::step(0.5f, X), X));
  assert(sycl::smoothstep(0.0f, 4.0f, 1.0f * One) == 0.15625f);
  assert(sycl::clamp(NAN * One, 2.0f, 3.0f) == 2);
  assert(sycl::sign(NAN * One) == 0 && isNegativeZero(sycl::sign(-0.0f * One)));
}

static void checkRelations(int One) {
  const float2 Values(One, NAN);
  assert(equal(sycl::isnan(Values), int2(0, -1)));
  assert(equal(sycl::isordered(Values, Values), int2(-1, 0)));
#ifndef DEVICE_LACKS_FP16
  assert(!sycl::isnormal(half(1e-6f * One)) && sycl::isnormal(1e-6f * One));
#endif
  assert(sycl::any(int2(One, -1)) && !sycl::all(int2(One, -1)));
  assert(equal(sycl::select(int2(1), int2(2), int2(One, -One)), int2(1, 2)));
  assert(sycl::select(1, 2, One == 1) == 2);
  assert(sycl::bitselect(3.0f * One, -1.0f, -0.0f) == -3);
}

int main() {
  onHostAndDevice([](int One) {
    checkMath(One);
    checkIntegers(One);
    checkGeometry(One);
    checkRelations(One);
  });
}

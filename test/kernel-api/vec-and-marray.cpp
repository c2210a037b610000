// vec, its swizzles and marray: layout, construction, operators, conversion.
// RUN: %cxx %s -o %t && %t

#define SYCL_SIMPLE_SWIZZLES
#include <sycl/sycl.hpp>

#include "Inputs/kernel_check.h"

using sycl::float2;
using sycl::float4;
using sycl::int2;
using sycl::int4;
using sycl::rounding_mode;

static_assert(sizeof(sycl::float3) == 16 && alignof(sycl::float3) == 16);
static_assert(sizeof(sycl::double16) == 128 && alignof(sycl::double16) == 64);
static_assert(sizeof(sycl::mfloat3) == 12 && alignof(sycl::mfloat3) == 4);
static_assert(std::is_trivially_copyable_v<float4> &&
              std::is_trivially_default_constructible_v<float4> &&
              std::is_standard_layout_v<float4>);
static_assert(int4(int2(1, 2), 3, 4.5)[3] == 4);
static_assert(!std::is_constructible_v<int4, int2, int>);
static_assert(!std::is_convertible_v<int, int4>);
static_assert(!std::is_invocable_v<std::modulus<>, float4, float4>);
static_assert(!std::is_invocable_v<std::plus<>, float4, int4>);
static_assert(std::is_assignable_v<decltype(int4().yx()), int2>);
static_assert(!std::is_assignable_v<decltype(int4().xx()), int2>);
static_assert(!std::is_copy_assignable_v<decltype(int4().xx())>);

struct Colour : float4 {
  using float4::float4;
};

static void checkOperators(int One) {
  int4 V(One, 2, 3, 4);
  assert(equal(10 - V * V % 7, int4(9, 6, 8, 8)));
  assert(equal(V > 2 && V != 4, int4(0, 0, -1, 0)));
  assert(equal(!(V & 1), int4(0, -1, 0, -1)) && equal(~V, -V - 1));
  const int4 Old = V++;
  V <<= 1;
  assert(equal(Old, int4(1, 2, 3, 4)) && equal(V, int4(4, 6, 8, 10)));
  assert(equal(float2(One, 2) * 0.5, float2(0.5f, 1)));
  assert(equal(Colour(One, 2, 3, 4) + 1, float4(2, 3, 4, 5)));

  const sycl::vec<int, 1> Single = One;
  assert(Single + 1 == 2 && static_cast<double>(Single) == 1);

  assert((sycl::vec<float, 1>{One} == 1));

  sycl::marray<short, 5> M(sycl::mshort2(One, 2), 3, 4, 5);
  M *= M;
  assert(M[4] == 25 && (M > 4)[2] && !(M > 4)[1]);
  M = One;
  assert(equal(M, sycl::marray<short, 5>(1)));
}

static void checkSwizzles(int One) {
  int4 V(One, 2, 3, 4);
  assert(equal(int4(V.wzyx()), int4(4, 3, 2, 1)));
  assert(equal(V.lo() + V.odd(), int2(3, 6)));
  assert(V.bgr().hi().x() == 1 && V.swizzle<sycl::elem::w>() == 4);
  V.xy() = V.yx();
  V.hi() += V.lo();
  assert(equal(V, int4(2, 1, 5, 5)));
  int4 Other(0);
  Other.zx() = V.zx();
  Other.odd() = 7;
  ++Other.xy();
  assert(equal(Other, int4(3, 8, 5, 7)));

  int Memory[6] = {0, 0, 0, One, 2, 3};
  sycl::int3 Loaded;
  Loaded.load(1, Memory);
  Loaded.zy().store(0, sycl::private_ptr<int>(Memory));
  assert(Memory[0] == 3 && Memory[1] == 2 && Memory[2] == 0);
}

static void checkConversions(int One) {
  const float2 Halves = float2(2.5f, -1.5f) * One;
  assert(equal(Halves.convert<int>(), int2(2, -2)));
  int2 Total(1, 2);
  Total += {10, 20};
  assert(equal(Total, int2(11, 22)));
  assert(equal(Halves.convert<int, rounding_mode::rtz>(), int2(2, -1)));
  static_assert(std::is_same_v<sycl::cl_int2, int2>);
  assert(equal(Halves.convert<int, rounding_mode::rte>(), int2(2, -2)));
  assert(equal(Halves.convert<int, rounding_mode::rtp>(), int2(3, -1)));
  assert(equal(Halves.convert<int, rounding_mode::rtn>(), int2(2, -2)));

  const int2 Large = int2(INT_MAX, -0x1000001) * One;
  assert(equal(Large.convert<float, rounding_mode::rtz>(),
               float2(0x7fffff80, -0x1000000)));
  assert(equal(Large.convert<float, rounding_mode::rtn>(),
               float2(0x7fffff80, -0x1000002)));
#ifndef DEVICE_LACKS_FP16
  assert(equal(Large.convert<sycl::half, rounding_mode::rtp>(),
               sycl::half2(INFINITY, -65504)));
#endif
  assert(equal(
      (sycl::double2(1e-60, 1e60) * One).convert<float, rounding_mode::rtn>(),
      float2(0, FLT_MAX)));
  assert(equal(float2(One, -2).as<sycl::uint2>(),
               sycl::uint2(0x3f800000, 0xc0000000)));
}

int main() {
  onHostAndDevice([](int One) {
    checkOperators(One);
    checkSwizzles(One);
    checkConversions(One);
  });
}

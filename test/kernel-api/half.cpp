// half and bfloat16 round to nearest even, with or without F16C instructions.
// UNSUPPORTED: no-fp16
// RUN: %cxx %s -o %t && %t
// RUN: env LANEWISE_CPU=x86-64 %t

#include <sycl/sycl.hpp>

#include "Inputs/kernel_check.h"

using sycl::half;
using sycl::ext::oneapi::bfloat16;

using Half = std::numeric_limits<half>;
static_assert(Half::max() == 65504 && Half::min() == 0x1p-14f &&
              Half::denorm_min() == 0x1p-24f && Half::epsilon() == 0x1p-10f);
static_assert(Half::digits10 == 3 && Half::max_digits10 == 5 &&
              Half::min_exponent == -13 && Half::max_exponent == 16 &&
              Half::min_exponent10 == -4 && Half::max_exponent10 == 4);
static_assert(std::numeric_limits<bfloat16>::max() == 0x1.fep127f);
static_assert(std::is_same_v<decltype(half() * 2), half>);
static_assert(std::is_same_v<decltype(half() * 2.0f), float>);
static_assert(sycl::known_identity_v<sycl::maximum<>, half> == -INFINITY);

int main() {
  onHostAndDevice([](int One) {
    assert(half(2048) + One == 2048 && half(2050) + One == 2052);
    assert(half(One + 0x1p-11 + 0x1p-40) > 1 && "a double is rounded once");
    assert(sycl::isinf(half(300 * One) * half(300)));
    assert(sycl::bit_cast<uint16_t>(-half(One)) == 0xbc00);
    assert(sycl::sqrt(half(9 * One)) == 3);

    bfloat16 B = 256 * One;
    ++B;
    assert(B == 256);
    B += 3;
    assert(B == 260);
    assert(sycl::isnan(bfloat16(sycl::bit_cast<float>(0x7f800000 + One))));
    assert(half(B) == 260);
  });
}

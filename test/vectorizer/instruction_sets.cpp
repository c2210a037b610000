// The operations that each instruction set lowers in its own way.
// RUN: %cxx %s -o %t && %t
// RUN: env LANEWISE_CPU=x86-64 at-each-size %t
// RUN: %if avx2 %{ env LANEWISE_CPU=x86-64-v3 at-each-size %t %}
// RUN: %if avx512vl %{ env LANEWISE_CPU=x86-64-v4 at-each-size %t %}

// The code of all three is checked on any machine.
// RUN: rm -rf %t.images && lanewise inspect --extract %t.images %t
// DEFINE: %{asm} = lanewise-device-compiler %t.images/*.bc --emit=asm
// RUN: %{asm} --cpu=x86-64 | FileCheck %s --check-prefix=SSE2 --implicit-check-not=ymm
// RUN: %{asm} --cpu=x86-64-v3 | FileCheck %s --check-prefix=AVX2 --implicit-check-not=zmm
// RUN: %{asm} --cpu=x86-64-v4 | FileCheck %s --check-prefix=AVX512
// SSE2-DAG: Sleef_sinf4_u35sse2
// SSE2-DAG: divpd %xmm
// AVX2-DAG: Sleef_sinf8_u35avx2
// AVX2-DAG: {{vpermd|vpermps}} {{.*}}%ymm
// AVX2-DAG: vdivpd {{.*}}%ymm
// AVX512-DAG: Sleef_sinf16_u35avx512f
// AVX512-DAG: {{vpermd|vpermps}} {{.*}}%zmm
// AVX512-DAG: vdivpd {{.*}}%zmm
#include "check.h"

#include <sycl/sycl.hpp>

#include <cmath>
#include <cstdint>

constexpr int Count = 192;

struct Columns {
  float Sine[Count];
  double Log[Count];
  int Quotient[Count], Shuffled[Count], Source[Count];
  uint64_t Remainder[Count];
  uint8_t Odd[Count];
};

/// The last few are past the range of SLEEF's log1p.
double logInput(int I) { return I < 180 ? I + 1.0 : I * 9e305; }

int main() {
  sycl::queue Queue;
  auto *Out = sycl::malloc_shared<Columns>(1, Queue);
  *Out = {};
  Queue
      .parallel_for(sycl::nd_range<1>(Count, 64),
                    [=](sycl::nd_item<1> Item) {
                      int I = Item.get_global_id(0);
                      sycl::sub_group Group = Item.get_sub_group();
                      Out->Sine[I] = sycl::sin(float(I));
                      Out->Log[I] = sycl::log1p(logInput(I));
                      Out->Quotient[I] = (INT32_MIN + I) / (I - 200);
                      Out->Remainder[I] = (uint64_t(I) << I / 4) % (I + 1);
                      int Lane = I * I % Group.get_local_linear_range();
                      Out->Source[I] = I - Group.get_local_linear_id() + Lane;
                      Out->Shuffled[I] =
                          sycl::select_from_group(Group, I, Lane);
                      if (I % 2 != 0 || I >= 64)
                        Out->Odd[I] = I;
                    })
      .wait();
  for (int I = 0; I != Count; ++I) {
    EXPECT(std::fabs(Out->Sine[I] - std::sin(double(I))) < 3e-7);
    EXPECT(std::fabs(Out->Log[I] / std::log1p(logInput(I)) - 1) < 1e-15);
    EXPECT(Out->Quotient[I] == (INT32_MIN + I) / (I - 200));
    EXPECT(Out->Remainder[I] == (uint64_t(I) << I / 4) % (I + 1));
    EXPECT(Out->Shuffled[I] == Out->Source[I]);
    EXPECT(Out->Odd[I] == (I % 2 != 0 || I >= 64 ? I : 0));
  }
  sycl::free(Out, Queue);
}

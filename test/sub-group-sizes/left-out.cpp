// A size that one target lacks costs that kernel on that target, and no more.
//
// RUN: %cxx %s -o %t && %t
// RUN: %cxx -Wno-error -fsycl-targets=amd_gpu_gfx90a,native_cpu %s -o %t 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=warning:
// RUN: lanewise inspect %t | FileCheck %s --check-prefix=HOLDS
// RUN: %t
//
// CHECK: warning: kernel 'Sized<8>' is left out for amd_gpu_gfx90a
// CHECK: warning: kernel 'Sized<32>' is left out for amd_gpu_gfx90a
// CHECK: warning: kernel 'Sized<128>' is left out for amd_gpu_gfx90a
// CHECK: warning: kernel 'Sized<128>' is left out for native_cpu
//
// HOLDS: target: amd_gpu_gfx90a
// HOLDS-NOT: target:
// HOLDS: symbol: _ZTS5SizedILj4294967295EE
// HOLDS-NEXT: sub_group_size: 64
#include <sycl/sycl.hpp>

#include "check.h"

namespace ex = sycl::ext::oneapi::experimental;

template <uint32_t> class Sized;

template <uint32_t N> uint32_t run(sycl::queue &Queue, uint32_t *Seen) {
  Queue
      .parallel_for<Sized<N>>(
          sycl::nd_range<1>(128, 128), ex::properties{ex::sub_group_size<N>},
          [=](sycl::nd_item<1> It) {
            if (It.get_global_id(0) == 0)
              *Seen = It.get_sub_group().get_max_local_range()[0];
          })
      .wait();
  return *Seen;
}

int main() {
  sycl::queue Queue;
  auto *Seen = sycl::malloc_shared<uint32_t>(1, Queue);
  EXPECT(run<8>(Queue, Seen) == 8);
  EXPECT(run<32>(Queue, Seen) == 32);
  EXPECT_THROWS(kernel_not_supported, run<128>(Queue, Seen));
  Queue.wait();
  EXPECT(*Seen == 32);
  EXPECT(run<64>(Queue, Seen) == 64);
  EXPECT(run<ex::named_sub_group_size::primary>(Queue, Seen) ==
         Queue.get_device()
             .get_info<sycl::info::device::primary_sub_group_size>());
  sycl::free(Seen, Queue);
}

// One untemplated kernel branches on its size. Each target gets one kernel, in
// which only that target's side is left.
//
// RUN: %cxx -fsycl-targets=native_cpu,nvidia_gpu_sm_90 %s -o %t && %t
// RUN: lanewise inspect %t | FileCheck %s --check-prefix=HOLDS
// RUN: %root/test/Inputs/portable-ir %t > %t.ll
// RUN: lanewise-device-compiler --primary-sub-group-size=8 --emit=llvm %t.images/*lanewise_ir.bc -o - \
// RUN:   | FileCheck %s -DKEPT=1111 --implicit-check-not=3333
// RUN: lanewise-device-compiler --primary-sub-group-size=32 --emit=llvm %t.images/*lanewise_ir.bc -o - \
// RUN:   | FileCheck %s -DKEPT=3333 --implicit-check-not=1111
//
// HOLDS-DAG: target: native_cpu
// HOLDS-DAG: target: nvidia_gpu_sm_90
// HOLDS-DAG: sub_group_size: 32
// CHECK: [[KEPT]]
#include <sycl/sycl.hpp>

#include "check.h"

int main() {
  sycl::queue Queue;
  int *Out = sycl::malloc_shared<int>(64, Queue);
  Queue
      .parallel_for(sycl::nd_range<1>(64, 64),
                    [=](sycl::nd_item<1> It) {
                      if (It.get_sub_group().get_max_local_range()[0] < 32)
                        Out[It.get_global_id(0)] = 1111;
                      else
                        Out[It.get_global_id(0)] = 3333;
                    })
      .wait();
  const uint32_t Primary =
      Queue.get_device().get_info<sycl::info::device::primary_sub_group_size>();
  EXPECT(Out[63] == (Primary < 32 ? 1111 : 3333));
  sycl::free(Out, Queue);
}

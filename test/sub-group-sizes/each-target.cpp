// Each row of the table of targets, with no GPU present.
//
// DEFINE: %{targets} = -fsycl-targets=native_cpu,spir64,nvidia_gpu_sm_90,amd_gpu_gfx90a,amd_gpu_gfx1100,intel_gpu_dg2,intel_gpu_pvc
// DEFINE: %{report} = -march=x86-64-v3 -Wno-error -Rpass=lanewise-sub-group-size
// RUN: %cxx %{targets} %{report} -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: %if ocloc %{ %cxx %{targets} %{report} -r %t.o -o %t.r 2>&1 | FileCheck %s %}
//
// Unasked, there are only the warnings, and they can be switched off.
// RUN: %cxx %{targets} -Wno-error -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=QUIET --implicit-check-not=remark:
// RUN: %cxx %{targets} -Wno-backend-plugin -c %s -o %t.o 2>&1 | count 0
// QUIET: each-target.cpp:{{[0-9:]+}} warning: kernel 'Eight' is left out for nvidia_gpu_sm_90
//
// RUN: %cxx -Rpass=lanewise-sub-group-size -march=x86-64-v4 -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=NO-TARGETS
// NO-TARGETS: each-target.cpp:{{[0-9:]+}} remark: kernel 'Primary' has sub-group size 16 on native_cpu
#include <sycl/sycl.hpp>

namespace ex = sycl::ext::oneapi::experimental;

// CHECK-DAG: remark: kernel 'Primary' has sub-group size 8 on native_cpu: the target's primary size
// CHECK-DAG: remark: kernel 'Primary' has sub-group size 32 on nvidia_gpu_sm_90
// CHECK-DAG: remark: kernel 'Primary' has sub-group size 64 on amd_gpu_gfx90a
// CHECK-DAG: remark: kernel 'Primary' has sub-group size 32 on amd_gpu_gfx1100
// CHECK-DAG: remark: kernel 'Primary' has sub-group size 16 on intel_gpu_dg2
// CHECK-DAG: remark: kernel 'Primary' has sub-group size 16 on intel_gpu_pvc
class Primary;

// CHECK-DAG: remark: kernel 'Automatic' has sub-group size {{[0-9]+}} on native_cpu: automatic
// CHECK-DAG: remark: kernel 'Automatic' has sub-group size 32 on nvidia_gpu_sm_90: automatic
// CHECK-DAG: remark: kernel 'Automatic' has sub-group size 64 on amd_gpu_gfx90a: automatic
// CHECK-DAG: remark: kernel 'Automatic' has sub-group size {{32|64}} on amd_gpu_gfx1100: automatic
// CHECK-DAG: remark: kernel 'Automatic' has sub-group size {{8|16|32}} on intel_gpu_dg2: automatic
// CHECK-DAG: remark: kernel 'Automatic' has sub-group size {{16|32}} on intel_gpu_pvc: automatic
class Automatic;

// CHECK-DAG: remark: kernel 'Eight' has sub-group size 8 on native_cpu: the kernel requires it
// CHECK-DAG: warning: kernel 'Eight' is left out for nvidia_gpu_sm_90: {{.*}}supports only 32
// CHECK-DAG: warning: kernel 'Eight' is left out for amd_gpu_gfx90a: {{.*}}supports only 64
// CHECK-DAG: warning: kernel 'Eight' is left out for amd_gpu_gfx1100: {{.*}}supports only 32, 64
// CHECK-DAG: remark: kernel 'Eight' has sub-group size 8 on intel_gpu_dg2
// CHECK-DAG: warning: kernel 'Eight' is left out for intel_gpu_pvc: {{.*}}supports only 16, 32
class Eight;

void launch(sycl::queue &Queue, float *Data) {
  const sycl::nd_range<1> Items(64, 64);
  auto Body = [=](sycl::nd_item<1> It) { Data[It.get_global_id(0)] *= 2; };
  Queue.parallel_for<Primary>(Items, Body);
  Queue.parallel_for<Automatic>(
      Items, ex::properties{ex::sub_group_size_automatic}, Body);
  Queue.parallel_for<Eight>(Items, ex::properties{ex::sub_group_size<8>}, Body);
}

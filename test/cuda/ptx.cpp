// The PTX of kernels that gpu-limits.cpp and the end-to-end tests execute.
//
// RUN: %cxx -c %s -o %t.o
// RUN: portable-ir %t.o | llvm-as -o %t.bc
// DEFINE: %{ptx} = lanewise-device-compiler %t.bc --target=nvidia_gpu_sm_90 \
// DEFINE:   --math-library=%libclc
// RUN: %{ptx} --work-group-size=16,16,1 --closure-word=8=64 -o %t.ptx
// RUN: FileCheck %s < %t.ptx
// RUN: %{ptx} --work-group-size=5,7,1 --kernel=_ZTS4Warp | FileCheck %s --check-prefix=PARTIAL
// RUN: %{ptx} --wide-ids --kernel=_ZTS5Triad | FileCheck %s --check-prefix=WIDE
// RUN: lanewise-device-compiler %t.bc --target=nvptx64-nvidia-cuda \
// RUN:   --math-library=%libclc -o %t.old.ptx
// RUN: FileCheck %s --check-prefix=OLD < %t.old.ptx
// RUN: %if ptxas %{ ptxas -arch=sm_90 %t.ptx -o %t.cubin %}
// RUN: %if ptxas %{ ptxas -arch=sm_90 %t.old.ptx -o %t.cubin %}
//
// RUN: %cxx -O0 -g -c %s -o %t.g.o
// RUN: portable-ir %t.g.o | llvm-as -o %t.g.bc
// RUN: lanewise-device-compiler %t.g.bc --target=nvidia_gpu_sm_90 \
// RUN:   --compile-options='-O0 -g' --math-library=%libclc -o %t.g.ptx
// RUN: FileCheck %s --check-prefix=LINES --implicit-check-not=.debug_loc < %t.g.ptx
// LINES: .loc
// RUN: %if ptxas %{ ptxas -arch=sm_90 %t.g.ptx -o %t.cubin %}
//
// RUN: not lanewise-device-compiler %t.bc --target=nvidia_gpu_sm_90 \
// RUN:   --math-library=%t.absent 2>&1 | FileCheck %s --check-prefix=NO-MATH
// NO-MATH: .absent: {{.*}}No such file
// RUN: not lanewise-device-compiler %t.bc --target=amd_gpu_gfx90a 2>&1 \
// RUN:   | FileCheck %s --check-prefix=AMD
// AMD: selects sub-group sizes for amd_gpu_gfx90a, but generates no code for it
#include <sycl/sycl.hpp>

#include <cassert>

namespace ex = sycl::ext::oneapi::experimental;

ex::device_global<int> Visits;
class Triad;
class Warp;
class Tile;
class Atomics;
class Library;
class Fields;
class Gaps;
class Sums;
class Strides;

void launch(sycl::handler &Handler, float *Data, const float *In, int *Counts) {
  const sycl::nd_range<2> Space({16, 16}, {16, 16});

  // CHECK:       .target sm_90
  // CHECK-LABEL: .entry kernel__ZTS5Triad(
  // CHECK:       .maxntid 256
  // CHECK-NOT:   {{ld.global|bra}}
  // CHECK:       griddepcontrol.wait;
  // CHECK:       mad.lo.s32
  // CHECK:       ld.global
  // CHECK:       st.global
  // WIDE:        .param .align 8 .b8 {{.*}}[96]
  Handler.parallel_for<Triad>(1024,
                              [=](sycl::id<1> I) { Data[I] += 3 * In[I]; });

  // CHECK-LABEL: .entry kernel__ZTS6Fields(
  // CHECK:       exchange[5120];
  // CHECK:       activemask
  // CHECK:       match.all.sync.b64
  // CHECK-COUNT-5: st.shared.b32
  // CHECK-NEXT:  bar.warp.sync -1;
  // CHECK:       st.global.b32 [%rd{{[0-9]+}}+512]
  // CHECK-NEXT:  bar.warp.sync -1;
  // OLD-NOT:     {{match.all|griddepcontrol}}
  Handler.parallel_for<Fields>(1024, [=](sycl::id<1> I) {
    for (int Field = 0; Field < 5; ++Field)
      Counts[5 * I + Field] = int(I) << Field;
  });

  // CHECK-LABEL: .entry kernel__ZTS4Gaps(
  // CHECK-NOT:   .shared
  Handler.parallel_for<Gaps>(1024, [=](sycl::id<1> I) {
    for (int Field = 0; Field < 10; Field += 2)
      Counts[10 * I + Field] = int(I) << Field;
  });

  // Four sums in a chain take two additions of their constant.
  // CHECK-LABEL: .entry kernel__ZTS4Sums(
  // CHECK-COUNT-2: add.s32 {{.*}}, 77;
  // CHECK-NOT:   , 77;
  Handler.single_task<Sums>([=] {
    uint32_t Terms[5];
    for (int I = 0; I < 5; ++I)
      Terms[I] = Counts[I];
    for (int I = 0; I < 4; ++I)
      Counts[I] = int(Terms[I] + (Terms[I + 1] + 77));
  });

  // CHECK-LABEL: .entry kernel__ZTS4Warp(
  // CHECK:       .reqntid 16, 16, 1
  // CHECK:       redux.sync.add.s32
  // CHECK-COUNT-5: shfl.sync.bfly.b32 {{.*}}, 31, -1;
  // CHECK-COUNT-5: shfl.sync.up.b32 {{.*}}, 0, -1;
  // CHECK:       bar.red.or.pred
  // PARTIAL:     .reqntid 5, 7, 1
  // PARTIAL:     shfl.sync.idx.b32 {{.*}}, 31, %r{{[0-9]+}};
  // OLD-LABEL:   .entry kernel__ZTS4Warp(
  // OLD-NOT:     redux
  Handler.parallel_for<Warp>(Space, [=](sycl::nd_item<2> It) {
    const sycl::sub_group Lanes = It.get_sub_group();
    const size_t I = It.get_global_linear_id();
    Counts[I] = sycl::reduce_over_group(Lanes, Counts[I], sycl::plus<>());
    Data[I] = sycl::reduce_over_group(Lanes, Data[I], sycl::plus<>());
    Data[I] = sycl::inclusive_scan_over_group(Lanes, Data[I], sycl::plus<>());
    Counts[I] += sycl::any_of_group(It.get_group(), Data[I] > 0);
  });

  // The loop is unrolled, with registers for its loads, though `I` may wrap.
  // CHECK-LABEL: .entry kernel__ZTS7Strides(
  // CHECK:       .minnctapersm 4
  // CHECK:       ld.global.b32 {{.*}}+192]
  Handler.parallel_for<Strides>(Space, [=](sycl::nd_item<2> It) {
    float Sum = 0;
    for (int I = It.get_local_id(1); I < *Counts; I += It.get_local_range(1))
      Sum += In[I];
    Data[It.get_global_linear_id()] = Sum;
  });

  // CHECK-LABEL: .entry kernel__ZTS4Tile(
  // CHECK:       st.shared
  // CHECK-NEXT:  bar.sync 0;
  // CHECK:       ld.shared.b32 {{.*}}, [local_memory+76];
  const sycl::local_accessor<float> Local(256, Handler);
  struct Kernel {
    float *Data;
    sycl::local_accessor<float> Local;
    void operator()(sycl::nd_item<2> It) const {
      Local[It.get_local_linear_id()] = Data[It.get_global_linear_id()];
      sycl::group_barrier(It.get_group());
      Data[It.get_global_linear_id()] = Local[3];
    }
  };
  Handler.parallel_for<Tile>(Space, Kernel{Data, Local});

  // CHECK-LABEL: .entry kernel__ZTS7Atomics(
  // CHECK-NOT:   fence
  // CHECK:       atom.global.add.f32
  // CHECK:       fence.acq_rel.gpu;
  // CHECK:       atom.global.add.u32
  // CHECK-NEXT:  fence.acq_rel.gpu;
  // CHECK:       atom.sys.global.max.s32
  // CHECK:       ld.acquire.cta.global
  // OLD-LABEL:   .entry kernel__ZTS7Atomics(
  // OLD:         membar.gl;
  Handler.single_task<Atomics>([=] {
    using sycl::memory_order, sycl::memory_scope;
    sycl::atomic_ref<float, memory_order::relaxed, memory_scope::device>(
        *Data) -= 2;
    const sycl::atomic_ref<int, memory_order::acq_rel, memory_scope::device>
        Count(*Counts);
    ++Count;
    Count.fetch_max(3, memory_order::relaxed, memory_scope::system);
    Counts[1] = Count.load(memory_order::acquire, memory_scope::work_group);
  });

  // CHECK-LABEL: .entry kernel__ZTS7Library(
  // CHECK-DAG:   ld.const.b64 {{.*}}, [global_{{.*}}Visits
  // CHECK-DAG:   rsqrt.approx.f32
  // CHECK-DAG:   vprintf
  // CHECK-DAG:   __assertfail
  Handler.single_task<Library>([=] {
    int Exponent = 0;
    Data[0] =
        sycl::rsqrt(In[0]) + sycl::sin(In[1]) + std::frexp(In[2], &Exponent);
    ex::printf("%d %f\n", Visits.get() + Exponent, Data[1]);
    assert(Data[2] > 0);
  });
}

// A range kernel with one path gets a second entry, whose loads all come first.
// CHECK-LABEL: .entry coarse__ZTS5Triad(
// CHECK-COUNT-8: ld.global
// CHECK-COUNT-4: st.global
// CHECK:       // End of Lanewise PTX 1

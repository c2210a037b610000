// Whatever the host's flags, nothing of the host is left in portable IR, and
// nothing of a kernel's body is left in host code.
//
// DEFINE: %{check} = -c %s -o %t.o && %root/test/Inputs/portable-ir %t.o \
// DEFINE:   | opt -S -passes=verify | FileCheck %s --implicit-check-not=optnone \
// DEFINE:   --implicit-check-not=noinline --implicit-check-not=target-cpu \
// DEFINE:   --implicit-check-not=target-features --implicit-check-not=__asan \
// DEFINE:   --implicit-check-not=ubsan --implicit-check-not=ssp \
// DEFINE:   --implicit-check-not=instrprof --implicit-check-not=personality \
// DEFINE:   --implicit-check-not=onlyOnHost --implicit-check-not=!dbg \
// DEFINE:   --implicit-check-not=lanewise-facts
//
// RUN: %cxx -O0 %{check}
// RUN: nm -C %t.o | FileCheck %s --check-prefix=HOST --implicit-check-not=onlyInKernel
// RUN: %cxx %t.o -o %t && %t
// RUN: %cxx -march=x86-64-v4 -fstack-protector-all -fsanitize=address,undefined \
// RUN:   -fprofile-instr-generate -fcoverage-mapping -finstrument-functions %{check}
// RUN: %cxx -fsanitize=undefined -fsanitize-trap=all %{check}
// RUN: %cxx %t.o -o %t && %t
//
// RUN: %cxx -ffast-math -g -c %s -o %t.o
// RUN: %root/test/Inputs/portable-ir %t.o | FileCheck %s --check-prefix=KEPT
// RUN: %cxx %t.o -o %t && %t
//
// RUN: %cxx -S -emit-llvm %s -o - | FileCheck %s --check-prefix=ANNOTATED \
// RUN:   --implicit-check-not=lanewise: --implicit-check-not=DICompileUnit
#include <sycl/sycl.hpp>

#include "check.h"

// HOST: onlyOnHost
int onlyOnHost() { return std::rand() < 0; }

// ANNOTATED: c"the user's own\00"
[[clang::annotate("the user's own")]] int eitherSide() {
  return __lanewise_is_device() ? 1 : onlyOnHost();
}

struct Cleanup {
  int &Count;
  ~Cleanup() { ++Count; }
};

[[gnu::noinline]] inline float onlyInKernel(sycl::sub_group Lanes, float X) {
  return sycl::reduce_over_group(Lanes, X * 2, sycl::plus<>());
}

// CHECK: define void @_ZTS6Kernel(ptr {{.*}}align 8 dereferenceable(8) %0) [[CONVERGENT:#[0-9]+]]
// CHECK: declare {{.*}}@__lanewise_reduce_f32({{.*}}) [[DECLARED:#[0-9]+]]
// CHECK-DAG: attributes [[CONVERGENT]] = { convergent
// CHECK-DAG: attributes [[DECLARED]] = { convergent
// CHECK: !"lanewise.portable-ir", i32 1}

// KEPT-DAG: fmul fast float
// KEPT-DAG: !tbaa
// KEPT-DAG: !DISubprogram(name: "onlyInKernel"
class Kernel;

int main() {
  sycl::queue Queue;
  int *Out = sycl::malloc_shared<int>(1, Queue);
  *Out = 3;
  Queue
      .parallel_for<Kernel>(
          sycl::nd_range<1>(1, 1),
          [=](sycl::nd_item<1> It) {
            Cleanup Last{*Out};
            *Out = int(onlyInKernel(It.get_sub_group(), float(*Out))) +
                   eitherSide();
          })
      .wait();
  EXPECT(*Out == 8);
  EXPECT(eitherSide() == 0);
  sycl::free(Out, Queue);
}

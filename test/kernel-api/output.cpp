// A stream keeps each work-item's line whole, though lanes run in step.
// RUN: %cxx %s -o %t && %t | FileCheck %s --match-full-lines
// --strict-whitespace

#include <sycl/sycl.hpp>

#include "Inputs/kernel_check.h"

template <typename Function>
static void print(size_t Capacity, size_t WorkItems, Function Body) {
  queue().submit([&](sycl::handler &Handler) {
    const sycl::stream Out(Capacity, 256, Handler);
    Handler.parallel_for(WorkItems, [=](sycl::item<1> I) { Body(Out, I); });
  });
  queue().wait_and_throw();
}

#ifdef DEVICE_LACKS_FP16
using Narrow = float;
#else
using Narrow = sycl::half;
#endif

int main() {
  //      CHECK:work-item {0} of three: 0
  // CHECK-NEXT:work-item {1} of three: -0.5
  // CHECK-NEXT:work-item {2} of three: -1
  print(1024, 3, [](const sycl::stream &Out, sycl::id<1> I) {
    Out << "work-item " << I << " of three: " << 0 - I * 0.5 << sycl::endl;
  });

  // CHECK-NEXT:0xffff +3|  a longer string|1.50e+00 {1, 2} true 0.25
  // CHECK-NEXT:item(range: {1}, id: {0}), never flushed
  print(1024, 1, [](const sycl::stream &Out, sycl::item<1> Item) {
    Out << sycl::hex << sycl::showbase << short(-1) << ' ' << sycl::dec
        << sycl::showpos << 3 << sycl::noshowpos << '|' << sycl::setw(17)
        << "a longer string" << '|' << sycl::scientific << sycl::setprecision(2)
        << 1.5f << ' ' << sycl::uchar2(1, 2) << ' ' << true << ' '
        << sycl::defaultfloat << Narrow(0.25f) << sycl::endl;
    Out << Item << ", never flushed\n";
  });

  // What does not fit is dropped.
  // CHECK-NEXT:{{x+}}
  print(2, 1000, [](const sycl::stream &Out, sycl::id<1>) { Out << 'x'; });

  // CHECK-NEXT:printf 7 1.5
  queue().single_task([] {
    sycl::ext::oneapi::experimental::printf("\nprintf %d %g\n", 7,
                                            Narrow(1.5f));
  });
  queue().wait_and_throw();
}

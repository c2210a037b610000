// Kernels run in the first constructor and in the last destructor.
// RUN: %cxx %s -o %t && %t | grep -x 'at exit: 7'
#include <sycl/sycl.hpp>

#include "check.h"

static int runKernel() {
  sycl::queue Queue;
  int *Result = sycl::malloc_shared<int>(1, Queue);
  Queue.single_task([=] { *Result = 7; }).wait();
  int Value = *Result;
  sycl::free(Result, Queue);
  return Value;
}

static int AtStart;
[[gnu::constructor(101)]] static void start() { AtStart = runKernel(); }
[[gnu::destructor(101)]] static void stop() {
  std::printf("at exit: %d\n", runKernel());
}

int main() { EXPECT(AtStart == 7); }

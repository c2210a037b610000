// `stored()` returns what a kernel gets from `twice(21)`.
#include <sycl/sycl.hpp>

SYCL_EXTERNAL int twice(int Value);

extern "C" int stored() {
  sycl::queue Queue;
  int *Result = sycl::malloc_shared<int>(1, Queue);
  Queue.single_task([=] { *Result = twice(21); }).wait();
  int Value = *Result;
  sycl::free(Result, Queue);
  return Value;
}

// `stored()` returns what a kernel with a fixed name stores.
#include <sycl/sycl.hpp>

#ifndef VALUE
#define VALUE 1
#endif
#ifndef FUNCTION
#define FUNCTION stored
#endif

class Store;

extern "C" int FUNCTION() {
  sycl::queue Queue;
  int *Result = sycl::malloc_shared<int>(1, Queue);
  Queue.single_task<Store>([=] { *Result = VALUE; }).wait();
  int Value = *Result;
  sycl::free(Result, Queue);
  return Value;
}

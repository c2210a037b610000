// Helpers for tests whose checks are `assert`s inside kernels.
#pragma once

#undef NDEBUG
#include "check.h"

#include <sycl/sycl.hpp>

#include <cassert>

inline sycl::queue &queue() {
  static sycl::queue Queue{sycl::property::queue::in_order()};
  return Queue;
}

/// Shared memory that lives until the test ends.
template <typename T> T *shared(size_t Count, const T &Value = T()) {
  T *Memory = sycl::malloc_shared<T>(Count, queue());
  std::uninitialized_fill_n(Memory, Count, Value);
  return Memory;
}

/// Runs an nd-range kernel, and checks that each work-item reached its end.
template <int Dimensions, typename Function>
void runGroups(sycl::range<Dimensions> Global, sycl::range<Dimensions> Local,
               Function Body) {
  int *Finished = shared<int>(Global.size());
  queue().parallel_for(sycl::nd_range(Global, Local),
                       [=](sycl::nd_item<Dimensions> Item) {
                         Body(Item);
                         ++Finished[Item.get_global_linear_id()];
                       });
  queue().wait_and_throw();
  for (size_t I = 0; I < Global.size(); ++I)
    EXPECT(Finished[I] == 1);
}

/// Calls `Body(1)` on the host and in a kernel. There the 1 is loaded by each
/// work-item, so what depends on it is computed in vector code.
template <typename Function> void onHostAndDevice(Function Body) {
  Body(1);
  const int *Ones = shared<int>(5, 1);
  runGroups<1>(
      5, 5, [=](sycl::nd_item<1> Item) { Body(Ones[Item.get_local_id(0)]); });
}

template <typename Array> bool equal(const Array &X, const Array &Y) {
  return sycl::all(X == Y);
}

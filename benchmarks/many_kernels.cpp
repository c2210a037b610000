// One file with KERNELS different kernels, which it runs once each.
#include <sycl/sycl.hpp>

#include <utility>

#ifndef KERNELS
#define KERNELS 100
#endif

template <int Number> void add(sycl::queue &Queue, int *Sums) {
  Queue.parallel_for(64, [=](sycl::id<1> I) { Sums[I] += Number; });
}

template <int... Numbers>
void addEach(sycl::queue &Queue, int *Sums,
             std::integer_sequence<int, Numbers...>) {
  for (auto *Add : {add<Numbers>...})
    Add(Queue, Sums);
}

int main() {
  sycl::queue Queue{sycl::property::queue::in_order()};
  int *Sums = sycl::malloc_shared<int>(64, Queue);
  Queue.fill(Sums, 0, 64);
  addEach(Queue, Sums, std::make_integer_sequence<int, KERNELS>());
  Queue.wait();
  return Sums[63] != KERNELS * (KERNELS - 1) / 2;
}

// Every form of launch runs each work-item once, with the right ids.
// RUN: %cxx %s -o %t && %t
#include <sycl/sycl.hpp>

#include "check.h"

namespace ex = sycl::ext::oneapi::experimental;

constexpr size_t Capacity = 1 << 18;

/// Checks that the first `Count` elements were raised once, and clears them.
void expectOnce(sycl::queue &Q, int *Hits, size_t Count) {
  Q.wait();
  for (size_t I = 0; I < Capacity; ++I)
    EXPECT(Hits[I] == (I < Count));
  Q.fill(Hits, 0, Capacity).wait();
}

template <int D> void testRange(sycl::queue &Q, int *Hits, sycl::range<D> R) {
  Q.parallel_for(R, [=](sycl::item<D> It) { ++Hits[It.get_linear_id()]; });
  expectOnce(Q, Hits, R.size());
}

template <int D>
void testNdRange(sycl::queue &Q, int *Hits, sycl::range<D> Global,
                 sycl::range<D> Local) {
  Q.parallel_for(sycl::nd_range<D>(Global, Local), [=](sycl::nd_item<D> It) {
    Hits[It.get_global_linear_id()] += It.get_local_range() == Local;
  });
  expectOnce(Q, Hits, Global.size());
}

void testParameterTypes(sycl::queue &Q, int *Hits) {
  Q.parallel_for(70, [=](int I) { ++Hits[I]; });
  expectOnce(Q, Hits, 70);
  Q.parallel_for<class Generic>(70, [=](auto &I) { ++Hits[I]; });
  expectOnce(Q, Hits, 70);
  Q.parallel_for({7, 10}, [=](sycl::id<2> I) { ++Hits[I[0] * 10 + I[1]]; });
  expectOnce(Q, Hits, 70);
  Q.parallel_for(70, [=](sycl::item<1, false> I) { ++Hits[I.get_id(0)]; });
  expectOnce(Q, Hits, 70);
}

void testOffset(sycl::queue &Q, int *Hits) {
  Q.submit([&](sycl::handler &H) {
    H.parallel_for(sycl::range(3, 50), sycl::id(2, 9),
                   [=](sycl::id<2> I) { ++Hits[(I[0] - 2) * 50 + I[1] - 9]; });
  });
  expectOnce(Q, Hits, 150);
}

void testHierarchical(sycl::queue &Q, int *Hits) {
  Q.submit([&](sycl::handler &H) {
    H.parallel_for_work_group(
        sycl::range(5), sycl::range(12), [=](sycl::group<1> Group) {
          Group.parallel_for_work_item(
              [&](sycl::h_item<1> It) { ++Hits[It.get_global_id(0)]; });
        });
  });
  expectOnce(Q, Hits, 60);
  Q.submit([&](sycl::handler &H) {
    H.parallel_for_work_group(sycl::range(9), [=](sycl::group<1> Group) {
      ++Hits[Group.get_group_id(0)];
    });
  });
  expectOnce(Q, Hits, 9);
}

void testProperties(sycl::queue &Q, int *Hits) {
  sycl::event First = Q.single_task([=] { ++Hits[0]; });
  Q.parallel_for(sycl::nd_range<1>(64, 32), {First},
                 ex::properties{ex::sub_group_size<32>},
                 [=](sycl::nd_item<1> It) {
                   Hits[1 + It.get_global_id(0)] +=
                       It.get_sub_group().get_max_local_range()[0] == 32;
                 });
  expectOnce(Q, Hits, 65);
}

void testEnqueueFunctions(sycl::queue &Q, int *Hits) {
  ex::single_task(Q, [=] { ++Hits[0]; });
  ex::barrier(Q);
  ex::parallel_for(Q, 9, [=](sycl::id<1> I) { Hits[I + 1] = Hits[0]; });
  ex::submit(Q, [&](sycl::handler &H) {
    ex::nd_launch(H, ex::launch_config(sycl::nd_range<1>(8, 4)),
                  [=](sycl::nd_item<1> I) { ++Hits[I.get_global_id(0) + 10]; });
  });
  ex::fill(Q, Hits + 18, 1, 2);
  expectOnce(Q, Hits, 20);
}

int main() {
  sycl::queue Q;
  int *Hits = sycl::malloc_shared<int>(Capacity, Q);
  Q.memset(Hits, 0, Capacity * sizeof(int)).wait();

  for (size_t Size : {0, 1, 15, 16, 17, 1000, 262143})
    testRange(Q, Hits, sycl::range(Size));
  testRange(Q, Hits, sycl::range(513, 301));
  testRange(Q, Hits, sycl::range(5, 0));
  testRange(Q, Hits, sycl::range(211, 113, 3));
  testNdRange(Q, Hits, sycl::range(0), sycl::range(8));
  testNdRange(Q, Hits, sycl::range(210000), sycl::range(100));
  testNdRange(Q, Hits, sycl::range(120, 630), sycl::range(8, 21));
  testNdRange(Q, Hits, sycl::range(12, 10, 14), sycl::range(3, 5, 7));
  testParameterTypes(Q, Hits);
  testOffset(Q, Hits);
  testHierarchical(Q, Hits);
  testProperties(Q, Hits);
  testEnqueueFunctions(Q, Hits);
  sycl::free(Hits, Q);
}

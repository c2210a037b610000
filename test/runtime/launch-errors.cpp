// A bad launch throws from submit, runs nothing, and leaves the queue usable.
// RUN: %cxx %s -o %t && %t
#include <sycl/sycl.hpp>

#include "check.h"

int main() {
  sycl::queue Q;
  sycl::device Device = Q.get_device();
  int *Runs = sycl::malloc_shared<int>(1, Q);
  *Runs = 0;
  auto Count = [=](sycl::nd_item<2>) { *Runs = 1; };
  auto Launch = [&](sycl::range<2> Global, sycl::range<2> Local) {
    Q.parallel_for(sycl::nd_range(Global, Local), Count);
  };

  size_t Limit = Device.get_info<sycl::info::device::max_work_group_size>();
  EXPECT_THROWS(nd_range, Launch({8, 10}, {2, 3}));
  EXPECT_THROWS(nd_range, Launch({8, 8}, {0, 8}));
  EXPECT_THROWS(nd_range, Launch({2, Limit}, {2, Limit}));
  EXPECT_THROWS(nd_range, Launch({1ul << 40, 1ul << 40}, {1, 1}));
  try {
    Launch({8, 10}, {2, 3});
  } catch (const sycl::exception &Error) {
    EXPECT(Error.what() == std::string("the local size {2, 3} does not divide "
                                       "the global size {8, 10}"));
  }

  EXPECT_THROWS(
      nd_range,
      Q.parallel_for(sycl::nd_range<2>({8, 8}, {4, 2}),
                     [=](sycl::nd_item<2>)
                         [[sycl::reqd_work_group_size(2, 4)]] { *Runs = 1; }));
  EXPECT_THROWS(kernel_not_supported,
                Q.single_task([=]() [[sycl::device_has(sycl::aspect::custom)]] {
                  *Runs = 1;
                }));

  EXPECT_THROWS(invalid, Q.submit([&](sycl::handler &H) {
    H.fill(Runs, 1, 1);
    H.fill(Runs, 1, 1);
  }));
  EXPECT_THROWS(invalid, Q.memcpy(nullptr, Runs, sizeof(int)));

  EXPECT_THROWS(kernel_argument, Q.submit([&](sycl::handler &H) {
    sycl::local_accessor<int> Local(4, H);
    H.single_task([=] { *Runs = Local[0] = 1; });
  }));
  size_t LocalBytes = Device.get_info<sycl::info::device::local_mem_size>();

  // Only the local accessors that a kernel captures count, and only its own.
  sycl::local_accessor<char> Earlier;
  Q.submit([&](sycl::handler &H) {
     sycl::local_accessor<char> Unused(2 * LocalBytes, H),
         Used(LocalBytes / 2, H);
     H.parallel_for(sycl::nd_range<1>(1, 1),
                    [=](sycl::nd_item<1>) { Used[0] = 1; });
     Earlier = Used;
   }).wait();
  EXPECT_THROWS(memory_allocation, Q.submit([&](sycl::handler &H) {
    sycl::local_accessor<char> A(LocalBytes, H), B(1, H);
    H.parallel_for(sycl::nd_range<1>(1, 1),
                   [=](sycl::nd_item<1>) { *Runs = A[0] = B[0] = 1; });
  }));
  EXPECT_THROWS(kernel_argument, Q.submit([&](sycl::handler &H) {
    H.parallel_for(sycl::nd_range<1>(1, 1),
                   [=](sycl::nd_item<1>) { *Runs = Earlier[0] = 1; });
  }));

  sycl::buffer<int> Buffer(4);
  sycl::accessor Placeholder(Buffer);
  EXPECT_THROWS(kernel_argument,
                Q.single_task([=] { *Runs = Placeholder[0] = 1; }));

  Q.wait();
  EXPECT(*Runs == 0);
  Launch({1, 1}, {1, 1});
  Q.wait();
  EXPECT(*Runs == 1);
  sycl::free(Runs, Q);
}

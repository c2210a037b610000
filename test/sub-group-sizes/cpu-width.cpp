// One binary runs at each width. Neither the cache nor an image that was built
// ahead of time gives a stale one.
//
// RUN: %cxx %s -o %t.portable
// RUN: %cxx -fsycl-targets=native_cpu %s -o %t.native
// RUN: env LANEWISE_CPU_SUB_GROUP_SIZE=8 %t.portable 8
// RUN: env LANEWISE_CPU_SUB_GROUP_SIZE=16 %t.portable 16
// RUN: env LANEWISE_CPU_SUB_GROUP_SIZE=32 %t.portable 32
// RUN: env LANEWISE_CPU_SUB_GROUP_SIZE=64 %t.portable 64
// RUN: env LANEWISE_CPU_SUB_GROUP_SIZE=8 %t.portable 8
// RUN: env LANEWISE_CPU_SUB_GROUP_SIZE=8 %t.native 8
// RUN: env LANEWISE_CPU_SUB_GROUP_SIZE=16 %t.native 16
// RUN: env LANEWISE_CPU_SUB_GROUP_SIZE=64 %t.native 64
#include <sycl/sycl.hpp>

#include <numeric>

#include "check.h"

int main(int, char **Arguments) {
  const uint32_t Asked = std::atoi(Arguments[1]);
  sycl::queue Queue;
  EXPECT(Queue.get_device()
             .get_info<sycl::info::device::primary_sub_group_size>() == Asked);

  constexpr int Count = 1024;
  auto *Values = sycl::malloc_shared<uint32_t>(Count + 2, Queue);
  std::iota(Values, Values + Count, 1);
  Queue
      .parallel_for(sycl::nd_range<1>(Asked, Asked),
                    [=](sycl::nd_item<1> It)
                        [[intel::named_sub_group_size(primary)]] {
                          const sycl::sub_group Lanes = It.get_sub_group();
                          const uint32_t Width = Lanes.get_max_local_range()[0];
                          uint32_t Sum = 0;
                          for (uint32_t I = Lanes.get_local_linear_id();
                               I < Count; I += Width)
                            Sum += Values[I];
                          for (uint32_t Mask = Width / 2; Mask; Mask /= 2)
                            Sum += sycl::permute_group_by_xor(Lanes, Sum, Mask);
                          if (Lanes.leader()) {
                            Values[Count] = Sum;
                            Values[Count + 1] = Width;
                          }
                        })
      .wait();
  EXPECT(Values[Count] == Count * (Count + 1) / 2);
  EXPECT(Values[Count + 1] == Asked);
  sycl::free(Values, Queue);
}

// The host's answers about a kernel's size are what the kernel sees.
//
// RUN: %cxx %s -o %t && %t
// RUN: env LANEWISE_CPU_SUB_GROUP_SIZE=64 %t
// RUN: %cxx -fsycl-targets=native_cpu %s -o %t && %t
// RUN: env LANEWISE_CPU_SUB_GROUP_SIZE=64 %t
#include <sycl/sycl.hpp>

#include "check.h"

namespace ex = sycl::ext::oneapi::experimental;
namespace info = sycl::info;

template <uint32_t> class Sized;

template <uint32_t N> uint32_t check(sycl::queue &Queue) {
  auto *Seen = sycl::malloc_shared<uint32_t>(64, Queue);
  Queue
      .parallel_for<Sized<N>>(sycl::nd_range<1>(64, 64),
                              ex::properties{ex::sub_group_size<N>},
                              [=](sycl::nd_item<1> It) {
                                Seen[It.get_global_id(0)] =
                                    It.get_sub_group().get_max_local_range()[0];
                              })
      .wait();
  const uint32_t Size = Seen[63];
  sycl::free(Seen, Queue);

  const sycl::device Device = Queue.get_device();
  const auto Sizes = Device.get_info<info::device::sub_group_sizes>();
  EXPECT(std::count(Sizes.begin(), Sizes.end(), Size) == 1);
  const sycl::kernel Kernel =
      sycl::get_kernel_bundle<Sized<N>, sycl::bundle_state::executable>(
          Queue.get_context())
          .get_kernel(sycl::get_kernel_id<Sized<N>>());
  EXPECT(Kernel.get_info<info::kernel_device_specific::max_sub_group_size>(
             Device) == Size);
  if (N != ex::named_sub_group_size::automatic)
    EXPECT(
        Kernel.get_info<info::kernel_device_specific::compile_sub_group_size>(
            Device) == Size);
  return Size;
}

int main() {
  sycl::queue Queue;
  if (Queue.get_device().get_info<info::device::sub_group_sizes>().front() <= 8)
    EXPECT(check<8>(Queue) == 8);
  else
    EXPECT_THROWS(kernel_not_supported, check<8>(Queue));
  EXPECT(check<32>(Queue) == 32);
  EXPECT(check<ex::named_sub_group_size::primary>(Queue) ==
         Queue.get_device().get_info<info::device::primary_sub_group_size>());
  check<ex::named_sub_group_size::automatic>(Queue);
}

// What the host says of a kernel's sub-group size is what the kernel sees, with
// every local size.
// RUN: %cxx %s -o %t && %t
// RUN: env LANEWISE_CPU_SUB_GROUP_SIZE=64 %t
#include <sycl/sycl.hpp>

#include "check.h"

namespace ex = sycl::ext::oneapi::experimental;
namespace query = sycl::info::kernel_device_specific;

template <class Name> sycl::kernel kernelOf(const sycl::queue &Queue) {
  return sycl::get_kernel_bundle<Name, sycl::bundle_state::executable>(
             Queue.get_context())
      .template get_kernel<Name>();
}

template <class Properties> class Reports;

template <class Properties>
uint32_t compiledSize(sycl::queue &Queue, Properties Size,
                      std::initializer_list<size_t> LocalSizes = {64}) {
  sycl::kernel Kernel = kernelOf<Reports<Properties>>(Queue);
  uint32_t Said =
      Kernel.get_info<query::max_sub_group_size>(Queue.get_device());
  uint32_t *Seen = sycl::malloc_shared<uint32_t>(2, Queue);
  for (size_t Local : LocalSizes) {
    Queue.parallel_for<Reports<Properties>>(
        sycl::nd_range<1>(Local, Local), Size, [=](sycl::nd_item<1> Item) {
          if (Item.get_group().leader()) {
            Seen[0] = Item.get_sub_group().get_max_local_range()[0];
            Seen[1] = Item.get_local_range(0);
          }
        });
    Queue.wait();
    EXPECT(Seen[0] == Said && Seen[1] == Local);
  }
  return Kernel.get_info<query::compile_sub_group_size>(Queue.get_device());
}

class Shaped;

int main() {
  sycl::queue Queue;
  sycl::device Device = Queue.get_device();
  EXPECT(compiledSize(Queue, ex::properties{}) == 0);
  EXPECT(compiledSize(Queue, ex::properties{ex::sub_group_size<32>}) == 32);
  EXPECT(compiledSize(Queue, ex::properties{ex::sub_group_size_primary}) ==
         Device.get_info<sycl::info::device::primary_sub_group_size>());
  EXPECT(compiledSize(Queue, ex::properties{ex::sub_group_size_automatic},
                      {2, 64, 7, 128, 256, 3, 2}) != 0);

  Queue.parallel_for<Shaped>(sycl::nd_range<2>({2, 24}, {2, 24}),
                             [](sycl::nd_item<2>)
                                 [[sycl::reqd_work_group_size(2, 24),
                                   sycl::reqd_sub_group_size(32)]] {});
  sycl::kernel Kernel = kernelOf<Shaped>(Queue);
  EXPECT(Kernel.get_info<sycl::info::kernel::attributes>() ==
         "reqd_work_group_size(2,24) reqd_sub_group_size(32)");
  EXPECT(Kernel.get_info<query::compile_work_group_size>(Device) ==
         sycl::range<3>(1, 2, 24));
  EXPECT(Kernel.get_info<query::work_group_size>(Device) == 48);
  EXPECT(Kernel.get_info<query::max_num_sub_groups>(Device) == 2);
  EXPECT(Kernel.get_info<query::preferred_work_group_size_multiple>(Device) ==
         32);
  EXPECT_THROWS(invalid, Kernel.get_info<sycl::info::kernel::num_args>());
  EXPECT_THROWS(invalid, Kernel.get_info<query::global_work_size>(Device));
}

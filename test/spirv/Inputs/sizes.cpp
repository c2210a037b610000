// One kernel with a number for its sub-group size, and one with `primary`.
#include <sycl/sycl.hpp>

#include "check.h"

int main() {
  sycl::queue Queue;
  size_t *Seen = sycl::malloc_shared<size_t>(2, Queue);
  sycl::nd_range<1> Range(64, 64);
  Queue.parallel_for<class Eight>(
      Range, [=](sycl::nd_item<1> Item) [[sycl::reqd_sub_group_size(8)]] {
        Seen[0] = sycl::reduce_over_group(Item.get_sub_group(), 1, std::plus());
      });
  Queue.parallel_for<class Primary>(Range, [=](sycl::nd_item<1> Item) {
    Seen[1] = Item.get_sub_group().get_max_local_range()[0];
  });
  Queue.wait();
  EXPECT(Seen[0] == 8);
  EXPECT(Seen[1] ==
         Queue.get_device()
             .get_info<sycl::info::device::primary_sub_group_size>());
}

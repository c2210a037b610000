// RUN: %cxx -c %s -o %t.o
// RUN: %root/test/Inputs/portable-ir %t.o | FileCheck %s
// RUN: %cxx %t.o -o %t && %t
#include <sycl/sycl.hpp>

#include "check.h"

namespace ex = sycl::ext::oneapi::experimental;

class Attribute;
class Property;

// The fastest dimension comes first.
// CHECK-DAG: [[REQUIRED:![0-9]+]] = !{i32 16, i32 2, i32 1}
// CHECK-DAG: [[HINT:![0-9]+]] = !{i32 8, i32 4, i32 1}

// CHECK-DAG: @_ZTS9Attribute({{.*}} !reqd_work_group_size [[REQUIRED]] !work_group_size_hint [[HINT]]
template <size_t... Extents>
void withAttribute(sycl::queue &Queue, sycl::range<2> Local, size_t *Seen) {
  Queue.parallel_for<Attribute>(sycl::nd_range<2>({4, 16}, Local),
                                [=](sycl::nd_item<2> It)
                                    [[sycl::reqd_work_group_size(Extents...),
                                      sycl::work_group_size_hint(4, 8)]] {
                                      if (It.get_global_linear_id() == 0)
                                        *Seen = It.get_local_range().size();
                                    });
}

// CHECK-DAG: @_ZTS8Property({{.*}} !reqd_work_group_size [[REQUIRED]] !work_group_size_hint [[HINT]]
void withProperty(sycl::queue &Queue, sycl::range<2> Local, size_t *Seen) {
  Queue.parallel_for<Property>(sycl::nd_range<2>({4, 16}, Local),
                               ex::properties{ex::work_group_size<2, 16>,
                                              ex::work_group_size_hint<4, 8>},
                               [=](sycl::nd_item<2> It) {
                                 if (It.get_global_linear_id() == 0)
                                   *Seen = It.get_local_range().size();
                               });
}

int main() {
  sycl::queue Queue;
  auto *Seen = sycl::malloc_shared<size_t>(1, Queue);
  for (auto *Launch : {withAttribute<2, 16>, withProperty}) {
    *Seen = 0;
    Launch(Queue, {2, 16}, Seen);
    Queue.wait();
    EXPECT(*Seen == 32);
    EXPECT_THROWS(nd_range, Launch(Queue, {4, 8}, Seen));
  }

  constexpr size_t Huge = UINT32_MAX;
  EXPECT_THROWS(
      kernel_not_supported,
      Queue.parallel_for(sycl::nd_range<1>(Huge, Huge),
                         [](sycl::nd_item<1>)
                             [[sycl::reqd_work_group_size(Huge)]] {}));
  sycl::free(Seen, Queue);
}

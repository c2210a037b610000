// The flag sizes what states no size, and nothing else.
//
// RUN: %cxx -fsycl-default-sub-group-size=32 -c %s -o %t.o
// RUN: %root/test/Inputs/portable-ir %t.o | FileCheck %s '-DSIZE=i32 32'
// RUN: %cxx %t.o -o %t && %t 32
// RUN: %cxx -fsycl-default-sub-group-size 2 %s -o %t && %t 2
// RUN: %cxx -fsycl-default-sub-group-size=primary %s -o %t
// RUN: env LANEWISE_CPU_SUB_GROUP_SIZE=64 %t 64
// RUN: %cxx -fsycl-default-sub-group-size automatic -c %s -o %t.o
// RUN: %root/test/Inputs/portable-ir %t.o | FileCheck %s '-DSIZE=!"automatic"'
//
// DEFINE: %{refused} = -c %s -o %t.o 2>&1 | FileCheck %s --check-prefix=BAD
// RUN: not %cxx -fsycl-default-sub-group-size=0 %{refused}
// RUN: not %cxx -fsycl-default-sub-group-size -4 %{refused}
// RUN: not %cxx -fsycl-default-sub-group-size=4294967304 %{refused}
// RUN: not %cxx -fsycl-default-sub-group-size= %{refused}
// RUN: not %cxx -fsycl-default-sub-group-size=auto %{refused}
// RUN: not %cxx -fsycl-default-sub-group-size=0x10 %{refused}
// RUN: not %cxx -fsycl-default-sub-group-size=1.5 %{refused}
// BAD: error: invalid value '{{.*}}' in '-fsycl-default-sub-group-size='; expected primary, automatic or a number
// RUN: not %cxx %s -fsycl-default-sub-group-size 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: error: '-fsycl-default-sub-group-size' needs a value
#include <sycl/sycl.hpp>

#include "check.h"

// CHECK-DAG: [[DEFAULT:![0-9]+]] = !{[[SIZE]]}
// CHECK-DAG: [[FLAG:![0-9]+]] = !{!"flag"}
// CHECK-DAG: [[FOUR:![0-9]+]] = !{i32 4}

// CHECK-DAG: define {{.*}}@_Z4sizeN4sycl9sub_groupE({{.*}} !intel_reqd_sub_group_size [[DEFAULT]] !lanewise.sub_group_size_origin [[FLAG]]
SYCL_EXTERNAL int size(sycl::sub_group Lanes) {
  return Lanes.get_max_local_range()[0];
}

class Unstated;
class Stated;

int main(int, char **Arguments) {
  sycl::queue Queue;
  int *Sizes = sycl::malloc_shared<int>(2, Queue);
  const sycl::nd_range<1> Items(1, 1);
  // CHECK-DAG: @_ZTS8Unstated({{.*}} !intel_reqd_sub_group_size [[DEFAULT]] !lanewise.sub_group_size_origin [[FLAG]]
  Queue.parallel_for<Unstated>(
      Items, [=](sycl::nd_item<1> It) { Sizes[0] = size(It.get_sub_group()); });
  // CHECK-DAG: @_ZTS6Stated({{.*}} !intel_reqd_sub_group_size [[FOUR]]
  Queue.parallel_for<Stated>(
      Items, [=](sycl::nd_item<1> It) [[sycl::reqd_sub_group_size(4)]] {
        Sizes[1] = It.get_sub_group().get_max_local_range()[0];
      });
  Queue.wait();
  EXPECT(Sizes[0] == std::atoi(Arguments[1]));
  EXPECT(Sizes[1] == 4);
  sycl::free(Sizes, Queue);
}

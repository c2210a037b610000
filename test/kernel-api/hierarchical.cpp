// The work-group scope runs once, around loops over the work-items.
// RUN: %cxx %s -o %t && %t

#include <sycl/sycl.hpp>

#include "Inputs/kernel_check.h"

int main() {
  int *Out = shared<int>(3 * 20);
  int *Visits = shared<int>(3);
  queue().submit([&](sycl::handler &Handler) {
    Handler.parallel_for_work_group(
        sycl::range(1, 3), sycl::range(4, 5), [=](sycl::group<2> Group) {
          int Common[20];
          sycl::private_memory<int, 2> Own(Group);
          Group.parallel_for_work_item([&](sycl::h_item<2> Item) {
            Own(Item) = Item.get_local().get_linear_id();
            Common[Own(Item)] = 100 * Group[1] + Own(Item);
          });
          Group.parallel_for_work_item([&](sycl::h_item<2> Item) {
            Out[Item.get_global().get_linear_id()] = Common[19 - Own(Item)];
          });
          Group.parallel_for_work_item({6, 7}, [&](sycl::h_item<2> Item) {
            assert(Item.get_physical_local_id() ==
                   Item.get_logical_local_id() % sycl::range(4, 5));
            ++Visits[Group[1]];
          });
        });
  });
  queue().wait_and_throw();
  for (int Row = 0; Row < 4; ++Row)
    for (int Column = 0; Column < 15; ++Column)
      EXPECT(Out[Row * 15 + Column] ==
             Column / 5 * 100 + 19 - (Row * 5 + Column % 5));
  EXPECT(Visits[0] == 42 && Visits[1] == 42 && Visits[2] == 42);

  // The group is a value that outlives its kernel.
  auto *Groups = sycl::malloc_shared<sycl::group<1>>(2, queue());
  queue().submit([&](sycl::handler &Handler) {
    Handler.parallel_for_work_group(
        sycl::range(2), sycl::range(7),
        [=](sycl::group<1> Group) { Groups[Group[0]] = Group; });
  });
  queue().wait_and_throw();
  EXPECT(Groups[0] != Groups[1] && Groups[1].get_global_range(0) == 14);
}

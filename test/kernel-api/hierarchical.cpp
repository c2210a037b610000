// The work-group scope acts once, and its variables are shared.
// RUN: %cxx %s -o %t && %t

#include <sycl/sycl.hpp>

#include "Inputs/kernel_check.h"

/// A variable that work-items write, a serial loop, and effects with results.
void testWorkGroupScope(size_t Size) {
  constexpr size_t Groups = 5;
  int *Out = shared<int>(Groups * Size), *Tickets = shared<int>(1);
  queue().submit([&](sycl::handler &Handler) {
    Handler.parallel_for_work_group(
        sycl::range(Groups), sycl::range(Size), [=](sycl::group<1> Group) {
          int Values[128], Last = -1, Sum = 0;
          sycl::atomic_ref<int, sycl::memory_order::relaxed,
                           sycl::memory_scope::device>
              Counter(*Tickets);
          const int Ticket = Counter++;
          for (int Round = 1; Round <= 3; ++Round) {
            Group.parallel_for_work_item([&](sycl::h_item<1> Item) {
              const int Id = Item.get_local_id(0);
              Values[Id] = Id * Round;
              if (Id + 1 == int(Size))
                Last = Values[Id];
            });
            Last += 2;
            for (size_t I = 0; I < Size; ++I)
              Sum += Values[I];
          }
          Group.parallel_for_work_item([&](sycl::h_item<1> Item) {
            Out[Ticket * Size + Item.get_local_id(0)] += Sum + Last;
          });
        });
  });
  queue().wait_and_throw();
  EXPECT(*Tickets == Groups);
  for (size_t I = 0; I < Groups * Size; ++I)
    EXPECT(size_t(Out[I]) == 3 * Size * (Size - 1) + 3 * (Size - 1) + 2);
}

/// A tree of sums over logical ranges, and private objects with constructors.
void testLogicalRanges() {
  struct Tally {
    int Count = 100;
  };
  int *Out = shared<int>(4);
  queue().submit([&](sycl::handler &Handler) {
    Handler.parallel_for_work_group(
        sycl::range(2), sycl::range(64), [=](sycl::group<1> Group) {
          int Partial[200];
          sycl::private_memory<Tally> Own(Group);
          Group.parallel_for_work_item(
              sycl::range(200), [&](sycl::h_item<1> Item) {
                Partial[Item.get_local_id(0)] = Item.get_local_id(0) + Group[0];
              });
          for (size_t Live = 200; Live > 1; Live = (Live + 1) / 2)
            Group.parallel_for_work_item(Live / 2, [&](sycl::h_item<1> Item) {
              Partial[Item.get_local_id(0)] +=
                  Partial[Live - 1 - Item.get_local_id(0)];
              ++Own(Item).Count;
            });
          Out[Group[0]] = Partial[0];
          Group.parallel_for_work_item(1, [&](sycl::h_item<1> Item) {
            Out[2 + Group[0]] = Own(Item).Count;
          });
        });
  });
  queue().wait_and_throw();
  EXPECT(Out[0] == 19900 && Out[1] == 20100);
  EXPECT(Out[2] == 109 && Out[3] == 109);
}

int main() {
  for (size_t Size : {1, 37, 128})
    testWorkGroupScope(Size);
  testLogicalRanges();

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
            sycl::atomic_ref<int, sycl::memory_order::relaxed,
                             sycl::memory_scope::device>(Visits[Group[1]])++;
          });
        });
  });
  queue().wait_and_throw();
  for (int Row = 0; Row < 4; ++Row)
    for (int Column = 0; Column < 15; ++Column)
      EXPECT(Out[Row * 15 + Column] ==
             Column / 5 * 100 + 19 - (Row * 5 + Column % 5));
  EXPECT(Visits[0] == 42 && Visits[1] == 42 && Visits[2] == 42);

  // A work-group of open size is one work-item, so arrays need no more room.
  int *Ids = shared<int>(3, -1);
  queue().submit([&](sycl::handler &Handler) {
    Handler.parallel_for_work_group(sycl::range(3), [=](sycl::group<1> Group) {
      Group.parallel_for_work_item([&](sycl::h_item<1> Item) {
        Ids[Group[0]] = Item.get_global_id(0) + Item.get_global_range(0);
      });
    });
  });
  queue().wait_and_throw();
  EXPECT(Ids[0] == 3 && Ids[2] == 5);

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

// id and range compute element-wise, and each work-item knows where it is.
// RUN: %cxx %s -o %t && %t

#include <sycl/sycl.hpp>

#include "Inputs/kernel_check.h"

using sycl::id;
using sycl::range;

static_assert(range(2, 3, 4).size() == 24);
static_assert(id(1, 2) + id(10, 20) == id(11, 22));
static_assert(12 / range(2, 3) % 5 == range(1, 4));
static_assert((id(1, 5) < 3) == id(1, 0));
static_assert(id(7) == 7 && 7U == id(7) && id(7) != 8L);
static_assert(id(3) * 0.5 == 1.5, "an id<1> is a number beside a float");
static_assert(id<2>(range(4, 5)) == id(4, 5));
static_assert(!std::is_convertible_v<id<2>, size_t>);
static_assert(sycl::nd_range<2>({8, 6}, {4, 2}).get_group_range() ==
              range(2, 3));

// Argument-dependent lookup must not find the header's helper of this name.
template <int D> constexpr int linearize(const id<D> &, const range<D> &) {
  return -1;
}
static_assert(linearize(id(1), range(2)) == -1);

int main() {
  id<2> Index(1, 2);
  EXPECT(Index++ == id(1, 2) && Index == id(2, 3));
  EXPECT((Index <<= id(1, 2)) == id(4, 12));

  const range Global(4, 6, 10), Local(2, 3, 5);
  runGroups(Global, Local, [=](sycl::nd_item<3> Item) {
    const sycl::group<3> Group = Item.get_group();
    const id<3> Own = Item.get_local_id();
    assert(Item.get_nd_range() == sycl::nd_range(Global, Local));
    assert(Item.get_global_id() == Group.get_group_id() * Local + Own);
    assert(Item.get_local_linear_id() == Own[0] * 15 + Own[1] * 5 + Own[2]);
    assert(Item.get_group_linear_id() ==
           Group[0] * 4 + Group[1] * 2 + Group[2]);
    assert(Group.leader() == (Own == id(0, 0, 0)));
    assert(
        sycl::ext::oneapi::this_work_item::get_nd_item<3>().get_global_id() ==
        Item.get_global_id());

    const sycl::sub_group Lanes = Item.get_sub_group();
    const size_t Size = Lanes.get_max_local_range()[0];
    assert(Lanes.get_local_linear_range() <= Size);
#ifndef DEVICE_SPLITS_ROWS
    const size_t First = Lanes.get_group_linear_id() * Size;
    assert(First + Lanes.get_local_linear_id() == Item.get_local_linear_id());
    assert(Lanes.get_local_linear_range() == sycl::min(Size, 30 - First));
    assert(Lanes.get_group_linear_range() == (30 + Size - 1) / Size);
#endif
  });

  auto *Seen = shared<id<2>>(21);
  queue().submit([&](sycl::handler &Handler) {
    Handler.parallel_for(range(3, 7), id(10, 20), [=](sycl::item<2> Item) {
      Seen[Item.get_linear_id()] = Item;
    });
  });
  queue().wait();
  for (size_t I = 0; I < 21; ++I)
    EXPECT(Seen[I] == id(10 + I / 7, 20 + I % 7));
}

// Values of any type move between work-items, in partial sub-groups too.
// RUN: %cxx %s -o %t
// RUN: env LANEWISE_CPU_SUB_GROUP_SIZE=1 %t
// RUN: env LANEWISE_CPU_SUB_GROUP_SIZE=8 %t
// RUN: env LANEWISE_CPU_SUB_GROUP_SIZE=64 %t

#include <sycl/sycl.hpp>

#include "Inputs/kernel_check.h"

namespace oneapi = sycl::ext::oneapi;

constexpr size_t GroupSize = 75;

/// Of an odd size, and without a default constructor.
struct Bytes {
  explicit Bytes(int X) : Values{char(X), char(X + 1), char(X + 2)} {}
  bool operator==(const Bytes &Other) const {
    return Values[0] == Other.Values[0] && Values[2] == Other.Values[2];
  }
  char Values[3];
};

struct Padded {
  explicit Padded(int X) : Small(X), Large(X * 1e10) {}
  bool operator==(const Padded &Other) const {
    return Small == Other.Small && Large == Other.Large;
  }
  short Small;
  double Large;
};

template <typename T> static void checkMoves(sycl::nd_item<1> Item) {
  const sycl::sub_group Lanes = Item.get_sub_group();
  const int Own = Item.get_local_id(0), Lane = Lanes.get_local_linear_id();
  const int First = Own - Lane, Size = Lanes.get_local_linear_range();
  const T X(Own);

  assert(sycl::group_broadcast(Item.get_group(), X) == T(0));
  assert(sycl::group_broadcast(Item.get_group(), X, sycl::id(70)) == T(70));
  assert(sycl::group_broadcast(Lanes, X, Size - 1) == T(First + Size - 1));
  assert(sycl::select_from_group(Lanes, X, Lane * 3 % Size) ==
         T(First + Lane * 3 % Size));

  const T Left = sycl::shift_group_left(Lanes, X, 2);
  const T Right = sycl::shift_group_right(Lanes, X);
  const T Partner = sycl::permute_group_by_xor(Lanes, X, 5);
  assert(Lane + 2 >= Size || Left == T(Own + 2));
  assert(Right == T(Lane == 0 ? Own : Own - 1));
  assert((Lane ^ 5) >= Size || Partner == T(First + (Lane ^ 5)));
}

template <typename Group>
static void checkVotes(Group G, const int *Ascending) {
  const size_t Own = G.get_local_linear_id(), Size = G.get_local_linear_range();
  assert(sycl::any_of_group(G, Own == Size - 1));
  assert(!sycl::any_of_group(G, Own >= Size));
  assert(sycl::all_of_group(G, Own, [=](size_t X) { return X < Size; }));
  assert(!sycl::none_of_group(G, Own == 0));

  const auto IsLast = [](int X) { return X == 199; };
  assert(sycl::joint_any_of(G, Ascending, Ascending + 200, IsLast));
  assert(sycl::joint_none_of(G, Ascending, Ascending + 199, IsLast));
  assert(!sycl::joint_all_of(G, Ascending + 198, Ascending + 200, IsLast));
  assert(sycl::joint_all_of(G, Ascending, Ascending, IsLast));
}

static void checkBallot(sycl::sub_group Lanes) {
  const size_t Size = Lanes.get_local_linear_range();
  oneapi::sub_group_mask Even =
      oneapi::group_ballot(Lanes, Lanes.get_local_linear_id() % 2 == 0);
  assert(Even.size() == Lanes.get_max_local_range()[0]);
  assert(Even.count() == (Size + 1) / 2 && Even[0] && !Even[1]);
  assert(Even.find_low() == 0 && Even.find_high() == (Size - 1) / 2 * 2);
  const oneapi::sub_group_mask Odd = Even << 1;
  assert((Even | ~Even).all() && (Even & Odd).none());
  uint8_t Low = 0;
  Even.extract_bits(Low);
  assert(Low == (0x55 & ((1 << sycl::min<size_t>(Size, size_t{8})) - 1)));
  Even.reset_low();
  assert(Even.count() == (Size - 1) / 2);
}

static void checkLocalMemory(sycl::nd_item<1> Item, int *Ascending) {
  const sycl::group<1> Group = Item.get_group();
  int (&Copy)[100] = *oneapi::group_local_memory_for_overwrite<int[100]>(Group);
  const auto Zeros = oneapi::group_local_memory<int[GroupSize]>(Group);
  const auto Answer = oneapi::group_local_memory<int>(Group, 42);
  Item.wait_for(Item.async_work_group_copy(
      sycl::local_ptr<int>(Copy), sycl::global_ptr<int>(Ascending), 100, 2));
  const int Own = Item.get_local_id(0);
  assert(Copy[99 - Own] == 2 * (99 - Own));
  assert((*Zeros)[Own] == 0 && *Answer == 42);
}

int main() {
  int *Ascending = shared<int>(200);
  for (int I = 0; I < 200; ++I)
    Ascending[I] = I;
  runGroups<1>(2 * GroupSize, GroupSize, [](sycl::nd_item<1> Item) {
    checkMoves<float>(Item);
#ifndef DEVICE_LACKS_FP16
    checkMoves<sycl::half>(Item);
#endif
    checkMoves<Bytes>(Item);
    checkMoves<Padded>(Item);
  });
  runGroups<1>(2 * GroupSize, GroupSize, [=](sycl::nd_item<1> Item) {
    checkVotes(Item.get_group(), Ascending);
    checkVotes(Item.get_sub_group(), Ascending);
    checkBallot(Item.get_sub_group());
    checkLocalMemory(Item, Ascending);
  });
}

// Barriers in loops and branches, in work-groups that the size does not divide.
// RUN: %cxx %s -o %t && at-each-size %t
#include "Inputs/differential.h"

#include <utility>

struct TreeSum {
  template <class W> void operator()(W &Item, const Memory &M) const {
    unsigned Id = Item.localId(), Size = Item.groupSize();
    unsigned Kept[3] = {Id, M.in[Item.globalId() % Words], 7};
    Item.local[Id] = Kept[1];
    for (unsigned Step = 1; Step < Size; Step *= 2) {
      Item.barrier();
      if (Id % (2 * Step) == 0 && Id + Step < Size)
        Item.local[Id] += Item.local[Id + Step];
      Kept[(Id + Step) % 3] += Step;
    }
    Item.barrier();
    M.rows[Item.globalId()] = Item.local[0] + Kept[Id % 3];
  }
};

/// The compiler cannot see that all work-items agree about these conditions.
struct HiddenUniformity {
  template <class W> void operator()(W &Item, const Memory &M) const {
    unsigned Id = Item.localId(), Value = Id;
    for (unsigned Round = 0; Round != M.same[Id] + Item.group(); ++Round) {
      if ((Round + M.same[Id]) % 2 == 0) {
        Item.local[Id] = Value;
        Item.barrier();
        Value += Item.local[(Id + 1) % Item.groupSize()];
        Item.barrier();
      } else {
        Value += Item.template sum<Work>(Value) +
                 Item.template sumBefore<Work>(Round);
      }
    }
    M.rows[Item.globalId()] = Value;
  }
};

/// Runs `Kernel(Group, LocalArray)` in one work-group; gives each item's
/// result.
template <class Function> const unsigned *runGroup(Function Kernel) {
  sycl::queue Queue;
  unsigned *Out = guarded(256);
  Queue
      .submit([&](sycl::handler &Handler) {
        sycl::local_accessor<unsigned> Shared(256, Handler);
        Handler.parallel_for(
            sycl::nd_range<1>(256, 256), [=](sycl::nd_item<1> Item) {
              Out[Item.get_local_id(0)] = Kernel(Item.get_group(), &Shared[0]);
            });
      })
      .wait();
  return Out;
}

/// `__restrict` must not let a value be kept across a barrier.
void checkRestrict() {
  const unsigned *Out =
      runGroup([](sycl::group<1> Group, unsigned *__restrict Shared) {
        Shared[Group.get_local_id(0)] = 1;
        sycl::group_barrier(Group);
        unsigned Before = Shared[0];
        sycl::group_barrier(Group);
        if (Group.get_local_id(0) == 200)
          Shared[0] = 8;
        sycl::group_barrier(Group);
        return Before + Shared[0];
      });
  Failures += std::count(Out, Out + 256, 9) != 256;
}

/// SYCL forbids this, but code from CUDA does it.
void checkReturnBeforeBarrier() {
  constexpr unsigned Count = 70;
  const unsigned *Out = runGroup([](sycl::group<1> Group, unsigned *Shared) {
    unsigned Id = Group.get_local_id(0);
    if (Id >= Count)
      return 0U;
    Shared[Id] = Id;
    sycl::group_barrier(Group);
    return Shared[Count - 1 - Id];
  });
  for (unsigned Id = 0; Id != Count; ++Id)
    Failures += Out[Id] != Count - 1 - Id;
}

/// Code is specialised on where local arrays lie, so it must not be reused for
/// another layout of the same work-group size.
void checkLocalLayouts() {
  sycl::queue Queue;
  unsigned *Out = guarded(8);
  for (size_t Columns : {8, 9, 40, 8, 11, 12, 13, 9}) {
    Queue.submit([&](sycl::handler &Handler) {
      sycl::local_accessor<unsigned, 2> Rows({2, Columns}, Handler);
      sycl::local_accessor<unsigned> After(8, Handler);
      Handler.parallel_for(sycl::nd_range<1>(8, 8), [=](sycl::nd_item<1> Item) {
        size_t Id = Item.get_local_id(0);
        Rows[1][Columns - 1 - Id] = Id;
        After[Id] = 100;
        sycl::group_barrier(Item.get_group());
        Out[Id] = Rows.begin()[2 * Columns - 8 + Id] + After[7 - Id];
      });
    });
    Queue.wait();
    for (unsigned Id = 0; Id != 8; ++Id)
      Failures += std::exchange(Out[Id], 0) != 107 - Id;
  }
}

int main() {
  checkLocalLayouts();
  // The runtime specialises a kernel for its first few work-group sizes only.
  for (unsigned Size : {128, 100, 1, 64, 37, 32})
    checkNdRange<TreeSum>(Size, sycl::range(Size));
  checkNdRange<TreeSum>(1, sycl::range(2, 5, 6));
  checkNdRange<HiddenUniformity>(6, sycl::range(96));
  checkNdRange<HiddenUniformity>(7, sycl::range(5, 9));
  checkRestrict();
  checkReturnBeforeBarrier();
  return Failures != 0;
}

// Vectors may run across work-groups, or along another dimension. Each
// work-item still runs once and sees its own ids.
// RUN: %cxx %s -o %t && taskset -c 0 %t && %t
#include <sycl/sycl.hpp>

#include "check.h"

static sycl::queue &queue() {
  static sycl::queue Queue;
  return Queue;
}

/// Long enough for the widest vectors to pay.
static unsigned churn(unsigned X, unsigned Rounds) {
  for (unsigned Round = 0; Round != Rounds; ++Round)
    X = X * X + 1;
  return X;
}

template <int Dims>
static size_t linear(sycl::id<Dims> Id, sycl::range<Dims> Size, bool Turned) {
  size_t Index = 0;
  for (int D = 0; D != Dims; ++D) {
    const int Along = Turned ? Dims - 1 - D : D;
    Index = Index * Size[Along] + Id[Along];
  }
  return Index;
}

enum Spelling { Global, FromGroup, WithLocal };

template <bool Turned, Spelling How, int Dims>
static void checkGroups(sycl::range<Dims> Groups, sycl::range<Dims> Local,
                        unsigned Rounds) {
  const sycl::range<Dims> Size = Groups * Local;
  unsigned *Out = sycl::malloc_shared<unsigned>(Size.size(), queue());
  std::fill_n(Out, Size.size(), 0);
  queue()
      .parallel_for(
          sycl::nd_range(Size, Local),
          [=](sycl::nd_item<Dims> Item) {
            sycl::id<Dims> Id = Item.get_global_id();
            for (int D = 0; How == FromGroup && D != Dims; ++D)
              Id[D] = int(Item.get_group(D)) * int(Item.get_local_range(D)) +
                      int(Item.get_local_id(D));
            const size_t Index = linear(Id, Item.get_global_range(), Turned);
            Out[Index] +=
                churn(Index + (How == WithLocal ? Item.get_local_linear_id()
                                                : Item.get_group_range(0)),
                      Rounds);
          })
      .wait();

  for (size_t Linear = 0; Linear != Size.size(); ++Linear) {
    sycl::id<Dims> Id;
    for (size_t D = Dims, Rest = Linear; D-- != 0; Rest /= Size[D])
      Id[D] = Rest % Size[D];
    const size_t Index = linear(Id, Size, Turned);
    const size_t Extra = How == WithLocal
                             ? linear(Id % sycl::id<Dims>(Local), Local, false)
                             : Groups[0];
    EXPECT(Out[Index] == churn(Index + Extra, Rounds));
  }
  sycl::free(Out, queue());
}

template <bool Turned, Spelling How> static void checkShapes() {
  checkGroups<Turned, How, 1>(1001, 10, 3);
  checkGroups<Turned, How, 2>({13, 17}, {16, 16}, 3);
  checkGroups<Turned, How, 2>({131, 3}, {1, 50}, 3);
  checkGroups<Turned, How, 3>({17, 2, 33}, {8, 3, 4}, 3);
}

static void checkTurnedRange() {
  const sycl::range<3> Size(130, 3, 70);
  int *Out = sycl::malloc_shared<int>(Size.size(), queue());
  queue()
      .parallel_for(Size,
                    [=](sycl::item<3> Item) {
                      Out[linear(Item.get_id(), Item.get_range(), true)] =
                          int(Item.get_linear_id());
                    })
      .wait();
  for (int I = 0; I != int(Size.size()); ++I)
    EXPECT(Out[I] == (I % 130 * 3 + I / 130 % 3) * 70 + I / 390);
}

/// A value crosses the barrier, in groups that are not square.
static void checkTurnedTiles() {
  constexpr int Size = 256;
  int *Out = sycl::malloc_shared<int>(Size * Size, queue());
  for (int I = 0; I != Size * Size; ++I)
    Out[I] = I;
  queue()
      .submit([&](sycl::handler &Handler) {
        sycl::local_accessor<int, 2> Tile({2, 32}, Handler);
        Handler.parallel_for(
            sycl::nd_range<2>({Size, Size}, {32, 2}),
            [=](sycl::nd_item<2> Item) {
              const size_t X = Item.get_local_id(0), Y = Item.get_local_id(1);
              int &Own =
                  Out[Item.get_global_id(1) * Size + Item.get_global_id(0)];
              const int Before = Tile[Y][X] = Own;
              sycl::group_barrier(Item.get_group());
              Own = 2 * Before + Tile[1 - Y][X];
            });
      })
      .wait();
  for (int I = 0; I != Size * Size; ++I)
    EXPECT(Out[I] == 2 * I + (I ^ Size));
}

/// In one vector, the work-items would wait for each other forever.
static void checkLock() {
  int *Shared = sycl::malloc_shared<int>(2, queue());
  Shared[0] = Shared[1] = 0;
  queue()
      .parallel_for(sycl::nd_range<1>(1 << 16, 1),
                    [=](sycl::nd_item<1>) {
                      sycl::atomic_ref<int, sycl::memory_order::acq_rel,
                                       sycl::memory_scope::device>
                          Lock(Shared[0]);
                      while (Lock.exchange(1))
                        ;
                      ++Shared[1];
                      Lock.store(0);
                    })
      .wait();
  EXPECT(Shared[1] == 1 << 16);
}

int main() {
  checkShapes<false, Global>();
  checkShapes<true, FromGroup>();
  checkShapes<true, WithLocal>();
  checkTurnedRange();
  checkTurnedTiles();
  checkLock();
}

// Every form of reduction, over ranges that no sub-group size divides.
// RUN: %cxx %s -o %t && %t
// RUN: %if device-native_cpu %{ \
// RUN:   %cxx -fsycl-default-sub-group-size=1 %s -o %t && %t %}

#include <sycl/sycl.hpp>

#include "Inputs/kernel_check.h"

const sycl::property::reduction::initialize_to_identity Overwrite;

/// Has no default constructor, and its operation no known identity.
struct Lowest {
  Lowest(float Value, int Index) : Value(Value), Index(Index) {}
  float Value;
  int Index;
};
const auto Lower = [](Lowest X, Lowest Y) { return Y.Value < X.Value ? Y : X; };

template <int Dimensions> static void checkRange(sycl::range<Dimensions> Size) {
  const long Count = Size.size();
  long *Sum = shared<long>(1, 1000);
  int *Visits = shared<int>(Count + 1);
  queue().parallel_for(Size, sycl::reduction(Sum, sycl::plus<>()),
                       [=](sycl::item<Dimensions> Item, auto &Reducer) {
                         assert(Item.get_range() == Size);
                         ++Visits[Item.get_linear_id()];
                         Reducer += Item.get_linear_id();
                       });
  queue().wait_and_throw();
  EXPECT(*Sum == 1000 + Count * (Count - 1) / 2);
  EXPECT(std::count(Visits, Visits + Count + 1, 1) == Count);
}

static size_t indexOf(sycl::item<1> Item) { return Item; }
static size_t indexOf(sycl::nd_item<2> Item) {
  return Item.get_global_linear_id();
}

/// Several reductions at once, over `Count` work-items.
template <typename Space> static void checkForms(Space Extent, int Count) {
  int *Bins = shared<int>(3, 9);
  unsigned *Bits = shared<unsigned>(1, 1);
  Lowest *Best = shared(1, Lowest(1e9f, -1));
  sycl::buffer<double> Highest(1);
  queue().submit([&](sycl::handler &Handler) {
    Handler.parallel_for(
        Extent,
        sycl::reduction(sycl::span<int, 3>(Bins, 3), std::plus<>(), Overwrite),
        sycl::reduction(Bits, 0, [](unsigned X, unsigned Y) { return X | Y; }),
        sycl::reduction(Best, Lower),
        sycl::reduction(Highest, Handler, sycl::maximum<>(), {Overwrite}),
        [=](auto &Item, auto &Bin, auto &Bit, auto &Low, auto &High) {
          const int I = indexOf(Item);
          ++Bin[I % 3];
          Bit.combine(Bit.identity() | 2U << I % 4);
          if (I % 100 == 42)
            Low.combine(Lowest(sycl::abs(I - 150), I));
          High.combine(-1.0 - I);
        });
  });
  EXPECT(sycl::host_accessor(Highest)[0] == (Count ? -1.0 : -INFINITY));
  queue().wait_and_throw();
  EXPECT(Bins[0] == Count / 3 && Bins[1] == Count / 3 && Bins[2] == Count / 3);
  EXPECT(*Bits == (Count ? 31 : 1));
  EXPECT(Best->Index == (Count ? 142 : -1));
}

static void checkStatedSize() {
  unsigned *Size = shared<unsigned>(1);
  queue().parallel_for(
      sycl::range(9), sycl::reduction(Size, sycl::maximum<>()),
      [](sycl::id<1>, auto &Reducer) [[sycl::reqd_sub_group_size(32)]] {
        Reducer.combine(sycl::ext::oneapi::this_work_item::get_sub_group()
                            .get_max_local_range()[0]);
      });
  queue().wait_and_throw();
  EXPECT(*Size == 32);
}

int main() {
  for (size_t Count : {0, 1, 63, 64, 65, 100003})
    checkRange(sycl::range(Count));
  for (size_t Last : {0, 1, 37, 300})
    checkRange(sycl::range(3, 11, Last));

  for (size_t Rows : {0, 9}) {
    checkForms(sycl::range(Rows * 70), Rows * 70);
    checkForms(sycl::nd_range<2>({Rows, 70}, {3, 35}), Rows * 70);
  }
  checkStatedSize();

  EXPECT_THROWS(invalid,
                sycl::reduction(shared(1, Lowest(0, 0)), Lower, Overwrite));
  sycl::buffer<int> Two(2);
  EXPECT_THROWS(invalid, queue().submit([&](sycl::handler &Handler) {
    sycl::reduction(Two, Handler, sycl::plus<>());
  }));
}

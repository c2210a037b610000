// What only an NVIDIA GPU can get wrong: warps, grids, shared memory, registers
// and the size of parameters.
//
// REQUIRES: device-cuda
// RUN: %cxx %s -o %t && %t
// RUN: %cxx -O0 -g %s -o %t && %t
// RUN: %cxx -fsycl-targets=nvidia_gpu_sm_70 %s -o %t
// RUN: env LANEWISE_DEVICE_COMPILER=/absent %t
// RUN: %cxx -fsycl-targets=nvptx64-nvidia-cuda %s -o %t
// RUN: env LANEWISE_DEVICE_COMPILER=/absent %t
#include <sycl/sycl.hpp>

#include "check.h"

namespace {

using Counter = sycl::atomic_ref<uint64_t, sycl::memory_order::relaxed,
                                 sycl::memory_scope::device>;

/// Counts the work-items for which `Holds` is true.
template <typename Space, typename Function>
uint64_t count(sycl::queue &Queue, Space Items, Function Holds) {
  uint64_t *Total = sycl::malloc_shared<uint64_t>(1, Queue);
  *Total = 0;
  Queue.parallel_for(Items, [=](auto Item) {
    if (Holds(Item))
      ++Counter(*Total);
  });
  Queue.wait_and_throw();
  const uint64_t Result = *Total;
  sycl::free(Total, Queue);
  return Result;
}

template <typename T, typename Group> bool foldsRightly(Group G) {
  const int Own = G.get_local_linear_id(), Size = G.get_local_linear_range();
  const auto SumTo = [](int N) { return T(N) * T(N + 1) / 2; };
  const T X = Own + 1;
  bool Right = sycl::reduce_over_group(G, X, sycl::plus<>()) == SumTo(Size);
  Right &= sycl::reduce_over_group(G, X, sycl::maximum<>()) == T(Size);
  Right &=
      sycl::inclusive_scan_over_group(G, X, sycl::plus<>()) == SumTo(Own + 1);
  Right &= sycl::exclusive_scan_over_group(G, X, sycl::plus<>()) == SumTo(Own);
  for (int Source = 0; Source < Size; Source += 7)
    Right &= sycl::group_broadcast(G, X, Source) == T(Source) + 1;
  Right &= sycl::any_of_group(G, Own == Size - 1);
  return sycl::all_of_group(G, Own < Size) && Right;
}

void testPartialWarps(sycl::queue &Queue) {
  using Size = sycl::range<3>;
  for (const Size Local : {Size(1, 1, 5), Size(3, 5, 7), Size(1, 31, 33),
                           Size(4, 16, 16), Size(1, 17, 17), Size(2, 3, 11)})
    EXPECT(count(Queue, sycl::nd_range<3>(Local * 2, Local),
                 [](sycl::nd_item<3> It) {
                   const sycl::sub_group Warp = It.get_sub_group();
                   bool Right = Warp.get_max_local_range()[0] == 32 &&
                                Warp.get_local_linear_id() ==
                                    It.get_local_linear_id() % 32;
                   Right &= foldsRightly<int>(Warp);
                   Right &= foldsRightly<double>(Warp);
                   Right &= foldsRightly<float>(It.get_group());
                   Right &= foldsRightly<int64_t>(It.get_group());
                   return Right;
                 }) == 8 * Local.size());
}

void testLargeGrids(sycl::queue &Queue) {
  constexpr size_t Past32Bits = (size_t{1} << 32) + 1024;
  const auto IsPast = [](size_t Id) { return Id >= Past32Bits - 1500; };
  EXPECT(count(Queue, sycl::range<1>(Past32Bits),
               [=](sycl::id<1> I) { return IsPast(I); }) == 1500);
  EXPECT(count(Queue, sycl::nd_range<1>(Past32Bits, 256),
               [=](sycl::nd_item<1> It) {
                 return IsPast(It.get_global_id(0));
               }) == 1500);
  EXPECT(count(Queue, sycl::range<2>(1 << 17, 1 << 16), [](sycl::item<2> It) {
           return It.get_linear_id() >= (size_t{1} << 33) - 9;
         }) == 9);
  for (const sycl::range<3> Tall :
       {sycl::range<3>(70001, 2, 3), {2, 70001, 3}, {5000000, 1, 1}}) {
    EXPECT(count(Queue, sycl::nd_range<3>(Tall, {1, 1, 1}),
                 [=](sycl::nd_item<3> It) {
                   return It.get_group_range() == Tall &&
                          It.get_group_linear_id() >= 66000;
                 }) == Tall.size() - 66000);
    EXPECT(count(Queue, Tall, [](sycl::item<3> It) {
             return It.get_linear_id() >= 66000;
           }) == Tall.size() - 66000);
  }
}

/// Each work-item must run once, in whole blocks and in the last of a row.
void testCoarseKernels(sycl::queue &Queue) {
  for (const sycl::range<2> Size :
       {sycl::range<2>(1, 1'000'003), {2001, 777}}) {
    const size_t Guarded = Size.size() + 2048;
    int *Data = sycl::malloc_device<int>(Guarded, Queue);
    Queue.fill(Data, 1, Guarded).wait();
    Queue
        .parallel_for(Size,
                      [=](sycl::item<2> It) {
                        Data[It.get_linear_id()] += int(It.get_linear_id());
                      })
        .wait();
    std::vector<int> Result(Guarded);
    Queue.copy(Data, Result.data(), Guarded).wait();
    for (size_t I = 0; I < Guarded; ++I)
      EXPECT(Result[I] == 1 + int(I < Size.size() ? I : 0));
    sycl::free(Data, Queue);
  }
}

void testLargeLocalMemory(sycl::queue &Queue) {
  const size_t Words =
      Queue.get_device().get_info<sycl::info::device::local_mem_size>() / 4;
  EXPECT(Words * 4 > 48 << 10);
  uint64_t Total = 0;
  {
    sycl::buffer Result(&Total, sycl::range(1));
    Queue.submit([&](sycl::handler &Handler) {
      const sycl::local_accessor<int> Local(Words, Handler);
      const sycl::accessor Out(Result, Handler);
      Handler.parallel_for(
          sycl::nd_range<1>(512, 256), [=](sycl::nd_item<1> It) {
            for (size_t I = It.get_local_id(0); I < Words; I += 256)
              Local[I] = int(I);
            sycl::group_barrier(It.get_group());
            for (size_t I = It.get_local_id(0); I < Words; I += 256)
              Counter(Out[0]).fetch_add(Local[Words - 1 - I]);
          });
    });
  }
  EXPECT(Total == Words * (Words - 1));
}

void testManyRegisters(sycl::queue &Queue) {
  const auto Mix = [](uint32_t Seed, int Rounds) {
    constexpr int Count = 120;
    uint32_t State[Count];
#pragma unroll
    for (int I = 0; I < Count; ++I)
      State[I] = Seed * I;
    for (int Round = 0; Round < Rounds; ++Round)
#pragma unroll
      for (int I = 0; I < Count; ++I)
        State[I] = State[I] * 33 ^ State[(I + 7) % Count];
    return State[0];
  };
  const uint32_t Expected = Mix(3, 1024);
  EXPECT(count(Queue, sycl::nd_range<1>(1024, 1024), [=](sycl::nd_item<1> It) {
           return Mix(It.get_local_id(0) % 4, It.get_local_range(0)) ==
                  Expected;
         }) == 256);
}

template <size_t Count> void testClosureOf(sycl::queue &Queue) {
  std::array<int, Count> Table;
  for (size_t I = 0; I < Count; ++I)
    Table[I] = int(I * 3);
  EXPECT(count(Queue, sycl::range<1>(Count),
               [=](sycl::id<1> I) { return Table[I] == int(I * 3); }) == Count);
}

/// A warp swaps whole structures that lie side by side, and no others.
template <typename T, int Count> void testStructureStores(sycl::queue &Queue) {
  using Structure = std::array<T, Count>;
  constexpr size_t Rows = 9, Width = 1001, Size = Rows * Width;
  Structure *Out = sycl::malloc_shared<Structure>(Size, Queue);
  const auto Make = [](size_t I) {
    Structure Made;
    for (int Field = 0; Field < Count; ++Field)
      Made[Field] = T(I * (Field + 3) + Field);
    return Made;
  };
  const auto Check = [&](auto Place) {
    Queue.memset(Out, 0, Size * sizeof *Out).wait();
    Queue.parallel_for(sycl::range<2>(Rows, Width), [=](sycl::item<2> Item) {
      const size_t I = Item.get_linear_id();
      if (Place(I) < Size)
        Out[Place(I)] = Make(I);
    });
    Queue.wait_and_throw();
    std::vector<Structure> Expected(Size);
    for (size_t I = 0; I < Size; ++I)
      if (Place(I) < Size)
        Expected[Place(I)] = Make(I);
    EXPECT(std::equal(Expected.begin(), Expected.end(), Out));
  };
  Check([](size_t I) { return I; });
  Check([=](size_t I) { return I % 100 == 7 ? Size : I; });
  Check([](size_t I) { return I % 70 < 2 ? I ^ 1 : I; });
  sycl::free(Out, Queue);
}

/// Its sums share addends.
void testWrappingSums(sycl::queue &Queue) {
  const auto Mix = [](uint32_t Key) {
    uint32_t State[4] = {Key, ~Key, Key * 3, 77};
    for (uint32_t Round = 0; Round < 6; ++Round)
      for (uint32_t I = 0; I < 4; ++I) {
        State[I] += State[(I + 1) % 4] + Round;
        State[(I + 3) % 4] = sycl::rotate(State[(I + 3) % 4] ^ State[I], 5 + I);
      }
    return State[0] ^ State[1] ^ State[2] ^ State[3];
  };
  const uint32_t Expected = Mix(0xfffffff3);
  EXPECT(count(Queue, sycl::range<1>(64), [=](sycl::id<1> I) {
           return Mix(0xfffffff0 + I % 4) == Expected;
         }) == 16);
}

/// With a bound near the largest int, the index wraps before it gets there.
void testWrappingIndex(sycl::queue &Queue, int First, int Bound) {
  const std::array<int, 4> Table = {1, 10, 100, 1000};
  const auto Walk = [=](size_t Step) {
    int Sum = 0;
    for (int I = First; I < Bound; I += Step << 20)
      Sum += Table[I >> 26 & 3];
    return Sum;
  };
  const int Expected = Walk(96);
  EXPECT(count(Queue, sycl::nd_range<1>(96, 96), [=](sycl::nd_item<1> It) {
           return Walk(It.get_local_range(0)) == Expected;
         }) == 96);
}

/// Each kernel reads what other blocks of the one before it wrote last.
void testChainOfKernels(sycl::queue &Unordered) {
  sycl::queue Queue(Unordered.get_device(), sycl::property::queue::in_order());
  constexpr int Size = 1 << 20, Steps = 500;
  int *From = sycl::malloc_device<int>(Size, Queue);
  int *To = sycl::malloc_device<int>(Size, Queue);
  Queue.fill(From, 0, Size);
  for (int Step = 0; Step < Steps; ++Step) {
    Queue.memset(To, 0xff, Step % 3 ? 0 : Size * sizeof *To);
    Queue.parallel_for(Size,
                       [=](sycl::id<1> I) { To[I] = From[Size - 1 - I] + 1; });
    std::swap(From, To);
  }
  EXPECT(count(Queue, sycl::range<1>(Size),
               [=](sycl::id<1> I) { return From[I] == Steps; }) == Size);
  sycl::free(From, Queue);
  sycl::free(To, Queue);
}

/// Each sub-group takes several runs, which end within rows.
void testLongReductions(sycl::queue &Queue) {
  uint64_t *Total = sycl::malloc_shared<uint64_t>(1, Queue);
  const auto Check = [&](auto Extent) {
    *Total = 0;
    Queue.parallel_for(
        Extent, sycl::reduction(Total, sycl::plus<>()),
        [](auto Item, auto &Sum) { Sum += Item.get_linear_id() + 1; });
    Queue.wait_and_throw();
    EXPECT(*Total == Extent.size() * (Extent.size() + 1) / 2);
  };
  Check(sycl::range<1>(10'000'019));
  Check(sycl::range<3>(101, 333, 301));
  sycl::free(Total, Queue);
}

} // namespace

int main() {
  sycl::queue Queue;
  testPartialWarps(Queue);
  testLargeGrids(Queue);
  testCoarseKernels(Queue);
  testStructureStores<float, 7>(Queue);
  testStructureStores<uint32_t, 16>(Queue);
  testStructureStores<double, 5>(Queue);
  testWrappingSums(Queue);
  testWrappingIndex(Queue, 5, 2'000'000'000);
  testWrappingIndex(Queue, 1 << 25, INT32_MAX - (1 << 25) + 1);
  testChainOfKernels(Queue);
  testLongReductions(Queue);
  testLargeLocalMemory(Queue);
  testManyRegisters(Queue);
  testClosureOf<980>(Queue);
  testClosureOf<10000>(Queue);
}

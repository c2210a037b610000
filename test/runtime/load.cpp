// Long chains and many launches.
// RUN: %cxx %s -o %t && %t
#include <sycl/sycl.hpp>

#include "check.h"
#include "gate.h"

std::atomic<size_t> Allocations, LiveBlocks;

void *operator new(size_t Bytes) {
  ++Allocations;
  ++LiveBlocks;
  return std::malloc(Bytes);
}
void operator delete(void *Block) noexcept {
  LiveBlocks -= Block != nullptr;
  std::free(Block);
}
void operator delete(void *Block, size_t) noexcept { operator delete(Block); }

/// Its loop has no bound that the compiler can prove.
struct Unbounded {
  void operator()() const {
    for (int I = 0; I < Data[1]; ++I)
      ++AtomicInt(Data[0]);
  }
  int *Data;
};

void testLongChain(sycl::queue &Q, int *Data) {
  constexpr int Length = 100'000;
  Data[0] = 0;
  Gate Closed(Q);
  sycl::event Last = Closed.Event;
  for (int I = 0; I < Length; ++I) {
    Last = Q.single_task(Last, [=] { Data[0] += Data[0] == I; });
    if (I > Length / 2)
      Last = Q.prefetch(Data, 1, Last);
  }
  for (int I = 0; I < Length; ++I)
    Last = Q.prefetch(Data, 1, Last);
  Closed.open();
  Last.wait();
  EXPECT(Data[0] == Length);
}

void testSteadyLaunchesAllocateNothing(sycl::queue &Q, int *Data) {
  sycl::buffer<int> Constant(1), Counter(1);
  auto Launch = [&](int Times) {
    for (int I = 0; I < Times; ++I)
      Q.submit([&](sycl::handler &H) {
        sycl::accessor In(Constant, H, sycl::read_only);
        sycl::accessor Out(Counter, H);
        H.single_task([=] { Out[0] = In[0] + ++Data[0]; });
      });
    Q.wait();
  };
  Q.fill(sycl::accessor(Constant), 0).wait();
  Data[0] = 0;
  Launch(100);
  size_t Before = Allocations;
  Launch(1'000'000);
  EXPECT(Allocations == Before && Data[0] == 1'000'100);
}

void testUnboundedLaunchesKeepNoMemory(int *Data) {
  constexpr int Launches = 200'000;
  sycl::queue Q{sycl::property::queue::in_order()};
  Data[0] = 0;
  Data[1] = 1;
  size_t Before = LiveBlocks;
  for (int I = 0; I < Launches; ++I)
    Q.single_task(Unbounded{Data});
  Q.wait();
  EXPECT(Data[0] == Launches);
  EXPECT(LiveBlocks < Before + Launches / 4);
}

int main() {
  sycl::queue Q;
  int *Data = sycl::malloc_shared<int>(2, Q);
  testSteadyLaunchesAllocateNothing(Q, Data);
  testUnboundedLaunchesKeepNoMemory(Data);
  testLongChain(Q, Data);
  sycl::free(Data, Q);
}

// Which thread may run a kernel, and when. A break of these rules hangs.
// RUN: %cxx %s -o %t && timeout 60 %t
// RUN: timeout 60 %t one-core
#include <sycl/sycl.hpp>

#include "check.h"
#include "gate.h"

#include <cfenv>
#include <filesystem>
#include <pthread.h>
#include <sched.h>

size_t threadCount() {
  return std::distance(std::filesystem::directory_iterator("/proc/self/task"),
                       {});
}

sycl::event poll(sycl::queue &Q, int *Flag) {
  return Q.single_task([=] {
    while (!AtomicInt(*Flag).load())
      ;
  });
}

void briefKernelRunsInSubmit(sycl::queue &Q, int *Data) {
  EXPECT(isComplete(Q.parallel_for(8, [=](sycl::id<1> I) { Data[I] = 0; })));
  EXPECT(threadCount() == 1);
}

void briefKernelKeepsItsPlace(sycl::queue &Q, int *Data) {
  Gate Closed(Q);
  sycl::event Event = Q.single_task(Closed.Event, [=] { Data[1] = 1; });
  EXPECT(!isComplete(Event) && Data[1] == 0);
  Closed.open();
  Event.wait();
  EXPECT(Data[1] == 1);
}

void waiterRunsOnlyWhatItWaitsFor(sycl::queue &Q, int *Flags, unsigned Cores) {
  // Enough to occupy every worker, and to leave some for an eager waiter.
  Flags[0] = 0;
  Flags[1] = 1;
  for (unsigned I = 0; I < Cores + 2; ++I)
    poll(Q, &Flags[0]);
  poll(Q, &Flags[1]).wait();
  AtomicInt(Flags[0]).store(1);
  Q.wait();
}

/// Each work-group ends only when all have begun.
void kernelUsesEveryCore(sycl::queue &Q, int *Arrived, unsigned Cores) {
  *Arrived = 0;
  Q.parallel_for(sycl::nd_range<1>(Cores, 1), [=](sycl::nd_item<1>) {
     ++AtomicInt(*Arrived);
     while (AtomicInt(*Arrived).load() < int(Cores))
       ;
   }).wait();
  EXPECT(*Arrived == int(Cores));
}

void kernelRunsWithNoWaiter(sycl::queue &Q, int *Flag) {
  *Flag = 1;
  sycl::event Event = poll(Q, Flag);
  while (!isComplete(Event))
    sched_yield();
}

void hostRoundingStaysOnHost(sycl::queue &Q) {
  float *Value = sycl::malloc_shared<float>(1, Q);
  *Value = 1;
  std::fesetround(FE_UPWARD);
  Q.single_task([=] { *Value += 1e-10f; }).wait();
  EXPECT(std::fegetround() == FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT(*Value == 1);
  sycl::free(Value, Q);
}

void *sumLargePrivateArrays(void *Queue) {
  sycl::queue &Q = *static_cast<sycl::queue *>(Queue);
  constexpr int Size = 1 << 18;
  int *Sums = sycl::malloc_shared<int>(32, Q);
  Q.parallel_for(32, [=](size_t Item) {
     int Private[Size];
     for (int I = 0; I < Size; ++I)
       Private[I] = I + Item;
     Sums[Item] = Private[Item * 1000] + Private[Size - 1 - Item];
   }).wait();
  for (int I = 0; I < 32; ++I)
    EXPECT(Sums[I] == I * 1001 + Size - 1);
  sycl::free(Sums, Q);
  return nullptr;
}

void smallStackIsEnough(sycl::queue &Q) {
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, 256 << 10);
  pthread_t Thread;
  EXPECT(pthread_create(&Thread, &Attributes, sumLargePrivateArrays, &Q) == 0);
  pthread_join(Thread, nullptr);
}

int main(int ArgumentCount, char **) {
  cpu_set_t Mask;
  if (ArgumentCount > 1) {
    CPU_ZERO(&Mask);
    CPU_SET(sched_getcpu(), &Mask);
    sched_setaffinity(0, sizeof(Mask), &Mask);
  }
  sched_getaffinity(0, sizeof(Mask), &Mask);
  sycl::queue Q;
  unsigned Cores =
      Q.get_device().get_info<sycl::info::device::max_compute_units>();
  EXPECT(int(Cores) == CPU_COUNT(&Mask));

  int *Data = sycl::malloc_shared<int>(8, Q);
  briefKernelRunsInSubmit(Q, Data);
  briefKernelKeepsItsPlace(Q, Data);
  waiterRunsOnlyWhatItWaitsFor(Q, Data, Cores);
  kernelUsesEveryCore(Q, Data, Cores);
  kernelRunsWithNoWaiter(Q, Data);
  hostRoundingStaysOnHost(Q);
  smallStackIsEnough(Q);
  sycl::free(Data, Q);
}

// The runtime works from before main until after it, and across fork.
// RUN: %cxx %s -o %t
// RUN: timeout 60 %t | FileCheck %s
#include <sycl/sycl.hpp>

#include "check.h"
#include "gate.h"

#include <sys/wait.h>
#include <unistd.h>

int sumOnDevice(sycl::queue Q) {
  int Sum = 0;
  {
    sycl::buffer<int> Buffer(&Sum, 1);
    Q.submit([&](sycl::handler &H) {
      sycl::accessor Total(Buffer, H);
      H.parallel_for(100'000, [=](sycl::id<1>) { ++AtomicInt(Total[0]); });
    });
  }
  return Sum;
}

void expectChildSums() {
  std::fflush(stdout);
  pid_t Child = fork();
  if (Child == 0)
    _exit(sumOnDevice(sycl::queue()) != 100'000);
  int Status = -1;
  waitpid(Child, &Status, 0);
  EXPECT(Status == 0);
}

/// It is made before the runtime's objects, so it is destroyed after them.
struct Outermost {
  Outermost() { expectChildSums(); }
  ~Outermost() {
    std::printf("last sum %d\n", sumOnDevice(*Held));
    std::printf("new queue %d\n", sumOnDevice(sycl::queue()));
  }
  std::optional<sycl::queue> Held;
} Global;

int main() {
  sycl::queue Q{sycl::property::queue::in_order()};
  Global.Held.emplace();
  // CHECK: first sum 100000
  std::printf("first sum %d\n", sumOnDevice(Q));

  int *Count = sycl::malloc_shared<int>(1, Q);
  *Count = 0;
  for (int I = 0; I < 10; ++I)
    Q.parallel_for(100'000, [=](sycl::id<1>) { ++AtomicInt(*Count); });
  // CHECK-NEXT: in flight 1000000
  Q.submit([&](sycl::handler &H) {
    H.host_task([=] { std::printf("in flight %d\n", *Count); });
  });

  // A command that can never start does not hold up the exit.
  sycl::buffer<int> Buffer(1);
  sycl::host_accessor NeverDestroyed(Buffer);
  Q.fill(sycl::accessor(Buffer), 0);
  std::exit(0);
  // CHECK-NEXT: last sum 100000
  // CHECK-NEXT: new queue 100000
}

// The cost of launching a kernel that does almost nothing. Prints `NAME
// SECONDS` for each way to launch.
//
//   launch [LAUNCHES]

#include <sycl/sycl.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr size_t WorkItems = 256;
constexpr int Batches = 5;

/// Times batches of launches, each with the wait that ends it.
template <typename Function>
void report(const char *Name, sycl::queue &Queue, int Launches,
            Function Launch) {
  using Clock = std::chrono::steady_clock;
  auto Best = Clock::duration::max();
  for (int Batch = 0; Batch < Batches; ++Batch) {
    const auto Start = Clock::now();
    for (int I = 0; I < Launches; ++I)
      Launch();
    Queue.wait_and_throw();
    Best = std::min(Best, Clock::now() - Start);
  }
  std::printf("%s %.12f\n", Name,
              std::chrono::duration<double>(Best).count() / Launches);
}

} // namespace

int main(int Argc, char **Argv) {
  const int Launches = Argc > 1 ? std::atoi(Argv[1]) : 5000;
  sycl::queue Queue;
  sycl::queue InOrder(Queue.get_context(), Queue.get_device(),
                      sycl::property::queue::in_order());

  int *Counts = sycl::malloc_shared<int>(WorkItems, Queue);
  std::fill_n(Counts, WorkItems, 0);
  sycl::buffer<int> Buffer(Counts, Counts + WorkItems);
  const auto Increment = [=](sycl::id<1> I) { ++Counts[I]; };

  report("wait", Queue, Launches,
         [&] { Queue.parallel_for(WorkItems, Increment).wait(); });
  // A loop of unknown length keeps this one from running inside submit.
  report("unbounded", Queue, Launches, [&, Steps = std::min(Launches, 1)] {
    Queue
        .parallel_for(WorkItems,
                      [=](sycl::id<1> I) {
                        for (int Left = Steps; Left > 0; --Left)
                          ++Counts[I * static_cast<size_t>(Left)];
                      })
        .wait();
  });
  report("in-order", InOrder, Launches,
         [&] { InOrder.parallel_for(WorkItems, Increment); });
  report("buffer", Queue, Launches, [&] {
    Queue.submit([&](sycl::handler &H) {
      const sycl::accessor Values(Buffer, H);
      H.parallel_for(WorkItems, [=](sycl::id<1> I) { ++Values[I]; });
    });
  });

  const sycl::host_accessor Values(Buffer, sycl::read_only);
  bool Right = true;
  for (size_t I = 0; I < WorkItems; ++I)
    Right &= Values[I] == Batches * Launches && Counts[I] == 3 * Values[I];
  sycl::free(Counts, Queue);
  if (!Right)
    std::fputs("a launch was lost\n", stderr);
  return Right ? 0 : 1;
}

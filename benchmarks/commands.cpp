// The cost of the runtime's commands. Prints `NAME SECONDS` for one of them.
//
//   commands NAME
//   commands --list

#include <sycl/sycl.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <thread>
#include <vector>

namespace {

constexpr size_t WorkItems = 256;
constexpr int Batches = 5;
constexpr int Launches = 5000;
constexpr size_t SmallBytes = 4 << 10, LargeBytes = 256 << 20;

sycl::queue &queue() {
  static sycl::queue Queue;
  return Queue;
}

void require(bool IsRight) {
  if (IsRight)
    return;
  std::fputs("wrong result\n", stderr);
  std::exit(1);
}

template <typename T> T *zeros(size_t Count) {
  T *Memory = sycl::malloc_shared<T>(Count, queue());
  std::fill_n(Memory, Count, T{});
  return Memory;
}

/// The time of one step in the best of several batches, each with its wait.
template <typename Function>
double timeEach(int Steps, Function Step, sycl::queue &Queue = queue()) {
  using Clock = std::chrono::steady_clock;
  auto Best = Clock::duration::max();
  for (int Batch = 0; Batch < Batches; ++Batch) {
    const auto Start = Clock::now();
    for (int I = 0; I < Steps; ++I)
      Step();
    Queue.wait_and_throw();
    Best = std::min(Best, Clock::now() - Start);
  }
  return std::chrono::duration<double>(Best).count() / Steps;
}

/// A kernel that does almost nothing.
struct Increment {
  void operator()(sycl::id<1> I) const { ++Counts[I]; }
  int *Counts = zeros<int>(WorkItems);
};

/// A loop of unknown length keeps this one from running inside submit.
struct Unbounded {
  void operator()(sycl::id<1> I) const {
    for (size_t Left = Steps; Left > 0; --Left)
      ++Counts[I * Left];
  }
  int *Counts = zeros<int>(WorkItems);
  size_t Steps = 1;
};

template <typename Kernel> double launchAndWait() {
  const Kernel Count;
  const double Seconds = timeEach(
      Launches, [&] { queue().parallel_for(WorkItems, Count).wait(); });
  require(Count.Counts[1] == Batches * Launches);
  return Seconds;
}

double launchInOrder() {
  sycl::queue InOrder{sycl::property::queue::in_order()};
  const Increment Count;
  const double Seconds = timeEach(
      Launches, [&] { InOrder.parallel_for(WorkItems, Count); }, InOrder);
  require(Count.Counts[1] == Batches * Launches);
  return Seconds;
}

void increment(sycl::buffer<int> &Counts) {
  queue().submit([&](sycl::handler &H) {
    const sycl::accessor Values(Counts, H);
    H.parallel_for(WorkItems, [=](sycl::id<1> I) { ++Values[I]; });
  });
}

double launchWithBuffer() {
  sycl::buffer<int> Counts(zeros<int>(WorkItems), WorkItems);
  const double Seconds = timeEach(Launches, [&] { increment(Counts); });
  require(sycl::host_accessor(Counts)[1] == Batches * Launches);
  return Seconds;
}

double hostAccessor() {
  sycl::buffer<int> Counts(zeros<int>(WorkItems), WorkItems);
  int Expected = 0;
  return timeEach(1000, [&] {
    increment(Counts);
    require(sycl::host_accessor(Counts, sycl::read_only)[1] == ++Expected);
  });
}

double newBuffer() {
  std::vector<int> Values(WorkItems);
  const double Seconds = timeEach(1000, [&] {
    sycl::buffer Counts(Values);
    increment(Counts);
  });
  require(Values[1] == Batches * 1000);
  return Seconds;
}

double hostTask() {
  int Count = 0;
  const double Seconds = timeEach(1000, [&] {
    queue()
        .submit([&](sycl::handler &H) { H.host_task([&] { ++Count; }); })
        .wait();
  });
  require(Count == Batches * 1000);
  return Seconds;
}

template <int Length> double chain() {
  const Unbounded Count;
  sycl::event Last;
  const double Seconds = timeEach(
      Length, [&] { Last = queue().parallel_for(WorkItems, Last, Count); });
  require(Count.Counts[1] == Batches * Length);
  return Seconds;
}

double manyThreads() {
  constexpr int Threads = 16, Each = 1000;
  const std::vector<Unbounded> Counts(Threads);
  const double Seconds = timeEach(1, [&] {
    std::vector<std::thread> Submitters;
    Submitters.reserve(Threads);
    for (const Unbounded &Count : Counts)
      Submitters.emplace_back([&] {
        for (int I = 0; I < Each; ++I)
          queue().parallel_for(WorkItems, Count).wait();
      });
    for (std::thread &Submitter : Submitters)
      Submitter.join();
  });
  require(Counts.back().Counts[1] == Batches * Each);
  return Seconds / (Threads * Each);
}

constexpr int stepsFor(size_t Bytes) {
  return Bytes == SmallBytes ? Launches : 1;
}

template <size_t Bytes> double copy() {
  const std::vector<char> From(Bytes, 1);
  char *To = zeros<char>(Bytes);
  const double Seconds = timeEach(
      stepsFor(Bytes), [&] { queue().memcpy(To, From.data(), Bytes).wait(); });
  require(std::equal(From.begin(), From.end(), To));
  return Seconds;
}

template <size_t Bytes> double fill() {
  constexpr size_t Count = Bytes / sizeof(float);
  auto *To = zeros<float>(Count);
  const double Seconds =
      timeEach(stepsFor(Bytes), [&] { queue().fill(To, 1.5f, Count).wait(); });
  require(size_t(std::count(To, To + Count, 1.5f)) == Count);
  return Seconds;
}

/// Pages are given only when they are first written, so that counts too.
template <size_t Bytes> double allocate() {
  return timeEach(stepsFor(Bytes), [] {
    void *Memory = sycl::malloc_device(Bytes, queue());
    require(Memory != nullptr);
    queue().memset(Memory, 1, Bytes).wait();
    sycl::free(Memory, queue());
  });
}

constexpr std::pair<const char *, double (*)()> Commands[] = {
    {"launch/wait", launchAndWait<Increment>},
    {"launch/unbounded", launchAndWait<Unbounded>},
    {"launch/in-order", launchInOrder},
    {"launch/buffer", launchWithBuffer},
    {"runtime/host-accessor", hostAccessor},
    {"runtime/new-buffer", newBuffer},
    {"runtime/host-task", hostTask},
    {"runtime/chain-10000", chain<10'000>},
    {"runtime/chain-100000", chain<100'000>},
    {"runtime/16-threads", manyThreads},
    {"runtime/copy-4KiB", copy<SmallBytes>},
    {"runtime/copy-256MiB", copy<LargeBytes>},
    {"runtime/fill-4KiB", fill<SmallBytes>},
    {"runtime/fill-256MiB", fill<LargeBytes>},
    {"runtime/allocate-4KiB", allocate<SmallBytes>},
    {"runtime/allocate-256MiB", allocate<LargeBytes>},
};

} // namespace

int main(int Count, char **Arguments) {
  const std::string_view Wanted = Count == 2 ? Arguments[1] : "";
  for (auto [Name, Time] : Commands) {
    if (Wanted == "--list")
      std::puts(Name);
    else if (Wanted == Name)
      return std::printf("%s %.12f\n", Name, Time()) < 0;
  }
  return Wanted == "--list" ? 0 : 2;
}

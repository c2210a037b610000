// What plain vector code reaches on every core. Prints `NAME RATE`.
//
//   roofs bandwidth BYTES    bytes a second, through that much memory
//   roofs arithmetic         float operations a second; an FMA is two

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <sched.h>
#include <string>
#include <sys/mman.h>
#include <thread>
#include <vector>

namespace {

#if defined(__AVX512F__)
constexpr int RegisterBytes = 64;
#elif defined(__AVX__)
constexpr int RegisterBytes = 32;
#else
constexpr int RegisterBytes = 16;
#endif
using Floats = float __attribute__((vector_size(RegisterBytes)));

/// Enough to hide an FMA's latency, and few enough to stay in registers.
using Chains = std::array<Floats, 12>;

int coreCount() {
  cpu_set_t Cores;
  sched_getaffinity(0, sizeof Cores, &Cores);
  return CPU_COUNT(&Cores);
}

/// Keeps the compiler from dropping or merging the work behind a value.
void use(Floats Value) { asm volatile("" : : "v"(Value) : "memory"); }

/// The sum over the cores of how often `Step(Core)` runs in a second.
template <typename Function> double stepsPerSecond(Function Step) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> Rates(coreCount());
  std::vector<std::thread> Threads;
  Threads.reserve(Rates.size());
  for (size_t Core = 0; Core < Rates.size(); ++Core)
    Threads.emplace_back([&, Core] {
      Step(Core);
      const auto Start = Clock::now();
      std::chrono::duration<double> Elapsed{};
      double Steps = 0;
      for (; Elapsed.count() < 0.03; Elapsed = Clock::now() - Start, ++Steps)
        Step(Core);
      Rates[Core] = Steps / Elapsed.count();
    });
  for (std::thread &Thread : Threads)
    Thread.join();
  return std::accumulate(Rates.begin(), Rates.end(), 0.0);
}

/// The best of reading it all, and of reading some parts to write another.
double bandwidth(size_t Bytes) {
  const size_t Third = Bytes / coreCount() / sizeof(Floats) / 3;
  void *Memory = mmap(nullptr, Bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  madvise(Memory, Bytes, MADV_HUGEPAGE);
  std::memset(Memory, 0, Bytes);
  const auto Rate = [&](auto Finish) {
    return stepsPerSecond([=](size_t Core) {
      Floats *First = static_cast<Floats *>(Memory) + 3 * Third * Core;
      for (Floats *At = First; At < First + Third; ++At)
        Finish(At[0] + At[Third], At + 2 * Third);
    });
  };
  return 3.0 * static_cast<double>(Third * sizeof(Floats)) *
         std::max({Rate([](Floats Sum, Floats *Last) { use(Sum + *Last); }),
                   Rate([](Floats Sum, Floats *Last) { *Last = Sum; }),
                   Rate([](Floats Sum, Floats *Last) {
                     __builtin_nontemporal_store(Sum, Last);
                   })});
}

double arithmetic() {
  constexpr size_t Rounds = 10000;
  constexpr size_t Operations = 2 * Rounds * sizeof(Chains) / sizeof(float);
  return Operations * stepsPerSecond([](size_t Core) {
           Chains Sums;
           for (Floats &Sum : Sums)
             Sum = Floats{} + static_cast<float>(++Core);
           for (size_t Round = 0; Round < Rounds; ++Round)
             for (Floats &Sum : Sums)
               Sum = Sum * 0.5f + 0.5f;
           std::for_each(Sums.begin(), Sums.end(), use);
         });
}

} // namespace

int main(int Count, char **Arguments) {
  if (Count < 2)
    return 2;
  std::printf("%s %.0f\n", Arguments[1],
              Count > 2 ? bandwidth(std::stoull(Arguments[2])) : arithmetic());
}

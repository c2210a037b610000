// What a benchmark kernel needs: inputs, a timer and checks.
#pragma once

#include <sycl/sycl.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <limits>
#include <vector>

/// A fixed pseudo-random function, so that every toolchain gets the same input.
inline uint32_t scramble(uint32_t X) {
  X = (X ^ X >> 16) * 0x45d9f3bU + 1;
  X = (X ^ X >> 16) * 0x45d9f3bU;
  return X ^ X >> 16;
}

/// In [0, 1).
inline float noise(size_t Index) {
  return static_cast<float>(scramble(Index) >> 8) * 0x1p-24f;
}

inline size_t roundUp(size_t Count, size_t Multiple) {
  return (Count + Multiple - 1) / Multiple * Multiple;
}

class Bench {
public:
  Bench(sycl::queue &Queue, bool Small) : Queue(Queue), Small(Small) {}
  Bench(const Bench &) = delete;
  ~Bench() {
    for (void *Memory : Allocations)
      sycl::free(Memory, Queue);
  }

  /// The problem size for timing, or the one for a quick check.
  int size(int Timed, int Checked) {
    return Sizes.emplace_back(Small ? Checked
                                    : Timed * (Sizes.empty() ? Scale : 1));
  }

  template <typename T, typename Function>
  T *array(size_t Count, Function Element) {
    T *Memory = sycl::malloc_shared<T>(Count, Queue);
    Allocations.push_back(Memory);
    Bytes += Count * sizeof(T);

    for (size_t I = 0; I < Count; ++I)
      Memory[I] = static_cast<T>(Element(I));
    return Memory;
  }
  template <typename T> T *zeros(size_t Count) {
    return array<T>(Count, [](size_t) { return T{}; });
  }
  float *random(size_t Count) {
    return array<float>(Count, [Seed = Allocations.size() << 26](size_t I) {
      return noise(Seed + I);
    });
  }

  /// Keeps the best time of several runs, so the first one's build is left out.
  template <typename Function> void time(Function Submit) {
    if (Timer) {
      Seconds = Timer(Submit);
      return;
    }
    using Clock = std::chrono::steady_clock;
    const auto RunOnce = [&] {
      const auto Start = Clock::now();
      Submit(Queue);
      Queue.wait_and_throw();
      const std::chrono::duration<double> Elapsed = Clock::now() - Start;
      Seconds = std::min(Seconds, Elapsed.count());
    };
    RunOnce();
    if (Small)
      return;
    const auto End = Clock::now() + std::chrono::milliseconds(120);
    for (int Runs = 0; Runs < 3 || Clock::now() < End; ++Runs)
      RunOnce();
  }

  /// `Tolerance` is relative, or absolute for results below 1.
  void expect(double Actual, double Expected, double Tolerance = 0) {
    ++Checks;
    if (std::abs(Actual - Expected) <=
        Tolerance * std::max(std::abs(Expected), 1.0))
      return;
    if (++Failures == 1)
      std::fprintf(stderr, "check %zu: got %.9g, expected %.9g\n", Checks,
                   Actual, Expected);
  }

  /// The step between checked results, where the reference is slow.
  int checkStep() const { return Small ? 1 : 61; }

  bool passed() const { return Checks > 0 && Failures == 0; }
  double seconds() const { return Seconds; }
  size_t bytes() const { return Bytes; }
  const std::vector<void *> &arrays() const { return Allocations; }
  const std::vector<int> &sizes() const { return Sizes; }

  /// Float additions and multiplications, where they could bound the kernel.
  double Operations = 0;
  /// Multiplies the first size that is asked for.
  int Scale = 1;
  /// If set, it runs and times the submission in place of `time`.
  std::function<double(const std::function<void(sycl::queue &)> &)> Timer;

private:
  sycl::queue &Queue;
  bool Small;
  std::vector<void *> Allocations;
  std::vector<int> Sizes;
  double Seconds = std::numeric_limits<double>::max();
  size_t Bytes = 0;
  size_t Checks = 0;
  size_t Failures = 0;
};

// Times each benchmark kernel beside its CUDA twin, on one stream, and checks
// the results of both. Prints Markdown.
//
//   compare [NAME]...    NAME is a kernel, or `launch`

#include <sycl/sycl.hpp>

#include "../kernels/compute.h"
#include "../kernels/cooperative.h"
#include "../kernels/irregular.h"
#include "../kernels/streaming.h"
#include "twins.h"

#include <set>
#include <string_view>

namespace {

struct Pair {
  const char *Name;
  void (*Run)(Bench &);
  void (*Twin)(const Problem &);
  int LargeScale;
};

#define PAIR(Name, Function, Scale) {Name, Function, twin::Function, Scale},
constexpr Pair Pairs[] = {FOR_EACH_TWIN(PAIR)};
#undef PAIR

constexpr int Batches = 7, LaunchesPerBatch = 10;

CUstream_st *streamOf(const sycl::queue &Queue) {
  return sycl::get_native<sycl::backend::ext_oneapi_cuda>(Queue);
}

/// The GPU's time for one of several launches that follow each other at once.
double timeLaunches(sycl::queue &Queue, std::function<void()> Launch) {
  const auto Enqueue = [](void *Function) {
    for (int I = 0; I < LaunchesPerBatch; ++I)
      (*static_cast<std::function<void()> *>(Function))();
  };
  double Best = std::numeric_limits<double>::max();
  for (int Batch = 0; Batch < Batches; ++Batch) {
    Best =
        std::min(Best, twin::timeOnDevice(streamOf(Queue), Enqueue, &Launch));
    Queue.wait_and_throw();
  }
  return Best / LaunchesPerBatch;
}

double microseconds(sycl::queue &Queue, const Pair &Kernel, int Scale,
                    bool UseTwin) {
  Bench B(Queue, /*Small=*/false);
  B.Scale = Scale;
  B.Timer = [&](const std::function<void(sycl::queue &)> &Submit) {
    const Problem Inputs{B.arrays().data(), B.sizes().data(), streamOf(Queue)};
    return timeLaunches(Queue,
                        [&] { UseTwin ? Kernel.Twin(Inputs) : Submit(Queue); });
  };
  Kernel.Run(B);
  if (!B.passed()) {
    std::fprintf(stderr, "%s: wrong result from %s\n", Kernel.Name,
                 UseTwin ? "CUDA" : "SYCL");
    std::exit(1);
  }
  return 1e6 * B.seconds();
}

void compareKernels(sycl::queue &Queue, const std::vector<Pair> &Chosen) {
  std::puts("| Kernel | Small: SYCL, µs | CUDA, µs | Ratio "
            "| Large: SYCL, µs | CUDA, µs | Ratio |\n"
            "|---|--:|--:|--:|--:|--:|--:|");
  double LogSums[2] = {};
  for (const Pair &Kernel : Chosen) {
    std::printf("| %s |", Kernel.Name);
    for (const bool IsLarge : {false, true}) {
      const int Scale = IsLarge ? Kernel.LargeScale : 1;
      const double Ours = microseconds(Queue, Kernel, Scale, false);
      const double Theirs = microseconds(Queue, Kernel, Scale, true);
      LogSums[IsLarge] += std::log(Theirs / Ours);
      std::printf(" %.1f | %.1f | %.2f |", Ours, Theirs, Theirs / Ours);
    }
    std::puts("");
    std::fflush(stdout);
  }
  const auto Count = static_cast<double>(Chosen.size());
  std::printf("| Geometric mean | | | %.2f | | | %.2f |\n\n",
              std::exp(LogSums[0] / Count), std::exp(LogSums[1] / Count));
}

bool compareLaunches(sycl::queue &Queue) {
  constexpr int Launches = 5000;
  constexpr size_t Items = 256;
  int *Counts = sycl::malloc_device<int>(Items, Queue);
  Queue.fill(Counts, 0, Items).wait();
  CUstream_st *Stream = streamOf(Queue);
  const auto Time = [&](bool WaitsEach, auto Launch, auto Wait) {
    const auto Start = std::chrono::steady_clock::now();
    for (int I = 1; I <= Launches; ++I) {
      Launch();
      if (WaitsEach || I == Launches)
        Wait();
    }
    const std::chrono::duration<double, std::micro> Elapsed =
        std::chrono::steady_clock::now() - Start;
    return Elapsed.count() / Launches;
  };
  const auto Increment = [=](sycl::id<1> I) { ++Counts[I]; };

  std::puts("| Launch | SYCL, µs | `cuLaunchKernel`, µs |\n|---|--:|--:|");
  for (const bool WaitsEach : {false, true}) {
    double Ours = std::numeric_limits<double>::max(), Theirs = Ours;
    for (int Batch = 0; Batch < Batches; ++Batch) {
      Ours = std::min(Ours, Time(
                                WaitsEach,
                                [&] { Queue.parallel_for(Items, Increment); },
                                [&] { Queue.wait_and_throw(); }));
      Theirs = std::min(Theirs,
                        Time(
                            WaitsEach, [&] { twin::increment(Counts, Stream); },
                            [&] { twin::synchronize(Stream); }));
    }
    std::printf("| %s | %.2f | %.2f |\n",
                WaitsEach ? "And a wait" : "One of 5,000", Ours, Theirs);
  }
  int Last = 0;
  Queue.copy(Counts + Items - 1, &Last, 1).wait();
  sycl::free(Counts, Queue);
  return Last == 4 * Batches * Launches;
}

} // namespace

int main(int Argc, char **Argv) {
  std::set<std::string_view> Names(Argv + 1, Argv + Argc);
  std::vector<Pair> Chosen;
  for (const Pair &Kernel : Pairs)
    if (Argc == 1 || Names.erase(Kernel.Name))
      Chosen.push_back(Kernel);
  const bool TimesLaunches = Argc == 1 || Names.erase("launch");
  if (!Names.empty()) {
    std::fprintf(stderr, "no kernel is named '%s'\n", Names.begin()->data());
    return 2;
  }

  sycl::queue Queue(sycl::gpu_selector_v, sycl::property::queue::in_order());
  std::printf("%s, %s. A ratio above 1 favours SYCL.\n\n",
              Queue.get_device().get_info<sycl::info::device::name>().c_str(),
              Queue.get_device()
                  .get_info<sycl::info::device::driver_version>()
                  .c_str());
  if (!Chosen.empty())
    compareKernels(Queue, Chosen);
  if (TimesLaunches && !compareLaunches(Queue)) {
    std::fputs("a launch was lost\n", stderr);
    return 1;
  }
  return 0;
}

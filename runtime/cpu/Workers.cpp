// The application's thread usually submits and then waits, so there is one
// worker fewer than there are cores. If that thread does something else for a
// while, a spare worker takes its core until it comes to wait.
#include "runtime/cpu/Workers.h"

#include "llvm/Support/Threading.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

namespace lanewise::cpu {
namespace {

constexpr auto Relaxed = std::memory_order_relaxed;

/// How long a worker runs without a waiter before it calls the spare.
constexpr uint64_t SpareDelayNanoseconds = 200'000;
/// Each thread that joins a step calls this many more, so they wake as a tree.
constexpr unsigned FanOut = 2;

unsigned workerCount() { return std::max(coreCount() - 1, 1u); }

struct Arenas {
  static Arenas &get() {
    static auto *Instance = new Arenas;
    return *Instance;
  }

  /// TBB would otherwise have no thread for the spare. Other arenas keep their
  /// sizes, and a lower limit of the application's prevails.
  tbb::global_control Limit{tbb::global_control::max_allowed_parallelism,
                            coreCount() + 1};
  tbb::task_arena Main{int(workerCount()), /*reserved_for_masters=*/0};
  tbb::task_arena Spare{1, /*reserved_for_masters=*/0};
};

/// The task holds a plain pointer, which only TBB's own code writes. So
/// ThreadSanitizer, which cannot see into TBB's queue, finds no race on it.
template <typename Function>
void enqueue(tbb::task_arena &Arena, Job &Started, Function Run) {
  Started.retain();
  announceSending(&Started);
  Arena.enqueue([Work = &Started, Run] {
    announceReceipt(Work);
    Run(*Work);
    Work->release();
  });
}

void callWorker(Job &Started);

class Helper : public Job::Participant {
public:
  void beginStep(Job &Current, uint64_t Chunks) override {
    unsigned Wanted = std::min<uint64_t>(workerCount(), Chunks - !IsWorker);
    for (unsigned I = 0; I < FanOut; ++I) {
      if (Current.Recruited.load(Relaxed) >= Wanted ||
          Current.Recruited.fetch_add(1, Relaxed) >= Wanted)
        return;
      callWorker(Current);
    }
  }
  bool afterChunk(Job &) override { return true; }
};

class SpareWorker final : public Helper {
public:
  bool afterChunk(Job &Current) override {
    return !Current.HasWaiter.load(Relaxed);
  }
};

class Worker final : public Helper {
public:
  Worker() {
    IsWorker = true;
    Slice = tbb::this_task_arena::current_thread_index() + 1;
  }

  void run(Ref<Job> First) {
    ThisWorker = this;
    Next = std::move(First);
    while (impl_of(Next)) {
      Ref<Job> Current = std::move(Next);
      impl_of(Current)->work(*this);
    }
    ThisWorker = nullptr;
  }

  bool afterChunk(Job &Current) override {
    if (coreCount() == 1 || Current.HasWaiter.load(Relaxed) ||
        Current.HasSpareWorker.load(Relaxed))
      return true;
    if (nanosecondsNow() - BusySince > SpareDelayNanoseconds &&
        !Current.HasSpareWorker.exchange(true, Relaxed)) {
      enqueue(Arenas::get().Spare, Current, [](Job &Work) {
        SpareWorker Self;
        Work.work(Self);
      });
    }
    return true;
  }

  static inline thread_local Worker *ThisWorker;
  /// A job that this worker's last one made ready. Running it directly keeps a
  /// chain of commands out of TBB's queue.
  Ref<Job> Next;

private:
  const uint64_t BusySince = nanosecondsNow();
};

void callWorker(Job &Started) {
  enqueue(Arenas::get().Main, Started,
          [](Job &Work) { Worker().run(Ref<Job>(&Work)); });
}

} // namespace

unsigned coreCount() {
  static const unsigned Count =
      llvm::hardware_concurrency().compute_thread_count();
  return Count;
}

void startOnWorkers(Job &Started) {
  Started.Recruited.store(1, Relaxed);
  if (Worker *Self = Worker::ThisWorker; Self && !impl_of(Self->Next))
    Self->Next = Ref<Job>(&Started);
  else
    callWorker(Started);
}

void workAsWaiter(Job &Started) {
  if (!Started.HasWaiter.load(Relaxed))
    Started.HasWaiter.store(true, Relaxed);
  Helper Self;
  Started.work(Self);
}

} // namespace lanewise::cpu

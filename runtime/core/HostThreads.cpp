#include "runtime/core/HostThreads.h"

#include "runtime/core/Scheduler.h"

#include <condition_variable>
#include <deque>

namespace lanewise {
namespace {

class HostThreads {
public:
  void add(Command &Task) {
    // Waiting threads run host tasks too. The last reference to one of those
    // may be here, and must not be dropped under the lock.
    llvm::SmallVector<Ref<Command>> Taken;
    std::lock_guard Guard(Lock);
    while (!Tasks.empty() &&
           impl_of(Tasks.front())->state() != Command::State::Started) {
      Taken.push_back(std::move(Tasks.front()));
      Tasks.pop_front();
    }
    Tasks.emplace_back(&Task);
    if (Tasks.size() <= IdleCount)
      Added.notify_one();
    else if (ThreadCount < MaxThreads)
      addThread();
  }

private:
  static constexpr size_t MaxThreads = 64;

  void addThread() {
    try {
      std::thread([this] { serve(); }).detach();
      ++ThreadCount;
      ++IdleCount;
    } catch (const std::system_error &) {
      // The task runs on a thread that exists, or on the one that waits for it.
    }
  }

  Ref<Command> take() {
    std::unique_lock Guard(Lock);
    Added.wait(Guard, [&] { return !Tasks.empty(); });
    Ref<Command> Task = std::move(Tasks.front());
    Tasks.pop_front();
    --IdleCount;
    return Task;
  }

  [[noreturn]] void serve() {
    while (true) {
      Ref<Command> Task = take();
      bool HasRun = impl_of(Task)->tryHostTask();
      {
        // Idle already, so that a successor needs no other thread.
        std::lock_guard Guard(Lock);
        ++IdleCount;
      }
      if (HasRun)
        complete(*impl_of(Task));
    }
  }

  std::mutex Lock;
  std::condition_variable Added;
  std::deque<Ref<Command>> Tasks;
  size_t ThreadCount = 0;
  size_t IdleCount = 0;
};

} // namespace

void runOnHostThread(Command &Task) {
  static auto *Threads = new HostThreads;
  Threads->add(Task);
}

} // namespace lanewise

#include "runtime/core/Command.h"

#include "runtime/core/Errors.h"
#include "runtime/core/Memory.h"
#include "runtime/core/Queue.h"
#include "runtime/core/Recycler.h"
#include "runtime/core/Scheduler.h"

#include "llvm/Support/SaveAndRestore.h"

#include <chrono>

using namespace llvm;

namespace lanewise {
namespace {

thread_local unsigned HostTaskDepth;
thread_local bool DestroyingHostTask;

} // namespace

uint64_t nanosecondsNow() {
  return std::chrono::steady_clock::now().time_since_epoch() /
         std::chrono::nanoseconds(1);
}

unsigned hostTaskDepth() { return HostTaskDepth; }
bool isDestroyingHostTask() { return DestroyingHostTask; }

Ref<Command> Command::create(Queue *Owner) {
  Command &New = Recycler<Command>::take();
  New.Owner = Owner;
  if (Owner)
    Owner->retain();
  return Ref<Command>(&New);
}

void Command::destroy() noexcept {
  Steps.clear();
  IsHostTask = EndsOnHost = false;
  Uses.clear();
  OrderedBy = nullptr;
  HostTask.reset();
  After.clear();
  Memories.clear();
  KeptAlive.clear();
  DeviceWork = {};
  DeviceStream = nullptr;
  Prefetched = {};
  SubmitTime = StartTime = EndTime = 0;
  Current.store(State::Waiting, std::memory_order_relaxed);
  IsQueued = FollowsQueue = HasSleeper = IsOnDevice = HasEnded = false;
  FailedQueues.clear();
  Holder = {};
  if (Owner)
    Owner->release();
  Arena.Reset();
  Recycler<Command>::give(*this);
}

void *Command::allocateOnDevice(size_t Bytes, size_t Alignment) {
  using sycl::usm::alloc;
  Device &Target = queue()->device();
  void *Block = Target.allocate(Bytes, Alignment, alloc::device);
  if (!Block)
    fail(sycl::errc::memory_allocation,
         "cannot allocate " + Twine(Bytes) +
             " bytes of temporary device memory");
  KeptAlive.emplace_back(Block, [&Target, Bytes](void *Data) {
    Target.deallocate(Data, Bytes, alloc::device);
  });
  return Block;
}

bool Command::fetchBuffers() try {
  // One accessor may read what another discards.
  for (bool Discarding : {false, true})
    for (const Requirement &Use : Uses)
      if (Use.Discards == Discarding)
        Use.Data->fetch(Use);
  return true;
} catch (const sycl::exception &) {
  recordError();
  return false;
}

void Command::markRunning() {
  if (queue()->Profiles)
    StartTime = nanosecondsNow();
  Current.store(State::Running, std::memory_order_release);
}

bool Command::tryHostTask() {
  State Expected = State::Started;
  if (!Current.compare_exchange_strong(Expected, State::Running))
    return false;
  announceAcquire();
  markRunning();
  SaveAndRestore Depth(HostTaskDepth, HostTaskDepth + 1);
  try {
    if (fetchBuffers())
      HostTask->run(sycl::interop_handle(*this));
  } catch (...) {
    recordError();
  }
  SaveAndRestore Destroying(DestroyingHostTask, true);
  HostTask.reset();
  return true;
}

void Command::recordError() {
  queue()->addError(std::current_exception());
  markFailed(*this);
}

void Command::finishWork() {
  for (const auto &Action : After) {
    try {
      Action();
    } catch (...) {
      recordError();
    }
  }
  if (queue() && queue()->Profiles && !EndTime) {
    EndTime = nanosecondsNow();
    if (!StartTime)
      StartTime = EndTime;
  }
  After.clear();
  Memories.clear();
  KeptAlive.clear();
}

bool Command::mentions(const void *Begin, size_t Bytes) const {
  auto IsInside = [&](const void *Address) {
    return uintptr_t(Address) - uintptr_t(Begin) < Bytes;
  };
  return any_of(Steps, [&](const Step &Each) {
    if (const auto *Move = std::get_if<Copy>(&Each))
      return IsInside(Move->From.First) || IsInside(Move->To.First);
    if (const auto *Set = std::get_if<Fill>(&Each))
      return IsInside(Set->To.First);
    const auto &Launch = std::get<KernelLaunch>(Each);
    for (size_t I = 0; I < Launch.ClosureBytes / sizeof(void *); ++I) {
      const void *Word;
      std::memcpy(&Word, static_cast<void *const *>(Launch.Closure) + I,
                  sizeof(Word));
      if (IsInside(Word))
        return true;
    }
    return false;
  });
}

} // namespace lanewise

#include "runtime/cuda/Stream.h"

#include "runtime/core/Queue.h"
#include "runtime/core/Scheduler.h"

using namespace llvm;

namespace lanewise::cuda {

/// How often a stream that nothing waits for is marked, and its oldest commands
/// are let go.
constexpr uint64_t MarkerInterval = 128;

/// An event of the application's or a buffer's history may hold it. A wait for
/// it must not then also wait for the next, which may never end.
bool Stream::isLastAwaited(const Command &Next) const {
  if (Items.empty())
    return false;
  Command *Previous = Items.back().Work;
  size_t Known = 1 + count_if(Next.Predecessors, [&](const Ref<Command> &Each) {
                   return impl_of(Each) == Previous;
                 });
  return Previous->use_count() > Known;
}

const Stream::Marker *Stream::findMarker(uint64_t Position) const {
  auto Found = partition_point(
      Markers, [&](const Marker &Each) { return Each.Position < Position; });
  return Found == Markers.end() ? nullptr : &*Found;
}

const Stream::Marker &Stream::markerFor(uint64_t Position) {
  if (const Marker *Found = findMarker(Position))
    return *Found;
  Markers.push_back({Last, nullptr});
  try {
    Markers.back().Reached = Hardware.record(Handle, /*IsTimed=*/false);
  } catch (const sycl::exception &) {
    // Waiting for the whole stream serves too, and reports any fault.
    return Markers.back();
  }
  return Markers.back();
}

/// Null if the command has run.
Event Stream::eventAfter(const Command &Added) {
  Guard Held(Lock);
  if (Added.DevicePosition <= Completed)
    return nullptr;
  Event Reached = markerFor(Added.DevicePosition).Reached;
  Held.unlock();
  if (!Reached)
    check(Api.cuStreamSynchronize(Handle), "run a command");
  return Reached;
}

void Stream::add(Command &Ready, function_ref<void()> Enqueue) {
  Guard Held(Lock, std::defer_lock);
  std::unique_ptr<Timing> Times;
  try {
    SmallVector<Event, 2> Earlier;
    for (const Ref<Command> &Each : Ready.Predecessors)
      if (Command &Work = *impl_of(Each);
          !Work.isComplete() && of(Work) != this)
        if (Event Reached = of(Work)->eventAfter(Work))
          Earlier.push_back(std::move(Reached));
    Anchor Base = Ready.queue()->Profiles ? Clock.recent() : Anchor();

    Held.lock();
    if (isLastAwaited(Ready) || (!Items.empty() && Last % MarkerInterval == 0))
      markerFor(Last);
    for (const Event &Reached : Earlier)
      check(Api.cuStreamWaitEvent(Handle, Reached.get(), 0), "order commands");
    Event Begin = Base.At ? Hardware.record(Handle, /*IsTimed=*/true) : nullptr;
    Enqueue();
    if (Begin)
      Times = std::make_unique<Timing>(
          Base, Begin, Hardware.record(Handle, /*IsTimed=*/true));
  } catch (const sycl::exception &) {
    Ready.recordError();
  }

  if (!Held)
    Held.lock();
  Ready.DeviceStream = this;
  Ready.DevicePosition = Last + 1;
  Last.store(Ready.DevicePosition, std::memory_order_release);
  if (Times)
    Markers.push_back({Last, Times->End});
  Items.push_back({&Ready, std::move(Times)});

  if (Last % MarkerInterval || Items.size() <= MarkerInterval)
    return;
  for (uint64_t Lag = MarkerInterval; Lag < Items.size(); Lag *= 2)
    if (const Marker *Old = findMarker(Last - Lag);
        Old && Old->Reached &&
        Api.cuEventQuery(Old->Reached.get()) == Result::Success)
      return reach(*Old, Held);
}

void Stream::reach(Marker Goal, Guard &Held) {
  Held.unlock();
  // Unlike a query, these also print what kernels have written.
  Result Status = Goal.Reached ? Api.cuEventSynchronize(Goal.Reached.get())
                               : Api.cuStreamSynchronize(Handle);
  SmallVector<Command *, 2 * MarkerInterval> Ended;
  Held.lock();
  for (uint64_t Next = Completed; Next < Goal.Position; ++Next) {
    auto &[Work, Times] = Items.front();
    if (Times) {
      Work->StartTime =
          std::max({Times->startTime(), Work->SubmitTime, LastEndTime});
      Work->EndTime = LastEndTime = Work->StartTime + Times->duration();
    }
    Ended.push_back(Work);
    Items.pop_front();
  }
  Completed += Ended.size();
  while (!Markers.empty() && Markers.front().Position <= Completed)
    Markers.pop_front();
  Held.unlock();

  // The driver does not say which of them it was.
  if (!Ended.empty()) {
    try {
      check(Status, "run a command");
    } catch (const sycl::exception &) {
      Ended.front()->recordError();
    }
  }
  for (Command *Work : Ended)
    complete(*Work);
}

void Stream::finish(const Command &Added) {
  if (Added.DevicePosition <= Completed)
    return;
  Current Scope(Hardware);
  Guard Held(Lock);
  const Marker *Found = findMarker(Added.DevicePosition);
  reach(Found ? *Found : Marker{Last, nullptr}, Held);
}

void Stream::watch(const Command &Added) {
  Current Scope(Hardware);
  Guard Held(Lock);
  if (Added.DevicePosition <= Completed)
    return;
  markerFor(Added.DevicePosition);
  if (!Watched)
    std::thread([this] { serveWatches(); }).detach();
  Watched = std::max(Watched, Added.DevicePosition);
  WatchAdded.notify_one();
}

void Stream::serveWatches() {
  Current Scope(Hardware);
  while (true) {
    Guard Held(Lock);
    WatchAdded.wait(Held, [&] { return Completed < Watched; });
    reach(Markers.front(), Held);
  }
}

} // namespace lanewise::cuda

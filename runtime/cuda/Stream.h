// A CUDA stream, with the commands that are on it.
//
// An event for each command would slow every launch. A stream gets one, as a
// marker, only where something may need to know that it has got so far; all the
// commands before a marker complete together.
#pragma once

#include "runtime/core/Command.h"
#include "runtime/cuda/Timer.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <condition_variable>
#include <deque>

namespace lanewise::cuda {

/// Never destroyed. All members are thread-safe. A position counts commands,
/// from 1.
class Stream {
public:
  Stream(Gpu &Hardware, Anchors &Clock, bool IsUrgent)
      : Handle(Hardware.createStream(IsUrgent)), Hardware(Hardware),
        Clock(Clock) {}

  /// Null if no stream has had the command.
  static Stream *of(const Command &Work) {
    return static_cast<Stream *>(Work.DeviceStream);
  }

  /// Puts the command after its predecessors. `Enqueue` adds its steps; what
  /// that throws becomes an asynchronous error.
  void add(Command &Ready, llvm::function_ref<void()> Enqueue);
  /// Completes the command, blocking until it has run.
  void finish(const Command &Added);
  /// Has the stream's own thread do that.
  void watch(const Command &Added);

  bool isIdle() const { return Completed == Last; }
  bool endsWith(const Command &Work) const {
    return of(Work) == this && Work.DevicePosition == Last;
  }

  CUstream_st *const Handle;

private:
  struct Item {
    Command *Work;
    std::unique_ptr<Timing> Times;
  };
  struct Marker {
    uint64_t Position;
    /// Null if the driver refused it, as it does after a fault.
    Event Reached;
  };
  using Guard = std::unique_lock<std::mutex>;

  // These need the lock.
  bool isLastAwaited(const Command &Next) const;
  const Marker *findMarker(uint64_t Position) const;
  const Marker &markerFor(uint64_t Position);
  /// Releases the lock.
  void reach(Marker Goal, Guard &Held);

  Event eventAfter(const Command &Added);
  [[noreturn]] void serveWatches();

  Gpu &Hardware;
  Anchors &Clock;
  std::mutex Lock;
  /// From the position after Completed up to Last.
  std::deque<Item> Items;
  std::deque<Marker> Markers;
  std::atomic<uint64_t> Last = 0, Completed = 0;
  uint64_t LastEndTime = 0;
  /// The highest position that has been watched; 0 until there is a thread.
  uint64_t Watched = 0;
  std::condition_variable WatchAdded;
};

} // namespace lanewise::cuda

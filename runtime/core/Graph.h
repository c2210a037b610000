// The state that Scheduler.cpp and Wait.cpp share.
//
// One lock guards the whole graph, so that a command joins its queue and all
// its buffers at once and no cycle can form. No user code runs under it, and no
// reference is dropped under it, since that may run a destructor of the user's.
#pragma once

#include "runtime/core/Command.h"

#include "llvm/ADT/simple_ilist.h"

#include <condition_variable>

namespace lanewise {

struct Graph {
  static Graph &get() {
    static Graph *Instance = new Graph;
    return *Instance;
  }

  SpinLock Lock;
  /// Signalled when a command with a sleeper completes.
  std::condition_variable_any Changed;

  /// The incomplete commands, oldest first. Each has a reference from here.
  llvm::simple_ilist<Command, OfProcess> Pending;
  size_t PendingCount = 0;
  uint64_t LastSequence = 0;

  /// Past this many incomplete commands, submitters pause.
  static constexpr size_t FirstBacklogLimit = 2048;
  size_t BacklogLimit = FirstBacklogLimit;
};

using GraphGuard = std::unique_lock<SpinLock>;

} // namespace lanewise

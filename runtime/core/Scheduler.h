// Orders commands, and starts each when its predecessors are complete.
#pragma once

#include "runtime/core/Command.h"

#include "llvm/ADT/ArrayRef.h"

namespace lanewise {

/// What a command comes after, besides the order of its queue.
struct Ordering {
  llvm::SmallVector<Ref<Command>, 4> Events;
  llvm::SmallVector<Requirement, 8> Requirements;
  /// It follows all of its queue's earlier commands.
  bool FollowsQueue = false;
  /// All of its queue's later commands follow it.
  bool IsBarrier = false;
  /// It is part of a command that is running, so its queue does not order it.
  bool IsNested = false;
};

/// Adds the command to the graph. If it is ready and brief, runs it.
void submit(Command &New, const Ordering &Order);

/// Ends a command that has run, and starts those that waited only for it. This
/// may block while their buffers move.
void complete(Command &Done);

/// Makes sure that the command will complete even if no thread waits for it.
void watch(Command &Target);

/// Notes that the command has left an error in its queue.
void markFailed(Command &Failed);

} // namespace lanewise

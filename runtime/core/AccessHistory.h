#pragma once

#include "runtime/core/Scheduler.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace lanewise {

/// The uses of one buffer's memory that a new use may have to wait for. The
/// graph's lock guards it.
class AccessHistory {
public:
  /// Calls `Follow` on each earlier user that conflicts with the new one.
  /// References that it no longer needs move to `Forgotten`.
  void record(Command &User, const Requirement &Access,
              llvm::function_ref<void(Command &)> Follow,
              llvm::SmallVectorImpl<Ref<Command>> &Forgotten);

  /// The incomplete users of those bytes.
  llvm::SmallVector<Ref<Command>> usersOf(size_t Begin, size_t End) const;

private:
  struct Use {
    Ref<Command> User;
    size_t Begin, End;

    bool overlaps(size_t From, size_t To) const {
      return Begin < To && From < End;
    }
  };

  llvm::SmallVector<Use, 2> Writes;
  llvm::SmallVector<Use, 2> Reads;
  /// A reader does not visit the other reads, except to prune at this size.
  size_t ReadsLimit = 2;
};

} // namespace lanewise

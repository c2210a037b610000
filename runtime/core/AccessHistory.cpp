#include "runtime/core/AccessHistory.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace lanewise {

void AccessHistory::record(Command &User, const Requirement &Access,
                           function_ref<void(Command &)> Follow,
                           SmallVectorImpl<Ref<Command>> &Forgotten) {
  auto ForgetIf = [&](SmallVectorImpl<Use> &Uses, auto Predicate) {
    erase_if(Uses, [&](Use &Earlier) {
      if (!Predicate(Earlier, *impl_of(Earlier.User)))
        return false;
      Forgotten.push_back(std::move(Earlier.User));
      return true;
    });
  };
  auto FollowConflict = [&](const Use &Earlier, Command &Other) {
    // A thread that waited for its own host accessor would never wake.
    bool IsOwnAccessor = User.isHostAccess() && Other.Holder == User.Holder;
    if (!Earlier.overlaps(Access.Begin, Access.End) || IsOwnAccessor)
      return Other.isComplete();
    Follow(Other);
    // Whatever conflicts with a use that a write covers conflicts with that.
    return Other.isComplete() ||
           (Access.Writes && Access.Begin <= Earlier.Begin &&
            Earlier.End <= Access.End);
  };

  ForgetIf(Writes, FollowConflict);
  if (Access.Writes) {
    ForgetIf(Reads, FollowConflict);
  } else if (Reads.size() >= ReadsLimit) {
    ForgetIf(Reads,
             [](const Use &, Command &Other) { return Other.isComplete(); });
    ReadsLimit = 2 * Reads.size() + 2;
  }
  (Access.Writes ? Writes : Reads)
      .push_back({Ref<Command>(&User), Access.Begin, Access.End});
}

SmallVector<Ref<Command>> AccessHistory::usersOf(size_t Begin,
                                                 size_t End) const {
  SmallVector<Ref<Command>> Users;
  for (const Use &Each : concat<const Use>(Writes, Reads))
    if (Each.overlaps(Begin, End) && !impl_of(Each.User)->isComplete())
      Users.push_back(Each.User);
  return Users;
}

} // namespace lanewise

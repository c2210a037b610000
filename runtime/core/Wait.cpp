#include "runtime/core/Wait.h"

#include "runtime/core/Graph.h"
#include "runtime/core/Memory.h"
#include "runtime/core/Queue.h"
#include "runtime/core/Scheduler.h"

#include <immintrin.h>
#include <unistd.h>

using namespace llvm;

namespace lanewise {
namespace {

using State = Command::State;

/// A few times the cost of sleeping and being woken.
constexpr uint64_t SpinNanoseconds = 200'000;
constexpr unsigned PausesBetweenYields = 64;
/// How far past its oldest command a queue's waiter looks for work.
constexpr size_t HelpWindow = 16;
constexpr std::chrono::milliseconds BacklogPause(5);

bool isHandedOver(const Command &Target) {
  State Now = Target.state();
  return Now == State::Started || Now == State::Running;
}

void help(Command &Target) {
  if (Target.isHostAccess() || !isHandedOver(Target))
    return;
  if (!Target.IsHostTask)
    Target.queue()->device().help(Target);
  else if (Target.tryHostTask())
    complete(Target);
}

void sleepUntilComplete(Command &Target, GraphGuard &Guard) {
  Target.HasSleeper = true;
  Graph::get().Changed.wait(Guard, [&] { return Target.isComplete(); });
}

/// The command's predecessors are complete.
void helpUntilComplete(Command &Target) {
  uint64_t Deadline = 0;
  while (true) {
    // Sleeping is safe once this thread has offered its help, or cannot.
    bool MaySleep = isHandedOver(Target) || Target.isHostAccess();
    for (unsigned I = 0; I < PausesBetweenYields; ++I) {
      help(Target);
      if (Target.isComplete())
        return;
      _mm_pause();
    }
    uint64_t Now = nanosecondsNow();
    if (!Deadline)
      Deadline = Now + SpinNanoseconds;
    else if (Now > Deadline && MaySleep)
      break;
    else
      std::this_thread::yield();
  }
  GraphGuard Guard(Graph::get().Lock);
  sleepUntilComplete(Target, Guard);
}

/// Moves `Index` past the predecessors that are complete.
Ref<Command> incompletePredecessor(Command &Target, size_t &Index) {
  if (Target.state() != State::Waiting)
    return {};
  GraphGuard Guard(Graph::get().Lock);
  for (; Index < Target.Predecessors.size(); ++Index)
    if (!impl_of(Target.Predecessors[Index])->isComplete())
      return Target.Predecessors[Index];
  return {};
}

/// The queue's oldest command, then those soon after it that are under way.
SmallVector<Ref<Command>, HelpWindow> commandsToHelp(Queue &Target,
                                                     uint64_t &Newest) {
  SmallVector<Ref<Command>, HelpWindow> Found;
  Graph &G = Graph::get();
  GraphGuard Guard(G.Lock);
  if (!Newest)
    Newest = G.LastSequence;
  size_t Window = Target.IsInOrder ? 1 : HelpWindow;
  for (Command &Each : Target.Pending) {
    if (Each.Sequence > Newest || Window-- == 0)
      break;
    if (Found.empty() || isHandedOver(Each))
      Found.emplace_back(&Each);
  }
  return Found;
}

SmallVector<Ref<Command>> usersOf(Memory &Data, size_t Begin, size_t End) {
  GraphGuard Guard(Graph::get().Lock);
  return Data.History.usersOf(Begin, End);
}

} // namespace

void waitForPredecessors(Command &Target) {
  // Depth first with a stack of its own, as a chain may be very long.
  struct Visit {
    Ref<Command> Node;
    size_t NextPredecessor = 0;
  };
  SmallVector<Visit, 8> Path = {{Ref<Command>(&Target)}};
  while (true) {
    Command &Top = *impl_of(Path.back().Node);
    Ref<Command> Earlier =
        incompletePredecessor(Top, Path.back().NextPredecessor);
    if (impl_of(Earlier)) {
      Path.push_back({std::move(Earlier)});
      continue;
    }
    if (Path.size() == 1)
      return;
    helpUntilComplete(Top);
    Path.pop_back();
  }
}

void waitFor(Command &Target) {
  if (Target.state() == State::Waiting)
    waitForPredecessors(Target);
  if (!Target.isComplete())
    helpUntilComplete(Target);
}

void waitFor(Queue &Target) {
  uint64_t Newest = 0;
  while (true) {
    auto Commands = commandsToHelp(Target, Newest);
    if (Commands.empty())
      return;
    Command &Oldest = *impl_of(Commands.front());
    for (const Ref<Command> &Each : Commands)
      if (!Oldest.isComplete())
        help(*impl_of(Each));
    waitFor(Oldest);
  }
}

void waitForUsers(const void *Begin, size_t Bytes) {
  SmallVector<Ref<Command>, 4> Users;
  {
    Graph &G = Graph::get();
    GraphGuard Guard(G.Lock);
    for (Command &Each : G.Pending)
      if (Each.mentions(Begin, Bytes))
        Users.emplace_back(&Each);
  }
  for (const Ref<Command> &User : Users)
    waitFor(*impl_of(User));
}

void waitForUsers(Memory &Data, size_t Begin, size_t End) {
  for (const Ref<Command> &User : usersOf(Data, Begin, End))
    waitFor(*impl_of(User));
}

void watchUsers(Memory &Data, size_t Begin, size_t End) {
  for (const Ref<Command> &User : usersOf(Data, Begin, End))
    watch(*impl_of(User));
}

void waitForBacklog() {
  Ref<Command> Midway;
  Graph &G = Graph::get();
  GraphGuard Guard(G.Lock);
  size_t Before = G.PendingCount;
  if (Before <= G.BacklogLimit)
    return;
  Command &Mark = *std::next(G.Pending.begin(), Graph::FirstBacklogLimit / 2);
  Midway = Ref<Command>(&Mark);
  Guard.unlock();
  watch(Mark);
  Guard.lock();
  Mark.HasSleeper = true;
  G.Changed.wait_for(Guard, BacklogPause, [&] { return Mark.isComplete(); });
  // If the pause did not help, the commands may be waiting for this thread.
  if (G.PendingCount >= Before)
    G.BacklogLimit = std::max(G.BacklogLimit, Before + Before / 2);
}

void finishStartedCommands() {
  // A host task that calls `exit` would wait for itself.
  if (hostTaskDepth())
    return;
  Graph &G = Graph::get();
  while (true) {
    Ref<Command> Found;
    GraphGuard Guard(G.Lock);
    auto Next = find_if(G.Pending, [](const Command &Each) {
      return Each.state() != State::Waiting && !Each.isHostAccess();
    });
    if (Next == G.Pending.end())
      return;
    Found = Ref<Command>(&*Next);
    Guard.unlock();
    helpUntilComplete(*impl_of(Found));
  }
}

void finishStartedCommandsAtExit() {
  // A forked child has the parent's handlers, but not its threads.
  static const pid_t Process = getpid();
  [[maybe_unused]] static const int Registered = std::atexit([] {
    if (getpid() == Process)
      finishStartedCommands();
  });
}

bool isIdle(Queue &Target) {
  GraphGuard Guard(Graph::get().Lock);
  if (Target.Pending.empty())
    return true;
  Ref<Command> Oldest(&Target.Pending.front());
  Guard.unlock();
  watch(*impl_of(Oldest));
  return false;
}

std::vector<Ref<Command>> predecessorsOf(Command &Target) {
  GraphGuard Guard(Graph::get().Lock);
  return {Target.Predecessors.begin(), Target.Predecessors.end()};
}

} // namespace lanewise

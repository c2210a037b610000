#include "runtime/core/Scheduler.h"

#include "runtime/core/Graph.h"
#include "runtime/core/HostThreads.h"
#include "runtime/core/Memory.h"
#include "runtime/core/Queue.h"
#include "runtime/core/Wait.h"

using namespace llvm;

namespace lanewise {
namespace {

using State = Command::State;
using CommandList = SmallVector<Ref<Command>, 8>;

void inheritFailures(Command &Later, const Command &Earlier) {
  for (const Ref<Queue> &Failed : Earlier.FailedQueues)
    if (!is_contained(Later.FailedQueues, Failed))
      Later.FailedQueues.push_back(Failed);
}

/// Whether a device that has taken the one keeps the other behind it.
bool mayOverlap(const Command &Earlier, const Command &Later) {
  return Earlier.OrderedBy && Earlier.OrderedBy == Later.OrderedBy &&
         !Earlier.EndsOnHost;
}

bool isRunningAhead(const Command &Earlier, const Command &Later) {
  return Earlier.IsOnDevice && mayOverlap(Earlier, Later);
}

/// The lock orders the writers, so this needs no costly atomic update.
size_t countRunning(Command &Later, int Change) {
  size_t Count =
      Later.RunningPredecessors.load(std::memory_order_relaxed) + Change;
  Later.RunningPredecessors.store(Count, std::memory_order_release);
  return Count;
}

void addEdge(Command &Earlier, Command &New) {
  if (Earlier.isComplete())
    return inheritFailures(New, Earlier);
  // All of a command's edges are added at once, so a repeat is the last.
  if (&Earlier == &New ||
      (!Earlier.Successors.empty() && Earlier.Successors.back() == &New))
    return;
  Earlier.Successors.push_back(&New);
  New.Predecessors.emplace_back(&Earlier);
  if (isRunningAhead(Earlier, New))
    countRunning(New, +1);
  else
    ++New.BlockingPredecessors;
}

void unblock(Command &Later, CommandList &Next) {
  if (--Later.BlockingPredecessors)
    return;
  Later.Current.store(State::Ready, std::memory_order_release);
  Next.emplace_back(&Later);
}

void orderInQueue(Queue &Owner, Command &New, const Ordering &Order) {
  if (Owner.IsInOrder) {
    if (!Owner.Pending.empty())
      addEdge(Owner.Pending.back(), New);
  } else {
    if (Owner.Barrier)
      addEdge(*Owner.Barrier, New);
    if (Order.FollowsQueue)
      for (Command &Earlier : reverse(Owner.Pending)) {
        addEdge(Earlier, New);
        if (Earlier.FollowsQueue)
          break;
      }
    if (Order.IsBarrier)
      Owner.Barrier = &New;
  }
  New.FollowsQueue = Order.FollowsQueue;
  New.IsQueued = true;
  Owner.Pending.push_back(New);
}

/// Returns whether the command is ready.
bool link(Command &New, const Ordering &Order, bool &IsBacklogged,
          CommandList &ToWatch) {
  CommandList Forgotten;
  Graph &G = Graph::get();
  GraphGuard Guard(G.Lock);
  for (const Ref<Command> &Event : Order.Events)
    addEdge(*impl_of(Event), New);
  for (const Requirement &Each : Order.Requirements)
    Each.Data->History.record(
        New, Each, [&](Command &Earlier) { addEdge(Earlier, New); }, Forgotten);
  if (New.queue() && !Order.IsNested)
    orderInQueue(*New.queue(), New, Order);

  New.retain();
  New.Sequence = ++G.LastSequence;
  G.Pending.push_back(New);
  IsBacklogged = ++G.PendingCount > G.BacklogLimit;
  if (!New.BlockingPredecessors) {
    New.Current.store(State::Ready, std::memory_order_release);
    return true;
  }
  // The thread that makes a host accessor waits for its predecessors itself.
  if (!New.isHostAccess())
    for (const Ref<Command> &Earlier : New.Predecessors)
      if (impl_of(Earlier)->IsOnDevice && !mayOverlap(*impl_of(Earlier), New))
        ToWatch.push_back(Earlier);
  return false;
}

/// Appends the successors that can now start or complete.
void unlink(Command &Done, CommandList &Next) {
  decltype(Done.Predecessors) Predecessors;
  Graph &G = Graph::get();
  GraphGuard Guard(G.Lock);
  if (Done.IsQueued) {
    Queue &Owner = *Done.queue();
    Owner.Pending.remove(Done);
    if (Owner.Barrier == &Done)
      Owner.Barrier = nullptr;
  }
  G.Pending.remove(Done);
  if (--G.PendingCount == 0)
    G.BacklogLimit = Graph::FirstBacklogLimit;
  for (Command *Later : Done.Successors) {
    inheritFailures(*Later, Done);
    if (!isRunningAhead(Done, *Later))
      unblock(*Later, Next);
    else if (countRunning(*Later, -1) == 0 && Later->HasEnded)
      Next.emplace_back(Later);
  }
  Done.Successors.clear();
  Predecessors = std::move(Done.Predecessors);
  announceRelease();
  Done.Current.store(State::Complete, std::memory_order_release);
  bool Wake = Done.HasSleeper;
  Guard.unlock();
  if (Wake)
    G.Changed.notify_all();
  Done.release();
}

/// A device may report a command before those that it ran first. Whoever sees
/// it complete relies on theirs being so too.
bool mustCompleteLater(Command &Done) {
  if (!Done.RunningPredecessors)
    return false;
  GraphGuard Guard(Graph::get().Lock);
  if (!Done.RunningPredecessors)
    return false;
  Done.HasEnded = true;
  auto Predecessors = Done.Predecessors;
  Guard.unlock();
  for (const Ref<Command> &Earlier : Predecessors)
    watch(*impl_of(Earlier));
  return true;
}

void end(Command &Done, CommandList &Next) {
  if (Done.OrderedBy && mustCompleteLater(Done))
    return;
  Done.finishWork();
  unlink(Done, Next);
}

/// Appends the successors that the device can now take too.
void noteOnDevice(Command &Started, CommandList &Next) {
  GraphGuard Guard(Graph::get().Lock);
  if (Started.isComplete())
    return;
  Started.Current.store(State::Started, std::memory_order_release);
  Started.IsOnDevice = true;
  bool IsAwaited = Started.EndsOnHost;
  for (Command *Later : Started.Successors) {
    if (mayOverlap(Started, *Later)) {
      countRunning(*Later, +1);
      unblock(*Later, Next);
    } else {
      IsAwaited = true;
    }
  }
  Guard.unlock();
  if (IsAwaited)
    Started.OrderedBy->watch(Started);
}

void start(Command &Ready, CommandList &Next) {
  if (Ready.isHostAccess())
    return;
  finishStartedCommandsAtExit();
  if (Ready.IsHostTask) {
    Ready.Current.store(State::Started, std::memory_order_release);
    return runOnHostThread(Ready);
  }
  if ((Ready.Steps.empty() && !Ready.OrderedBy) || !Ready.fetchBuffers())
    return end(Ready, Next);
  Ready.queue()->device().start(Ready);
  if (Ready.OrderedBy)
    return noteOnDevice(Ready, Next);
  // The device may have got further already.
  State Expected = State::Ready;
  Ready.Current.compare_exchange_strong(Expected, State::Started);
}

/// A list rather than recursion, as a chain of commands may be long.
void advance(CommandList &Next) {
  for (size_t I = 0; I < Next.size(); ++I) {
    Ref<Command> Taken = std::move(Next[I]);
    Command &Each = *impl_of(Taken);
    if (Each.HasEnded)
      end(Each, Next);
    else
      start(Each, Next);
  }
}

bool onlyMovesMemory(const Command &Ready) {
  return none_of(Ready.Steps, [](const Step &Each) {
    return std::holds_alternative<KernelLaunch>(Each);
  });
}

/// A kernel may poll a flag that the host sets next, so the submitter runs or
/// waits for only what is sure to end.
void startFromSubmit(Command &Ready) {
  if (Ready.isHostAccess())
    return;
  Device &Target = Ready.queue()->device();
  bool EndsByItself = !Ready.IsHostTask && !Ready.OrderedBy;
  if (EndsByItself && Target.isBrief(Ready)) {
    Ready.markRunning();
    if (Ready.fetchBuffers())
      Target.run(Ready);
    return complete(Ready);
  }
  CommandList Next;
  start(Ready, Next);
  advance(Next);
  if (EndsByItself && onlyMovesMemory(Ready))
    waitFor(Ready);
}

} // namespace

void submit(Command &New, const Ordering &Order) {
  if (Queue *Owner = New.queue()) {
    if (Owner->Profiles)
      New.SubmitTime = nanosecondsNow();
    if (!New.IsHostTask && Owner->device().limits().OrdersCommands)
      New.OrderedBy = &Owner->device();
    New.EndsOnHost = !New.After.empty();
  }
  bool IsBacklogged;
  CommandList ToWatch;
  if (link(New, Order, IsBacklogged, ToWatch))
    startFromSubmit(New);
  for (const Ref<Command> &Earlier : ToWatch)
    watch(*impl_of(Earlier));
  if (IsBacklogged && !New.isComplete())
    waitForBacklog();
}

void complete(Command &Done) {
  CommandList Next;
  end(Done, Next);
  advance(Next);
}

void watch(Command &Target) {
  State Now = Target.state();
  if (Target.OrderedBy && (Now == State::Started || Now == State::Running))
    Target.OrderedBy->watch(Target);
}

void markFailed(Command &Failed) {
  Ref<Queue> Owner(Failed.queue());
  GraphGuard Guard(Graph::get().Lock);
  if (!is_contained(Failed.FailedQueues, Owner))
    Failed.FailedQueues.push_back(Owner);
}

} // namespace lanewise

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

void addEdge(Command &Earlier, Command &New) {
  if (Earlier.isComplete())
    return inheritFailures(New, Earlier);
  // All of a command's edges are added at once, so a repeat is the last.
  if (&Earlier == &New ||
      (!Earlier.Successors.empty() && Earlier.Successors.back() == &New))
    return;
  Earlier.Successors.push_back(&New);
  New.Predecessors.emplace_back(&Earlier);
  ++New.IncompletePredecessors;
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
bool link(Command &New, const Ordering &Order, bool &IsBacklogged) {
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
  if (New.IncompletePredecessors)
    return false;
  New.Current.store(State::Ready, std::memory_order_release);
  return true;
}

/// Appends the successors that this makes ready.
void unlink(Command &Done, CommandList &Ready) {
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
    if (--Later->IncompletePredecessors == 0) {
      Later->Current.store(State::Ready, std::memory_order_release);
      Ready.emplace_back(Later);
    }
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

bool hasNothingToRun(const Command &Ready) {
  return Ready.Steps.empty() && !Ready.IsHostTask && !Ready.isHostAccess();
}

void start(Command &Ready) {
  if (Ready.isHostAccess())
    return;
  finishStartedCommandsAtExit();
  if (Ready.IsHostTask) {
    Ready.Current.store(State::Started, std::memory_order_release);
    return runOnHostThread(Ready);
  }
  Ready.queue()->device().start(Ready);
  // The device may have got further already.
  State Expected = State::Ready;
  Ready.Current.compare_exchange_strong(Expected, State::Started);
}

bool onlyMovesMemory(const Command &Ready) {
  return none_of(Ready.Steps, [](const Step &Each) {
    return std::holds_alternative<KernelLaunch>(Each);
  });
}

/// A kernel may poll a flag that the host sets next, so the submitter runs or
/// waits for only what is sure to end.
void startFromSubmit(Command &Ready) {
  if (Ready.IsHostTask || Ready.isHostAccess())
    return start(Ready);
  Device &Target = Ready.queue()->device();
  if (Target.isBrief(Ready)) {
    Ready.markRunning();
    Target.run(Ready);
    return complete(Ready);
  }
  start(Ready);
  if (onlyMovesMemory(Ready))
    waitFor(Ready);
}

} // namespace

void submit(Command &New, const Ordering &Order) {
  if (New.queue() && New.queue()->Profiles)
    New.SubmitTime = nanosecondsNow();
  bool IsBacklogged;
  if (link(New, Order, IsBacklogged))
    startFromSubmit(New);
  if (IsBacklogged && !New.isComplete())
    waitForBacklog();
}

void complete(Command &Done) {
  // A list rather than recursion, as a chain of empty commands may be long.
  CommandList Ready;
  Done.finishWork();
  unlink(Done, Ready);
  for (size_t I = 0; I < Ready.size(); ++I) {
    Ref<Command> Taken = std::move(Ready[I]);
    Command &Next = *impl_of(Taken);
    if (hasNothingToRun(Next)) {
      Next.finishWork();
      unlink(Next, Ready);
    } else {
      start(Next);
    }
  }
}

void markFailed(Command &Failed) {
  Ref<Queue> Owner(Failed.queue());
  GraphGuard Guard(Graph::get().Lock);
  if (!is_contained(Failed.FailedQueues, Owner))
    Failed.FailedQueues.push_back(Owner);
}

} // namespace lanewise

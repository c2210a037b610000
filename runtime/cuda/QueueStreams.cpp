#include "runtime/cuda/QueueStreams.h"

#include "runtime/core/Queue.h"

namespace lanewise::cuda {

/// By default the driver has this many queues in hardware, so more streams
/// would not overlap.
constexpr size_t MaxStreams = 8;

Stream &StreamPool::take(bool IsUrgent) {
  std::lock_guard Guard(Lock);
  if (Spare[IsUrgent].empty())
    return *new Stream(Hardware, Clock, IsUrgent);
  Stream &Taken = *Spare[IsUrgent].back();
  Spare[IsUrgent].pop_back();
  return Taken;
}

void StreamPool::give(Stream &Idle, bool IsUrgent) {
  std::lock_guard Guard(Lock);
  Spare[IsUrgent].push_back(&Idle);
}

QueueStreams::QueueStreams(StreamPool &Pool, const Queue &Owner)
    : Pool(Pool), IsInOrder(Owner.IsInOrder),
      IsUrgent(Owner.Properties.has_property<
               sycl::ext::oneapi::property::queue::priority_high>()),
      First(Pool.take(IsUrgent)), All{&First} {}

// Each command holds its queue, so none is left on these.
QueueStreams::~QueueStreams() {
  for (Stream *Each : All)
    Pool.give(*Each, IsUrgent);
}

Stream &QueueStreams::choose(const Command &Ready) {
  if (IsInOrder)
    return First;
  std::lock_guard Guard(Lock);
  // Following a predecessor on its own stream takes no event.
  for (const Ref<Command> &Earlier : Ready.Predecessors)
    for (Stream *Each : All)
      if (Each->endsWith(*impl_of(Earlier)))
        return *Each;
  for (Stream *Each : All)
    if (Each->isIdle())
      return *Each;
  if (All.size() < MaxStreams) {
    try {
      return *All.emplace_back(&Pool.take(IsUrgent));
    } catch (const sycl::exception &) {
      // After a fault; the command will meet it too, and report it.
      return First;
    }
  }
  return *All[Turn++ % All.size()];
}

} // namespace lanewise::cuda

// Which stream each of a queue's commands goes on.
#pragma once

#include "runtime/cuda/Stream.h"

namespace lanewise::cuda {

/// The streams of one GPU that no queue has.
class StreamPool {
public:
  explicit StreamPool(Gpu &Hardware) : Hardware(Hardware), Clock(Hardware) {}

  Stream &take(bool IsUrgent);
  void give(Stream &Idle, bool IsUrgent);

private:
  Gpu &Hardware;
  Anchors Clock;
  std::mutex Lock;
  std::vector<Stream *> Spare[2];
};

/// One stream for an in-order queue. Any other adds streams as it finds
/// independent commands.
class QueueStreams final : public sycl::detail::ref_counted {
public:
  QueueStreams(StreamPool &Pool, const Queue &Owner);
  ~QueueStreams() override;

  Stream &first() const { return First; }
  Stream &choose(const Command &Ready);

private:
  StreamPool &Pool;
  const bool IsInOrder, IsUrgent;
  Stream &First;
  std::mutex Lock;
  llvm::SmallVector<Stream *> All;
  size_t Turn = 0;
};

} // namespace lanewise::cuda

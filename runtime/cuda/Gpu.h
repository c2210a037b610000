// One GPU as the driver knows it.
#pragma once

#include "runtime/cuda/Driver.h"

#include <array>
#include <memory>
#include <mutex>
#include <vector>

namespace lanewise::cuda {

/// Goes back to its pool when the last copy does.
using Event = std::shared_ptr<CUevent_st>;

/// Never destroyed. All members are thread-safe, and those that make objects of
/// the driver's need the GPU to be current.
class Gpu {
public:
  explicit Gpu(int Handle);

  unsigned attribute(DeviceAttribute Which) const;

  /// The primary context, which the CUDA runtime and libraries use too. It is
  /// slow to make, so that waits for the first call.
  CUctx_st *context();

  CUstream_st *createStream(bool IsUrgent);
  Event record(CUstream_st *Stream, bool IsTimed);
  /// A stream that no command uses, so that work on it waits for none.
  CUstream_st *sideStream();
  /// As Device::transfer.
  void transfer(void *To, const void *From, size_t Bytes);

  const int Handle;
  const size_t MemoryBytes;
  const unsigned Multiprocessors, ThreadsPerMultiprocessor;
  const std::array<unsigned, 3> MaxGridSize;

private:
  std::once_flag HasContext, HasSideStream;
  CUctx_st *Context = nullptr;
  CUstream_st *SideStream = nullptr;
  std::mutex EventsLock;
  /// Without timing, and with it.
  std::vector<CUevent_st *> SpareEvents[2];
};

/// Makes the GPU's context the thread's. If the application had made another
/// one current, that comes back afterwards.
class Current {
public:
  explicit Current(Gpu &Which);
  Current(const Current &) = delete;
  ~Current();

private:
  CUctx_st *Displaced = nullptr;
};

} // namespace lanewise::cuda

// Times commands on the GPU, in nanoseconds of the host's clock.
#pragma once

#include "runtime/cuda/Gpu.h"

namespace lanewise::cuda {

/// An event whose time on the host's clock is known.
struct Anchor {
  Event At;
  uint64_t HostTime = 0;
};

/// The driver gives intervals as floats, which lose precision as they grow. So
/// an anchor serves only for a while.
class Anchors {
public:
  explicit Anchors(Gpu &Hardware) : Hardware(Hardware) {}

  Anchor recent();

private:
  Gpu &Hardware;
  std::mutex Lock;
  Anchor Last;
};

struct Timing {
  Anchor Base;
  Event Begin, End;

  // Once the events have happened.
  uint64_t startTime() const;
  uint64_t duration() const;
};

} // namespace lanewise::cuda

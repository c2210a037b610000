#include "runtime/cuda/Timer.h"

#include "runtime/core/Command.h"

namespace lanewise::cuda {
namespace {

constexpr uint64_t AnchorNanoseconds = 1'000'000'000;

/// 0 after a fault, which the wait has reported.
uint64_t nanosecondsBetween(const Event &From, const Event &To) {
  float Milliseconds = 0;
  Api.cuEventElapsedTime(&Milliseconds, From.get(), To.get());
  return uint64_t(std::max(0.0, 1e6 * Milliseconds));
}

} // namespace

Anchor Anchors::recent() {
  std::lock_guard Guard(Lock);
  if (!Last.At || nanosecondsNow() - Last.HostTime > AnchorNanoseconds) {
    Event Now = Hardware.record(Hardware.sideStream(), /*IsTimed=*/true);
    check(Api.cuEventSynchronize(Now.get()), "read the device's clock");
    Last = {Now, nanosecondsNow()};
  }
  return Last;
}

uint64_t Timing::startTime() const {
  return Base.HostTime + nanosecondsBetween(Base.At, Begin);
}

uint64_t Timing::duration() const { return nanosecondsBetween(Begin, End); }

} // namespace lanewise::cuda

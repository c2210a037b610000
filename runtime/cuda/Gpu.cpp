#include "runtime/cuda/Gpu.h"

namespace lanewise::cuda {

using enum DeviceAttribute;

static size_t memoryOf(int Handle) {
  size_t Bytes = 0;
  check(Api.cuDeviceTotalMem(&Bytes, Handle), "describe a device");
  return Bytes;
}

Gpu::Gpu(int Handle)
    : Handle(Handle), MemoryBytes(memoryOf(Handle)),
      Multiprocessors(attribute(DeviceAttribute::Multiprocessors)),
      ThreadsPerMultiprocessor(
          attribute(DeviceAttribute::ThreadsPerMultiprocessor)),
      MaxGridSize{attribute(MaxGridSizeX), attribute(MaxGridSizeY),
                  attribute(MaxGridSizeZ)} {}

unsigned Gpu::attribute(DeviceAttribute Which) const {
  int Value = 0;
  check(Api.cuDeviceGetAttribute(&Value, Which, Handle), "describe a device");
  return Value;
}

CUctx_st *Gpu::context() {
  std::call_once(HasContext, [&] {
    check(Api.cuDevicePrimaryCtxRetain(&Context, Handle), "make a context");
  });
  return Context;
}

CUstream_st *Gpu::createStream(bool IsUrgent) {
  // The driver clamps this to its highest priority; 0 is its lowest.
  constexpr int Highest = -100;
  CUstream_st *Stream = nullptr;
  check(Api.cuStreamCreateWithPriority(&Stream, StreamNonBlocking,
                                       IsUrgent ? Highest : 0),
        "make a stream");
  return Stream;
}

Event Gpu::record(CUstream_st *Stream, bool IsTimed) {
  std::vector<CUevent_st *> &Spare = SpareEvents[IsTimed];
  CUevent_st *Taken = nullptr;
  if (std::lock_guard Guard(EventsLock); !Spare.empty()) {
    Taken = Spare.back();
    Spare.pop_back();
  }
  if (!Taken)
    check(Api.cuEventCreate(&Taken, IsTimed ? 0 : EventWithoutTiming),
          "make an event");
  Event Recorded(Taken, [this, &Spare](CUevent_st *Unused) {
    std::lock_guard Guard(EventsLock);
    Spare.push_back(Unused);
  });
  check(Api.cuEventRecord(Taken, Stream), "record an event");
  return Recorded;
}

CUstream_st *Gpu::sideStream() {
  std::call_once(HasSideStream,
                 [&] { SideStream = createStream(/*IsUrgent=*/false); });
  return SideStream;
}

void Gpu::transfer(void *To, const void *From, size_t Bytes) {
  Current Scope(*this);
  // Even cuMemcpy may return before the bytes have reached the device.
  check(Api.cuMemcpyAsync(To, From, Bytes, sideStream()), "copy memory");
  check(Api.cuStreamSynchronize(sideStream()), "copy memory");
}

// These calls fail only once the driver has shut down, and then so does the one
// that needs the context.
Current::Current(Gpu &Which) {
  CUctx_st *Wanted = Which.context(), *Found = nullptr;
  Api.cuCtxGetCurrent(&Found);
  if (Found == Wanted)
    return;
  Displaced = Found;
  Api.cuCtxSetCurrent(Wanted);
}

Current::~Current() {
  if (Displaced)
    Api.cuCtxSetCurrent(Displaced);
}

} // namespace lanewise::cuda

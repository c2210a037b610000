#include "runtime/opencl/Chain.h"

#include "formats/SpirvKernel.h"
#include "runtime/core/Queue.h"
#include "runtime/opencl/Loader.h"

#include <cstring>

using namespace llvm;

namespace lanewise::opencl {
namespace {

using Sizes = std::array<size_t, 3>;

constexpr size_t RangeGroupSize = 256;
constexpr size_t MaxPatternBytes = 128;

/// A driver can only choose a divisor, which for a prime size is 1. So a range
/// is rounded up to groups whose sides are powers of two.
void coverRange(Sizes &Global, Sizes &Local, size_t MaxItems,
                const DeviceLimits &Limits) {
  size_t Room = std::min(RangeGroupSize, MaxItems);
  for (auto [Size, Side, Limit] : zip(Global, Local, Limits.WorkItemSizes)) {
    Side = bit_floor(std::min({Room, Limit, bit_ceil(Size)}));
    Size = alignTo(Size, Side);
    Room /= Side;
  }
}

} // namespace

Chain::Chain(Connection &Link, const DeviceLimits &Limits, Command &Owner)
    : Link(Link), Limits(Limits), Owner(Owner) {}

void Chain::append(
    StringRef Function,
    function_ref<cl_int(cl_uint, const cl_event *, cl_event *)> Enqueue) {
  if (!Queue)
    Queue = Link.queue(Owner.queue()->Profiles);
  cl_event Before = last();
  cl_event New = nullptr;
  check(Enqueue(Before ? 1 : 0, Before ? &Before : nullptr, &New), Function);
  if (!First)
    First = std::move(Last);
  Last.reset(New);
}

void Chain::flush() {
  if (Queue)
    Cl.Flush(Queue);
}

void Chain::setClosure(cl_kernel Kernel, const KernelLaunch &Launch) {
  size_t Bytes = Launch.ClosureBytes;
  if (Bytes <= SpirvMaxClosureBytes) {
    char Words[SpirvMaxClosureBytes] = {};
    std::memcpy(Words, Launch.Closure, Bytes);
    return check(Cl.SetKernelArg(Kernel, 1,
                                 alignTo(std::max<size_t>(Bytes, 1), 8), Words),
                 "clSetKernelArg");
  }
  // A size is a multiple of the alignment.
  void *Block = Link.allocate(Bytes, size_t(1) << countr_zero(Bytes),
                              sycl::usm::alloc::device);
  check(Block ? CL_SUCCESS : CL_MEM_OBJECT_ALLOCATION_FAILURE,
        "clDeviceMemAllocINTEL");
  Owner.KeptAlive.emplace_back(
      Block, [&Link = Link](void *Data) { Link.deallocate(Data); });
  copy(Block, Launch.Closure, Bytes);
  check(Link.usm().SetKernelArgMemPointer(Kernel, 1, Block),
        "clSetKernelArgMemPointerINTEL");
}

void Chain::add(const KernelLaunch &Launch) {
  const auto &Code = *static_cast<const KernelCode *>(Launch.Code);
  Sizes Global = std::to_array(Launch.Shape.GlobalSize);
  Sizes Local = std::to_array(Launch.Shape.LocalSize);
  SpirvLaunch Header{
      {Global[0], Global[1], Global[2]}, &Link.failureFlag(), Code.Globals};
  if (Launch.Form == KernelForm::Range)
    coverRange(Global, Local, Code.MaxWorkGroupSize, Limits);

  std::lock_guard Guard(Code.Arguments);
  check(Cl.SetKernelArg(Code.Handle, 0, sizeof Header, &Header),
        "clSetKernelArg");
  setClosure(Code.Handle, Launch);
  if (Launch.Form == KernelForm::NdRange)
    check(Cl.SetKernelArg(Code.Handle, 2,
                          std::max<size_t>(Launch.LocalBytes, 1), nullptr),
          "clSetKernelArg");
  append("clEnqueueNDRangeKernel", [&](auto... Events) {
    return Cl.EnqueueNDRangeKernel(Queue, Code.Handle, 3,
                                   Launch.Shape.GlobalOffset, Global.data(),
                                   Local.data(), Events...);
  });
}

void Chain::copy(void *To, const void *From, size_t Bytes) {
  if (To != From)
    append("clEnqueueMemcpyINTEL", [&](auto... Events) {
      return Link.usm().EnqueueMemcpy(Queue, CL_FALSE, To, From, Bytes,
                                      Events...);
    });
}

void Chain::add(const Copy &Move) {
  for (size_t Done = 0; Done < Move.Bytes;) {
    size_t Bytes = std::min({Move.Bytes - Done, Move.From.bytesLeftInRow(Done),
                             Move.To.bytesLeftInRow(Done)});
    copy(Move.To.address(Done), Move.From.address(Done), Bytes);
    Done += Bytes;
  }
}

void Chain::fillRow(char *To, size_t Bytes, StringRef Pattern) {
  size_t Done = Pattern.size();
  if (isPowerOf2_64(Done) && Done <= MaxPatternBytes &&
      isAddrAligned(Align(Done), To))
    return append("clEnqueueMemFillINTEL", [&](auto... Events) {
      return Link.usm().EnqueueMemFill(Queue, To, Pattern.data(),
                                       Pattern.size(), Bytes, Events...);
    });
  // OpenCL fills with no other pattern, so double what has been written.
  copy(To, Pattern.data(), Done);
  for (; Done < Bytes; Done *= 2)
    copy(To + Done, To, std::min(Done, Bytes - Done));
}

void Chain::add(const Fill &Set) {
  StringRef Pattern(static_cast<const char *>(Set.Pattern), Set.PatternBytes);
  if (all_equal(Pattern))
    Pattern = Pattern.take_front();
  for (size_t Done = 0; Done < Set.Bytes;) {
    size_t Bytes = std::min(Set.Bytes - Done, Set.To.bytesLeftInRow(Done));
    fillRow(Set.To.address(Done), Bytes, Pattern);
    Done += Bytes;
  }
}

} // namespace lanewise::opencl

#include "runtime/cuda/Allocator.h"

#include "runtime/core/HostMemory.h"

#include "llvm/Support/Alignment.h"

using sycl::usm::alloc;

namespace lanewise::cuda {
namespace {

/// What the driver promises for every kind.
constexpr size_t DriverAlignment = 256;
constexpr size_t MaxKeptBlock = 32 << 20;
constexpr size_t MaxKeptBytes = 256 << 20;

/// The driver would accept more, and then page without end.
bool hasRoomForManaged(size_t Bytes) {
  size_t Free = 0, Total = 0;
  return Api.cuMemGetInfo(&Free, &Total) == Result::Success && Bytes <= Free;
}

} // namespace

void *Allocator::takeKept(size_t Bytes) {
  std::lock_guard Guard(Lock);
  auto Found = Kept.find(Bytes);
  if (Found == Kept.end() || Found->second.empty())
    return nullptr;
  void *Block = Found->second.back();
  Found->second.pop_back();
  KeptBytes -= Bytes;
  return Block;
}

void Allocator::releaseKept() {
  std::unique_lock Guard(Lock);
  auto Released = std::exchange(Kept, {});
  KeptBytes = 0;
  Guard.unlock();
  for (const auto &[Bytes, Blocks] : Released)
    for (void *Block : Blocks)
      Api.cuMemFree(Block);
}

void *Allocator::askDriver(size_t Bytes, alloc Kind) {
  void *Block = nullptr;
  Result Status = Result::OutOfMemory;
  if (Kind == alloc::device)
    Status = Api.cuMemAlloc(&Block, Bytes);
  else if (Kind == alloc::shared && hasRoomForManaged(Bytes))
    Status = Api.cuMemAllocManaged(&Block, Bytes, ManagedMemoryForAllStreams);
  else if (Kind == alloc::host && Bytes <= physicalMemoryBytes())
    Status = Api.cuMemHostAlloc(&Block, Bytes, HostMemoryForAllDevices);
  return Status == Result::Success ? Block : nullptr;
}

void *Allocator::allocate(size_t Bytes, size_t Alignment, alloc Kind) {
  size_t Padding = Alignment > DriverAlignment ? Alignment : 0;
  if (Kind == alloc::device && !Padding)
    if (void *Block = takeKept(Bytes))
      return Block;

  Current Scope(Owner);
  Bytes = llvm::SaturatingAdd(Bytes, Padding);
  if (Kind != alloc::host && Bytes > Owner.MemoryBytes)
    return nullptr;
  void *Start = askDriver(Bytes, Kind);
  if (!Start && Kind != alloc::host) {
    releaseKept();
    Start = askDriver(Bytes, Kind);
  }
  if (!Start || !Padding)
    return Start;
  void *Block = static_cast<char *>(Start) +
                llvm::offsetToAlignedAddr(Start, llvm::Align(Alignment));
  std::lock_guard Guard(Lock);
  Starts[Block] = Start;
  return Block;
}

void Allocator::deallocate(void *Pointer, size_t Bytes, alloc Kind) {
  if (std::lock_guard Guard(Lock); auto Padded = Starts.extract(Pointer)) {
    Pointer = Padded.mapped();
  } else if (Kind == alloc::device && Bytes <= MaxKeptBlock &&
             KeptBytes + Bytes <= MaxKeptBytes) {
    Kept[Bytes].push_back(Pointer);
    KeptBytes += Bytes;
    return;
  }
  // This fails only after a fault, which a wait reports, or during exit.
  Current Scope(Owner);
  (Kind == alloc::host ? Api.cuMemFreeHost : Api.cuMemFree)(Pointer);
}

} // namespace lanewise::cuda

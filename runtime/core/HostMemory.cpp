// Large blocks are mapped on huge pages, which spare the TLB and fault 512
// times less often. A few freed ones are kept, because programs often allocate
// in a loop and the kernel's zeroing of fresh pages would dominate it.
#include "runtime/core/HostMemory.h"
#include "runtime/core/AddressSanitizer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"

#include <cstdlib>
#include <mutex>
#include <sys/mman.h>
#include <unistd.h>
#include <unordered_map>

using namespace llvm;

namespace lanewise {
namespace {

constexpr size_t MinAlignment = 128;
constexpr size_t HugePageBytes = 2 << 20;
constexpr size_t LargeBytes = HugePageBytes / 2;
constexpr size_t MaxSpareCount = 16;

/// Arrays at one offset in their huge pages would compete for the same cache
/// sets, so each starts a page and some lines after the last.
constexpr size_t StaggerBytes = 4096 + 256;
constexpr size_t StaggerCount = 16;

/// The sanitizer watches only what comes from its own allocator.
bool isMapped(size_t Bytes) {
  return Bytes >= LargeBytes && !hasAddressSanitizer();
}

struct Mapping {
  char *Begin = nullptr;
  size_t Bytes = 0;
};

/// `Bytes` and `Alignment` are multiples of the huge page size.
Mapping mapAligned(size_t Bytes, size_t Alignment) {
  void *Whole = mmap(nullptr, Bytes + Alignment, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Whole == MAP_FAILED)
    return {};
  size_t Lead = alignTo(uintptr_t(Whole), Alignment) - uintptr_t(Whole);
  char *Begin = static_cast<char *>(Whole) + Lead;
  if (Lead)
    munmap(Whole, Lead);
  munmap(Begin + Bytes, Alignment - Lead);
  madvise(Begin, Bytes, MADV_HUGEPAGE);
  return {Begin, Bytes};
}

class LargeBlocks {
public:
  static LargeBlocks &get() {
    static auto *Instance = new LargeBlocks;
    return *Instance;
  }

  void *allocate(size_t Bytes, size_t Alignment) {
    std::lock_guard Guard(Lock);
    size_t Offset = alignDown(Count++ % StaggerCount * StaggerBytes, Alignment);
    size_t Needed = alignTo(Bytes + StaggerCount * StaggerBytes, HugePageBytes);
    Mapping Block = takeSpare(Needed, Alignment);
    if (!Block.Begin) {
      // The program's needs have changed, and spares must not add to its peak.
      trimSpares(SpareBytes - std::min(SpareBytes, Needed));
      Block = mapAligned(Needed, std::max(Alignment, HugePageBytes));
    }
    if (!Block.Begin)
      return nullptr;
    Live[Block.Begin + Offset] = Block;
    return Block.Begin + Offset;
  }

  void free(void *Pointer) {
    std::lock_guard Guard(Lock);
    Spares.push_back(Live.extract(Pointer).mapped());
    SpareBytes += Spares.back().Bytes;
    trimSpares(physicalMemoryBytes() / 32);
  }

private:
  Mapping takeSpare(size_t Bytes, size_t Alignment) {
    auto Found = find_if(Spares, [&](const Mapping &Spare) {
      return Spare.Bytes == Bytes && uintptr_t(Spare.Begin) % Alignment == 0;
    });
    if (Found == Spares.end())
      return {};
    Mapping Block = *Found;
    Spares.erase(Found);
    SpareBytes -= Bytes;
    return Block;
  }

  void trimSpares(size_t MaxBytes) {
    while (SpareBytes > MaxBytes || Spares.size() > MaxSpareCount) {
      munmap(Spares.front().Begin, Spares.front().Bytes);
      SpareBytes -= Spares.front().Bytes;
      Spares.erase(Spares.begin());
    }
  }

  std::mutex Lock;
  std::unordered_map<void *, Mapping> Live;
  /// Oldest first.
  SmallVector<Mapping> Spares;
  size_t SpareBytes = 0;
  size_t Count = 0;
};

} // namespace

size_t physicalMemoryBytes() {
  static const size_t Bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  return Bytes;
}

void *allocateHostMemory(size_t Bytes, size_t Alignment) {
  Alignment = std::max(Alignment, MinAlignment);
  if (std::max(Bytes, Alignment) > physicalMemoryBytes())
    return nullptr;
  if (isMapped(Bytes))
    return LargeBlocks::get().allocate(Bytes, Alignment);
  void *Pointer;
  return posix_memalign(&Pointer, Alignment, Bytes) ? nullptr : Pointer;
}

void freeHostMemory(void *Pointer, size_t Bytes) {
  if (isMapped(Bytes))
    LargeBlocks::get().free(Pointer);
  else
    std::free(Pointer);
}

} // namespace lanewise

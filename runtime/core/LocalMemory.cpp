#include "runtime/core/LocalMemory.h"

#include "formats/CpuImage.h"
#include "runtime/core/AddressSanitizer.h"
#include "runtime/core/Errors.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using sycl::errc;

namespace lanewise {

void LocalMemory::declare(uint64_t Identity, size_t Bytes, size_t Alignment) {
  if (Alignment > CpuMemoryAlignment)
    fail(errc::feature_not_supported, "local memory cannot be aligned to more "
                                      "than " +
                                          Twine(CpuMemoryAlignment) + " bytes");

  Accessors.push_back({Identity, Bytes, Alignment, std::nullopt});
}

void LocalMemory::capture(sycl::detail::local_block &Copy) {
  Declared *Found = find_if(Accessors, [&](const Declared &Each) {
    return Each.Identity == Copy.identity;
  });
  if (Found == Accessors.end()) {
    HasStranger = true;
    return;
  }
  if (!Found->Offset)
    Found->Offset = reserve(Found->Bytes, Found->Alignment);
  Copy.offset = *Found->Offset;
  Captured.push_back(Copy);
}

size_t LocalMemory::reserve(size_t Bytes, size_t Alignment) {
  // A block starts on a cache line, so that vector accesses do too.
  size_t Offset = alignTo(TotalBytes, std::max(Alignment, CpuCacheLineBytes));
  // This is past any limit, and far from overflow.
  TotalBytes = Offset + std::min<size_t>(Bytes, uint64_t(1) << 48);
  if (Limits.HasRedZones) {
    RedZones.push_back(TotalBytes);
    TotalBytes += RedZoneBytes;
  }
  return Offset;
}

void LocalMemory::clear() {
  TotalBytes = 0;
  RedZones.clear();
}

void LocalMemory::check() const {
  if (HasStranger)
    fail(errc::kernel_argument,
         "the kernel uses a local accessor of another command group");
  size_t Bytes = TotalBytes - RedZones.size() * RedZoneBytes;
  if (Bytes > Limits.LocalMemoryBytes)
    fail(errc::memory_allocation,
         "the kernel asks for " + Twine(Bytes) +
             " bytes of local memory, and the device has " +
             Twine(Limits.LocalMemoryBytes));
}

} // namespace lanewise

#include "runtime/core/LocalLayout.h"

#include "sycl/detail/accessor_storage.hpp"

#include "llvm/Support/Endian.h"

using namespace llvm;
using sycl::detail::local_block;

namespace lanewise {

// An accessor starts with its block, and the extents of its array follow. Code
// is chosen by the words' values, so a false match would cost only speed.
SmallVector<ClosureWord, 8> findLocalLayout(const KernelLaunch &Launch) {
  SmallVector<ClosureWord, 8> Words;
  const auto *Closure = static_cast<const uint8_t *>(Launch.Closure);
  auto WordAt = [&](size_t Offset) {
    return support::endian::read64le(Closure + Offset);
  };
  constexpr size_t WordBytes = sizeof(uint64_t);
  for (const local_block &Block : Launch.LocalAccessors) {
    size_t Bytes = sizeof Block + Block.dimensions * WordBytes;
    for (size_t Start = 0; Start + Bytes <= Launch.ClosureBytes;
         Start += WordBytes) {
      if (WordAt(Start + offsetof(local_block, identity)) != Block.identity ||
          WordAt(Start + offsetof(local_block, offset)) != Block.offset ||
          Closure[Start + offsetof(local_block, dimensions)] !=
              Block.dimensions)
        continue;
      Words.emplace_back(Start + offsetof(local_block, offset), Block.offset);
      // The slowest dimension is no stride.
      for (size_t Extent = Start + sizeof Block + WordBytes;
           Extent < Start + Bytes; Extent += WordBytes)
        Words.emplace_back(Extent, WordAt(Extent));
    }
  }
  return Words;
}

} // namespace lanewise

// Lays out a command's local memory. An accessor gets its place when a kernel
// captures it, so one that the command group made and left unused takes none.
#pragma once

#include "runtime/core/Device.h"
#include "sycl/detail/accessor_storage.hpp"

#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace lanewise {

class LocalMemory {
public:
  explicit LocalMemory(const DeviceLimits &Limits) : Limits(Limits) {}

  void declare(uint64_t Identity, size_t Bytes, size_t Alignment);
  /// Sets the offset of a copy in a closure. It leaves errors to `check`.
  void capture(sycl::detail::local_block &Copy);
  /// Returns the offset of a block that has no accessor.
  size_t reserve(size_t Bytes, size_t Alignment);
  /// Forgets what was placed.
  void clear();
  /// Throws unless all that was captured or reserved has its place.
  void check() const;

  size_t bytes() const { return TotalBytes; }

  llvm::SmallVector<sycl::detail::local_block, 4> Captured;
  /// Where each starts.
  llvm::SmallVector<size_t, 0> RedZones;

private:
  struct Declared {
    uint64_t Identity;
    size_t Bytes, Alignment;
    std::optional<size_t> Offset;
  };

  const DeviceLimits &Limits;
  llvm::SmallVector<Declared, 4> Accessors;
  size_t TotalBytes = 0;
  bool HasStranger = false;
};

} // namespace lanewise

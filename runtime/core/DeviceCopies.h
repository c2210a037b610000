// The copies that one buffer has on devices with their own memory.
#pragma once

#include "runtime/core/Command.h"

#include <map>
#include <mutex>

namespace lanewise {

/// Knows which copies are current byte by byte, since sub-buffers may be in use
/// on different devices at once.
class DeviceCopies {
public:
  DeviceCopies(size_t Bytes, size_t Alignment);
  ~DeviceCopies();

  /// Makes the copy at first need, or throws errc::memory_allocation.
  char *addressOn(Device &Target);

  /// Makes those bytes current where they are used, and if they are written,
  /// only there. `Host` is null if the buffer has no contents yet.
  void fetch(const Requirement &Use, char *Host);

private:
  /// A bit for the host, then one for each copy.
  using Places = uint64_t;
  using Runs = std::map<size_t, Places>;
  static constexpr Places OnHost = 1;

  struct Copy {
    Device *Owner;
    char *Address;
  };

  size_t indexOf(Device &Target);
  Runs::iterator splitAt(size_t Position);

  const size_t Bytes, Alignment;
  std::mutex Lock;
  llvm::SmallVector<Copy, 1> Copies;
  /// Where the bytes from each key up to the next are current.
  Runs Current = {{0, OnHost}};
};

} // namespace lanewise

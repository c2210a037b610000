#pragma once

#include "runtime/core/Synchronization.h"

#include <array>
#include <mutex>

namespace lanewise {

/// Keeps objects for reuse, with the buffers that they have grown, so that a
/// steady stream of launches allocates nothing.
template <typename T> class Recycler {
public:
  static T &take() {
    {
      std::lock_guard Guard(Lock);
      if (Count)
        return *Spares[--Count];
    }
    return *new T;
  }

  static void give(T &Object) {
    {
      std::lock_guard Guard(Lock);
      if (Count < Spares.size()) {
        Spares[Count++] = &Object;
        return;
      }
    }
    delete &Object;
  }

private:
  // None of these has a destructor, so they work while the program exits.
  static inline SpinLock Lock;
  static inline std::array<T *, 4096> Spares;
  static inline size_t Count;
};

} // namespace lanewise

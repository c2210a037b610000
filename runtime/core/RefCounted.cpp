#include "runtime/core/Synchronization.h"
#include "sycl/detail/handle.hpp"

void sycl::detail::ref_counted::release() noexcept {
  lanewise::announceRelease();
  if (m_count.fetch_sub(1, std::memory_order_acq_rel) == 1) {
    lanewise::announceAcquire();
    destroy();
  }
}

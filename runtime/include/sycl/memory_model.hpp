// Memory orders, memory scopes and fences.
#pragma once

#include <lanewise/builtins.h>

namespace sycl {

/// The values are Clang's, so an order goes to an atomic builtin as it is.
enum class memory_order {
  relaxed = __ATOMIC_RELAXED,
  acquire = __ATOMIC_ACQUIRE,
  release = __ATOMIC_RELEASE,
  acq_rel = __ATOMIC_ACQ_REL,
  seq_cst = __ATOMIC_SEQ_CST
};

inline constexpr auto memory_order_relaxed = memory_order::relaxed;
inline constexpr auto memory_order_acquire = memory_order::acquire;
inline constexpr auto memory_order_release = memory_order::release;
inline constexpr auto memory_order_acq_rel = memory_order::acq_rel;
inline constexpr auto memory_order_seq_cst = memory_order::seq_cst;

enum class memory_scope { work_item, sub_group, work_group, device, system };

inline constexpr auto memory_scope_work_item = memory_scope::work_item;
inline constexpr auto memory_scope_sub_group = memory_scope::sub_group;
inline constexpr auto memory_scope_work_group = memory_scope::work_group;
inline constexpr auto memory_scope_device = memory_scope::device;
inline constexpr auto memory_scope_system = memory_scope::system;

namespace detail {

/// Gives the atomic operation that follows its scope.
inline void narrow_to(memory_scope scope) noexcept {
  if (__lanewise_is_device())
    __lanewise_atomic_scope(static_cast<lanewise::MemoryScope>(scope));
}

} // namespace detail

inline void atomic_fence(memory_order order, memory_scope scope) noexcept {
  if (scope == memory_scope::work_item || order == memory_order::relaxed)
    return;
  detail::narrow_to(scope);
  __atomic_thread_fence(static_cast<int>(order));
}

} // namespace sycl

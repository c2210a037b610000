// sycl_ext_oneapi_local_memory: local memory declared inside a kernel.
#pragma once

#include <sycl/group_algorithm.hpp>

#include <new>
#include <utility>

#define SYCL_EXT_ONEAPI_LOCAL_MEMORY 1

namespace sycl::ext::oneapi {

// Each call site needs a builtin call of its own, so these are always inlined.

template <typename T, int Dimensions>
[[gnu::always_inline]] inline local_ptr<T>
group_local_memory_for_overwrite(group<Dimensions> g) {
  static_assert(std::is_trivially_destructible_v<T>,
                "an object in local memory is never destroyed");
  void *memory = __lanewise_static_local_memory(sizeof(T), alignof(T));
  if constexpr (!std::is_trivially_default_constructible_v<T>) {
    if (g.leader())
      ::new (memory) T;
    sycl::group_barrier(g);
  }
  return static_cast<T *>(memory);
}

template <typename T, int Dimensions, typename... Args>
[[gnu::always_inline]] inline local_ptr<T>
group_local_memory(group<Dimensions> g, Args &&...args) {
  static_assert(std::is_trivially_destructible_v<T>,
                "an object in local memory is never destroyed");
  void *memory = __lanewise_static_local_memory(sizeof(T), alignof(T));
  if (g.leader())
    ::new (memory) T{std::forward<Args>(args)...};
  sycl::group_barrier(g);
  return static_cast<T *>(memory);
}

} // namespace sycl::ext::oneapi

// Makes the objects that a kernel receives and a user cannot construct.
#pragma once

#include <lanewise/builtins.h>
#include <sycl/index_space.hpp>

#include <cstdint>

namespace sycl {

template <int Dimensions = 1> class group;
template <int Dimensions = 1> class nd_item;

namespace detail {

using index_builtin = std::size_t(std::uint32_t) noexcept;

/// Asks a builtin for each dimension of an id or range. The builtins count
/// dimensions from the fastest, and SYCL from the slowest.
template <typename Index, index_builtin &Builtin> Index query() noexcept {
  if constexpr (Index::dimensions == 1)
    return {Builtin(0)};
  else if constexpr (Index::dimensions == 2)
    return {Builtin(1), Builtin(0)};
  else
    return {Builtin(2), Builtin(1), Builtin(0)};
}

struct builder {
  template <typename T, typename... Args>
  static constexpr T make(const Args &...args) noexcept {
    return T(args...);
  }

  template <int Dimensions, bool WithOffset = true>
  static sycl::item<Dimensions, WithOffset> item() noexcept {
    return {query<id<Dimensions>, __lanewise_global_id>(),
            query<range<Dimensions>, __lanewise_global_size>(),
            query<id<Dimensions>, __lanewise_global_offset>()};
  }

  template <int Dimensions>
  static sycl::nd_item<Dimensions> nd_item() noexcept {
    return sycl::nd_item<Dimensions>(builder());
  }

  /// The whole body of a `parallel_for_work_group` kernel, which is launched
  /// as an nd-range.
  template <int Dimensions, typename Kernel, typename... Args>
  static void run_work_group(const Kernel &kernel, const Args &...args) {
    __lanewise_work_group_scope();
    sycl::group<Dimensions> work_group(
        query<id<Dimensions>, __lanewise_group_id>(),
        query<range<Dimensions>, __lanewise_local_size>(),
        query<range<Dimensions>, __lanewise_group_count>());
    kernel(work_group, args...);
  }
};

} // namespace detail
} // namespace sycl

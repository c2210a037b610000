// A work-item of an nd-range. It holds nothing: each query is a builtin.
#pragma once

#include <sycl/group.hpp>
#include <sycl/sub_group.hpp>

namespace sycl {

template <int Dimensions> class nd_item {
public:
  static constexpr int dimensions = Dimensions;

  nd_item() = delete;

  group<Dimensions> get_group() const noexcept {
    return detail::builder::make<group<Dimensions>>(detail::builder());
  }
  sub_group get_sub_group() const noexcept {
    return detail::builder::make<sub_group>(detail::builder());
  }

#define LANEWISE_QUERY(TYPE, NAME, BUILTIN)                                    \
  TYPE<Dimensions> NAME() const noexcept {                                     \
    return detail::query<TYPE<Dimensions>, __lanewise_##BUILTIN>();            \
  }                                                                            \
  std::size_t NAME(int dimension) const noexcept { return NAME()[dimension]; }
  LANEWISE_QUERY(id, get_global_id, global_id)
  LANEWISE_QUERY(id, get_local_id, local_id)
  LANEWISE_QUERY(id, get_offset, global_offset)
  LANEWISE_QUERY(range, get_global_range, global_size)
  LANEWISE_QUERY(range, get_local_range, local_size)
  LANEWISE_QUERY(range, get_group_range, group_count)
#undef LANEWISE_QUERY

  std::size_t get_group(int dimension) const noexcept {
    return group_id()[dimension];
  }
  std::size_t get_global_linear_id() const noexcept {
    return detail::linearize(get_global_id() - get_offset(),
                             get_global_range());
  }
  std::size_t get_local_linear_id() const noexcept {
    return detail::linearize(get_local_id(), get_local_range());
  }
  std::size_t get_group_linear_id() const noexcept {
    return detail::linearize(group_id(), get_group_range());
  }
  nd_range<Dimensions> get_nd_range() const noexcept {
    return {get_global_range(), get_local_range(), get_offset()};
  }

  void barrier(access::fence_space =
                   access::fence_space::global_and_local) const noexcept {
    __lanewise_barrier(lanewise::GroupScope::WorkGroup);
  }
  template <access_mode = access_mode::read_write>
  void mem_fence(access::fence_space space =
                     access::fence_space::global_and_local) const noexcept {
    get_group().mem_fence(space);
  }

  template <typename Dest, typename Src>
  device_event async_work_group_copy(Dest dest, Src src, std::size_t count,
                                     std::size_t stride = 1) const noexcept {
    return get_group().async_work_group_copy(dest, src, count, stride);
  }
  template <typename... Events> void wait_for(Events... events) const noexcept {
    get_group().wait_for(events...);
  }

  // A work-item can hold no nd_item but its own.
  friend bool operator==(nd_item, nd_item) noexcept { return true; }
  friend bool operator!=(nd_item, nd_item) noexcept { return false; }

private:
  friend detail::builder;
  explicit nd_item(detail::builder) noexcept {}

  static id<Dimensions> group_id() noexcept {
    return detail::query<id<Dimensions>, __lanewise_group_id>();
  }
};

} // namespace sycl

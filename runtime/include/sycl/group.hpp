// A work-group, and the copies that its work-items make together.
#pragma once

#include <sycl/h_item.hpp>
#include <sycl/memory_model.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl {

class device_event {
public:
  /// Each work-item has already copied its share.
  void wait() noexcept {
    if (m_shared)
      __lanewise_barrier(lanewise::GroupScope::WorkGroup);
  }

private:
  friend detail::builder;
  explicit device_event(bool shared) noexcept : m_shared(shared) {}

  bool m_shared;
};

namespace detail {
template <typename DestT, typename SrcT, addrspace Dest, addrspace Src>
inline constexpr bool is_group_copy_v =
    std::is_same_v<DestT, std::remove_const_t<SrcT>> &&
    ((Dest == addrspace_local && Src == addrspace_global) ||
     (Dest == addrspace_global && Src == addrspace_local));
} // namespace detail

template <int Dimensions> class group {
public:
  using id_type = id<Dimensions>;
  using range_type = range<Dimensions>;
  using linear_id_type = std::size_t;
  static constexpr int dimensions = Dimensions;
  static constexpr memory_scope fence_scope = memory_scope::work_group;

  group() = delete;

  id_type get_group_id() const noexcept {
    return m_hierarchical ? m_id
                          : detail::query<id_type, __lanewise_group_id>();
  }
  id_type get_local_id() const noexcept {
    return m_hierarchical ? id_type()
                          : detail::query<id_type, __lanewise_local_id>();
  }
  range_type get_local_range() const noexcept {
    return m_hierarchical ? m_local_range
                          : detail::query<range_type, __lanewise_local_size>();
  }
  range_type get_group_range() const noexcept {
    return m_hierarchical ? m_group_range
                          : detail::query<range_type, __lanewise_group_count>();
  }
  range_type get_global_range() const noexcept {
    return get_group_range() * get_local_range();
  }
  range_type get_max_local_range() const noexcept { return get_local_range(); }
  id_type get_id() const noexcept { return get_group_id(); }

  std::size_t get_group_id(int d) const noexcept { return get_group_id()[d]; }
  std::size_t get_id(int d) const noexcept { return get_group_id(d); }
  std::size_t operator[](int d) const noexcept { return get_group_id(d); }
  std::size_t get_local_id(int d) const noexcept { return get_local_id()[d]; }
  std::size_t get_local_range(int d) const noexcept {
    return get_local_range()[d];
  }
  std::size_t get_group_range(int d) const noexcept {
    return get_group_range()[d];
  }
  std::size_t get_global_range(int d) const noexcept {
    return get_global_range()[d];
  }

  std::size_t get_group_linear_id() const noexcept {
    return detail::linearize(get_group_id(), get_group_range());
  }
  std::size_t get_linear_id() const noexcept { return get_group_linear_id(); }
  std::size_t get_local_linear_id() const noexcept {
    return detail::linearize(get_local_id(), get_local_range());
  }
  std::size_t get_group_linear_range() const noexcept {
    return get_group_range().size();
  }
  std::size_t get_local_linear_range() const noexcept {
    return get_local_range().size();
  }
  bool leader() const noexcept { return get_local_linear_id() == 0; }

  template <typename Function>
  void parallel_for_work_item(const Function &function) const noexcept {
    detail::in_work_item_scope(
        [&] { function(work_item(physical_id(), physical_range())); });
  }
  template <typename Function>
  void parallel_for_work_item(range_type logical_range,
                              const Function &function) const noexcept {
    detail::in_work_item_scope([&] {
      for_own_ids(logical_range, [&](id_type index) {
        function(work_item(index, logical_range));
      });
    });
  }

  /// `stride` applies to the side that is in global memory.
  template <
      typename DestT, typename SrcT, addrspace Dest, addrspace Src,
      access::decorated DestDecorated, access::decorated SrcDecorated,
      detail::require<detail::is_group_copy_v<DestT, SrcT, Dest, Src>> = 0>
  device_event async_work_group_copy(multi_ptr<DestT, Dest, DestDecorated> dest,
                                     multi_ptr<SrcT, Src, SrcDecorated> src,
                                     std::size_t count,
                                     std::size_t stride = 1) const noexcept {
    const std::size_t dest_stride = Dest == addrspace_global ? stride : 1;
    const std::size_t src_stride = Src == addrspace_global ? stride : 1;
    const std::size_t step = m_hierarchical ? 1 : get_local_linear_range();
    for (std::size_t i = get_local_linear_id(); i < count; i += step)
      dest.get()[i * dest_stride] = src.get()[i * src_stride];
    return detail::builder::make<device_event>(!m_hierarchical);
  }

  template <typename... Events> void wait_for(Events... events) const noexcept {
    (events.wait(), ...);
  }

  template <access_mode = access_mode::read_write>
  void mem_fence(access::fence_space =
                     access::fence_space::global_and_local) const noexcept {
    atomic_fence(memory_order::acq_rel, fence_scope);
  }

  friend bool operator==(const group &lhs, const group &rhs) noexcept {
    return lhs.get_group_id() == rhs.get_group_id() &&
           lhs.get_local_range() == rhs.get_local_range() &&
           lhs.get_group_range() == rhs.get_group_range();
  }
  friend bool operator!=(const group &lhs, const group &rhs) noexcept {
    return !(lhs == rhs);
  }

private:
  friend detail::builder;

  explicit group(detail::builder) noexcept {}
  group(id_type index, range_type local_range, range_type group_range) noexcept
      : m_hierarchical(true), m_id(index), m_local_range(local_range),
        m_group_range(group_range) {}

  static id_type physical_id() noexcept {
    return detail::query<id_type, __lanewise_local_id>();
  }
  static range_type physical_range() noexcept {
    return detail::query<range_type, __lanewise_local_size>();
  }

  /// Visits this work-item's share of a logical range.
  template <int D = 0, typename Function>
  static void for_own_ids(range_type extent, const Function &function,
                          id_type index = {}) {
    if constexpr (D == Dimensions) {
      function(index);
    } else {
      for (std::size_t first = 0; first < extent[D];
           first += physical_range()[D])
        if ((index[D] = first + physical_id()[D]) < extent[D])
          for_own_ids<D + 1>(extent, function, index);
    }
  }

  static h_item<Dimensions> work_item(id_type logical,
                                      range_type logical_range) noexcept {
    const auto make_item = [](id_type index, range_type extent) {
      return detail::builder::make<item<Dimensions, false>>(index, extent,
                                                            id_type());
    };
    return detail::builder::make<h_item<Dimensions>>(
        detail::builder::item<Dimensions, false>(),
        make_item(logical, logical_range),
        make_item(physical_id(), physical_range()));
  }

  /// Whether the code that holds this object acts once for the whole group.
  /// Such a group is a plain value; that of an nd-range asks the builtins.
  bool m_hierarchical = false;
  id_type m_id;
  range_type m_local_range;
  range_type m_group_range;
};

} // namespace sycl

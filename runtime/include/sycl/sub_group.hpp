// A sub-group: on the CPU, the work-items that share one SIMD vector.
#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/builder.hpp>
#include <sycl/detail/collectives.hpp>
#include <sycl/memory_model.hpp>

namespace sycl {

template <typename DataT, int NumElements> class vec;

class sub_group {
public:
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = std::uint32_t;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  sub_group() = delete;

  std::uint32_t get_group_linear_id() const noexcept {
    return __lanewise_sub_group_id();
  }
  std::uint32_t get_local_linear_id() const noexcept {
    return __lanewise_sub_group_local_id();
  }
  std::uint32_t get_group_linear_range() const noexcept {
    return __lanewise_sub_group_count();
  }
  std::uint32_t get_local_linear_range() const noexcept {
    return __lanewise_sub_group_size();
  }

  id<1> get_group_id() const noexcept { return get_group_linear_id(); }
  id<1> get_local_id() const noexcept { return get_local_linear_id(); }
  range<1> get_group_range() const noexcept { return get_group_linear_range(); }
  range<1> get_local_range() const noexcept { return get_local_linear_range(); }
  range<1> get_max_local_range() const noexcept {
    return __lanewise_sub_group_max_size();
  }
  bool leader() const noexcept { return get_local_linear_id() == 0; }

  // A work-item can hold no sub-group but its own.
  friend bool operator==(sub_group, sub_group) noexcept { return true; }
  friend bool operator!=(sub_group, sub_group) noexcept { return false; }

  // The members below predate SYCL 2020's group functions.

  void barrier(access::fence_space =
                   access::fence_space::global_and_local) const noexcept {
    __lanewise_barrier(lanewise::GroupScope::SubGroup);
  }

  template <typename T> T shuffle(T x, id<1> source) const noexcept {
    return detail::shuffle(x, static_cast<std::uint32_t>(source[0]));
  }
  template <typename T> T shuffle_xor(T x, id<1> mask) const noexcept {
    return detail::shuffle(x, get_local_linear_id() ^
                                  static_cast<std::uint32_t>(mask[0]));
  }
  // As on GPUs, a work-item whose source lies outside keeps its own value.
  template <typename T>
  T shuffle_down(T x, std::uint32_t delta) const noexcept {
    const std::uint32_t own = get_local_linear_id();
    const bool inside = own + delta < __lanewise_sub_group_max_size();
    return detail::shuffle(x, inside ? own + delta : own);
  }
  template <typename T> T shuffle_up(T x, std::uint32_t delta) const noexcept {
    const std::uint32_t own = get_local_linear_id();
    return detail::shuffle(x, own >= delta ? own - delta : own);
  }

  template <typename Pointer> auto load(Pointer source) const noexcept {
    return *(source + get_local_linear_id());
  }
  template <int N, typename Pointer> auto load(Pointer source) const noexcept {
    vec<decltype(load(source)), N> result;
    for (int i = 0; i < N; ++i)
      result[i] = load(source + i * __lanewise_sub_group_max_size());
    return result;
  }
  template <typename Pointer, typename T>
  void store(Pointer destination, const T &x) const noexcept {
    *(destination + get_local_linear_id()) = x;
  }
  template <int N, typename Pointer, typename T,
            detail::require<
                std::is_same_v<T &, decltype(*std::declval<Pointer>())>> = 0>
  void store(Pointer destination, const vec<T, N> &x) const noexcept {
    for (int i = 0; i < N; ++i)
      store(destination + i * __lanewise_sub_group_max_size(), x[i]);
  }

private:
  friend detail::builder;
  explicit sub_group(detail::builder) noexcept {}
};

} // namespace sycl

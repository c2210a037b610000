// sycl_ext_oneapi_group_load_store: a group moves consecutive elements between
// memory and its work-items.
#pragma once

#include <sycl/ext/oneapi/properties.hpp>
#include <sycl/group_algorithm.hpp>
#include <sycl/span.hpp>
#include <sycl/vec.hpp>

#define SYCL_EXT_ONEAPI_GROUP_LOAD_STORE 1

namespace sycl {
namespace ext::oneapi::experimental {

enum class data_placement_enum { blocked, striped };

struct data_placement_key : sycl::detail::compile_time_property_key {
  template <data_placement_enum Placement>
  using value_t =
      property_value<data_placement_key,
                     std::integral_constant<data_placement_enum, Placement>>;
};
template <data_placement_enum Placement>
inline constexpr data_placement_key::value_t<Placement> data_placement{};
inline constexpr auto data_placement_blocked =
    data_placement<data_placement_enum::blocked>;
inline constexpr auto data_placement_striped =
    data_placement<data_placement_enum::striped>;

// Promises that the compiler has no need of.
struct contiguous_memory_key : sycl::detail::compile_time_property_key {
  using value_t = property_value<contiguous_memory_key>;
};
struct full_group_key : sycl::detail::compile_time_property_key {
  using value_t = property_value<full_group_key>;
};
struct alignment_key : sycl::detail::compile_time_property_key {
  template <int Bytes>
  using value_t =
      property_value<alignment_key, std::integral_constant<int, Bytes>>;
};
inline constexpr contiguous_memory_key::value_t contiguous_memory{};
inline constexpr full_group_key::value_t full_group{};
template <int Bytes> inline constexpr alignment_key::value_t<Bytes> alignment{};

} // namespace ext::oneapi::experimental

namespace detail {

template <typename T>
inline constexpr std::size_t items_in = shape<T>::is_vec ? size_v<T> : 0;
template <typename T, std::size_t N>
inline constexpr std::size_t items_in<span<T, N>> = N;

/// Calls `move` with each of a work-item's values, and its index in memory.
template <typename Properties, typename Group, typename Values, typename Move>
void move_group_data(Group g, Values &values, Move move) {
  namespace syclex = ext::oneapi::experimental;
  constexpr std::size_t count = items_in<std::remove_const_t<Values>>;
  static_assert(count != dynamic_extent, "the span must have a static extent");
  bool is_striped = false;
  if constexpr (Properties::template has_property<syclex::data_placement_key>())
    is_striped =
        Properties::template get_property<syclex::data_placement_key>() ==
        syclex::data_placement_striped;

  const std::size_t own = g.get_local_linear_id();
  sycl::group_barrier(g);
  if constexpr (count == 0) {
    move(values, own);
  } else {
#pragma unroll
    for (std::size_t i = 0; i < count; ++i)
      move(values[i],
           is_striped ? i * g.get_local_linear_range() + own : own * count + i);
  }
  sycl::group_barrier(g);
}

} // namespace detail

namespace ext::oneapi::experimental {

/// `out` is one value, a vec or a span.
template <typename Group, typename Iterator, typename Out,
          typename Properties = empty_properties_t>
sycl::detail::if_group<Group> group_load(Group g, Iterator from, Out &&out,
                                         Properties = {}) {
  sycl::detail::move_group_data<Properties>(
      g, out, [&](auto &value, std::size_t index) { value = from[index]; });
}

template <typename Group, typename In, typename Iterator,
          typename Properties = empty_properties_t>
sycl::detail::if_group<Group> group_store(Group g, const In &in, Iterator to,
                                          Properties = {}) {
  sycl::detail::move_group_data<Properties>(
      g, in, [&](const auto &value, std::size_t index) { to[index] = value; });
}

} // namespace ext::oneapi::experimental
} // namespace sycl

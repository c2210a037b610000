// Group functions and group algorithms.
#pragma once

#include <sycl/detail/group_combine.hpp>
#include <sycl/nd_item.hpp>

namespace sycl {

template <typename T> struct is_group : std::false_type {};
template <int Dimensions>
struct is_group<group<Dimensions>> : std::true_type {};
template <> struct is_group<sub_group> : std::true_type {};
template <typename T> inline constexpr bool is_group_v = is_group<T>::value;

namespace detail {

template <typename Group, typename Result = void>
using if_group = std::enable_if_t<is_group_v<Group>, Result>;

template <typename Group>
inline constexpr GroupScope scope_of =
    std::is_same_v<Group, sub_group> ? GroupScope::SubGroup
                                     : GroupScope::WorkGroup;

template <typename Pointer>
using pointee_t = std::decay_t<decltype(*std::declval<Pointer>())>;

/// Gives consecutive elements to consecutive work-items. The loop's bounds are
/// the same for all of them, so it stays a scalar loop.
template <typename Group, typename Pointer, typename Function>
void for_each_shared(Group g, Pointer first, Pointer last, Function function) {
  const std::size_t count = last - first;
  for (std::size_t base = 0; base < count; base += g.get_local_linear_range())
    if (const std::size_t i = base + g.get_local_linear_id(); i < count)
      function(first[i]);
}

template <typename T, typename Group, typename Pointer, typename Op>
auto joint_accumulate(Group g, Pointer first, Pointer last, const Op &op) {
  accumulator<T, has_known_identity_v<Op, T>> sum;
  if constexpr (has_known_identity_v<Op, T>)
    sum = accumulator<T, true>(known_identity_v<Op, T>);
  detail::for_each_shared(
      g, first, last, [&](const auto &x) { sum.add(static_cast<T>(x), op); });
  sum.template reduce<scope_of<Group>>(op);
  return sum;
}

} // namespace detail

template <typename Group>
detail::if_group<Group> group_barrier(Group,
                                      memory_scope scope = Group::fence_scope) {
  if (scope > Group::fence_scope)
    atomic_fence(memory_order::acq_rel, scope);
  __lanewise_barrier(detail::scope_of<Group>);
}

template <typename Group, typename T>
detail::if_group<Group, T>
group_broadcast(Group, T x, typename Group::linear_id_type source = 0) {
  return detail::broadcast<detail::scope_of<Group>>(
      x, static_cast<std::uint32_t>(source));
}
template <typename Group, typename T>
detail::if_group<Group, T> group_broadcast(Group g, T x,
                                           typename Group::id_type source) {
  return sycl::group_broadcast(
      g, x,
      static_cast<typename Group::linear_id_type>(
          detail::linearize(source, g.get_local_range())));
}

template <typename Group>
detail::if_group<Group, bool> any_of_group(Group, bool predicate) {
  return __lanewise_any(detail::scope_of<Group>, predicate);
}
template <typename Group>
detail::if_group<Group, bool> all_of_group(Group g, bool predicate) {
  return !sycl::any_of_group(g, !predicate);
}
template <typename Group>
detail::if_group<Group, bool> none_of_group(Group g, bool predicate) {
  return !sycl::any_of_group(g, predicate);
}

#define LANEWISE_VOTE(NAME, INITIAL, OP)                                       \
  template <typename Group, typename T, typename Predicate>                    \
  detail::if_group<Group, bool> NAME##_group(Group g, T x,                     \
                                             Predicate predicate) {            \
    return sycl::NAME##_group(g, static_cast<bool>(predicate(x)));             \
  }                                                                            \
  template <typename Group, typename Pointer, typename Predicate>              \
  detail::if_group<Group, bool> joint_##NAME(                                  \
      Group g, Pointer first, Pointer last, Predicate predicate) {             \
    bool vote = INITIAL;                                                       \
    detail::for_each_shared(g, first, last, [&](auto &&x) {                    \
      vote OP static_cast<bool>(predicate(x));                                 \
    });                                                                        \
    return sycl::NAME##_group(g, vote);                                        \
  }
LANEWISE_VOTE(any_of, false, |=)
LANEWISE_VOTE(all_of, true, &=)
LANEWISE_VOTE(none_of, false, |=)
#undef LANEWISE_VOTE

// `Group` is a parameter only because callers may name it.
#define LANEWISE_SHUFFLE(NAME, MEMBER, ...)                                    \
  template <typename Group, typename T>                                        \
  std::enable_if_t<std::is_same_v<Group, sub_group>, T> NAME(Group g, T x,     \
                                                             __VA_ARGS__) {    \
    return g.MEMBER(x, source);                                                \
  }
LANEWISE_SHUFFLE(select_from_group, shuffle, id<1> source)
LANEWISE_SHUFFLE(permute_group_by_xor, shuffle_xor, std::uint32_t source)
LANEWISE_SHUFFLE(shift_group_left, shuffle_down, std::uint32_t source = 1)
LANEWISE_SHUFFLE(shift_group_right, shuffle_up, std::uint32_t source = 1)
#undef LANEWISE_SHUFFLE

template <typename Group, typename T, typename Op>
detail::if_group<Group, T> reduce_over_group(Group, T x, Op op) {
  return detail::group_reduce<detail::scope_of<Group>>(x, op);
}
template <typename Group, typename V, typename T, typename Op>
detail::if_group<Group, T> reduce_over_group(Group g, V x, T init, Op op) {
  return static_cast<T>(
      op(init, sycl::reduce_over_group(g, static_cast<T>(x), op)));
}

template <typename Group, typename T, typename Op>
detail::if_group<Group, T> inclusive_scan_over_group(Group, T x, Op op) {
  return detail::group_inclusive_scan<detail::scope_of<Group>>(x, op);
}
template <typename Group, typename V, typename Op, typename T>
detail::if_group<Group, T> inclusive_scan_over_group(Group g, V x, Op op,
                                                     T init) {
  return static_cast<T>(
      op(init, sycl::inclusive_scan_over_group(g, static_cast<T>(x), op)));
}

template <typename Group, typename V, typename T, typename Op>
detail::if_group<Group, T> exclusive_scan_over_group(Group g, V x, T init,
                                                     Op op) {
  const T before = detail::group_exclusive_scan<detail::scope_of<Group>>(
      static_cast<T>(x), op);
  return g.leader() ? init : static_cast<T>(op(init, before));
}
template <typename Group, typename T, typename Op>
detail::if_group<Group, T> exclusive_scan_over_group(Group g, T x, Op op) {
  static_assert(has_known_identity_v<Op, T>,
                "this exclusive scan needs an initial value");
  const T before = detail::group_exclusive_scan<detail::scope_of<Group>>(x, op);
  return detail::has_builtin_v<T, Op> || !g.leader() ? before
                                                     : known_identity_v<Op, T>;
}

template <typename Group, typename Pointer, typename Op>
detail::if_group<Group, detail::pointee_t<Pointer>>
joint_reduce(Group g, Pointer first, Pointer last, Op op) {
  using T = detail::pointee_t<Pointer>;
  return detail::joint_accumulate<T>(g, first, last, op).value();
}
template <typename Group, typename Pointer, typename T, typename Op>
detail::if_group<Group, T> joint_reduce(Group g, Pointer first, Pointer last,
                                        T init, Op op) {
  const auto sum = detail::joint_accumulate<T>(g, first, last, op);
  return sum.empty() ? init : static_cast<T>(op(init, sum.value()));
}

namespace detail {

/// Scans a group's worth of elements at a time, and carries the total on.
template <bool Inclusive, typename Group, typename In, typename Out, typename T,
          typename Op>
Out joint_scan(Group g, In first, In last, Out result,
               accumulator<T, false> carry, const Op &op) {
  const std::size_t count = last - first;
  const typename Group::linear_id_type size = g.get_local_linear_range();
  for (std::size_t base = 0; base < count; base += size) {
    const std::size_t i = base + g.get_local_linear_id();
    // What the work-items past the end add reaches no element.
    const T x = static_cast<T>(i < count ? first[i] : first[base]);
    accumulator<T, false> sum = carry;
    if constexpr (Inclusive)
      sum.add(sycl::inclusive_scan_over_group(g, x, op), op);
    else
      sum = accumulator<T, false>(
          sycl::exclusive_scan_over_group(g, x, carry.value(), op));
    if (i < count)
      result[i] = sum.value();
    if constexpr (!Inclusive)
      sum.add(x, op);
    carry =
        accumulator<T, false>(sycl::group_broadcast(g, sum.value(), size - 1));
  }
  sycl::group_barrier(g);
  return result + count;
}

} // namespace detail

template <typename Group, typename In, typename Out, typename Op>
detail::if_group<Group, Out> joint_inclusive_scan(Group g, In first, In last,
                                                  Out result, Op op) {
  return detail::joint_scan<true>(
      g, first, last, result,
      detail::accumulator<detail::pointee_t<Out>, false>(), op);
}
template <typename Group, typename In, typename Out, typename Op, typename T>
detail::if_group<Group, Out> joint_inclusive_scan(Group g, In first, In last,
                                                  Out result, Op op, T init) {
  return detail::joint_scan<true>(g, first, last, result,
                                  detail::accumulator<T, false>(init), op);
}

template <typename Group, typename In, typename Out, typename T, typename Op>
detail::if_group<Group, Out> joint_exclusive_scan(Group g, In first, In last,
                                                  Out result, T init, Op op) {
  return detail::joint_scan<false>(g, first, last, result,
                                   detail::accumulator<T, false>(init), op);
}
template <typename Group, typename In, typename Out, typename Op>
detail::if_group<Group, Out> joint_exclusive_scan(Group g, In first, In last,
                                                  Out result, Op op) {
  return sycl::joint_exclusive_scan(
      g, first, last, result, known_identity_v<Op, detail::pointee_t<Out>>, op);
}

} // namespace sycl

// Reduces and scans one value a work-item. Arithmetic types under the standard
// operations are builtins; anything else is built from shuffles.
#pragma once

#include <sycl/detail/collectives.hpp>
#include <sycl/functional.hpp>

#include <new>

namespace sycl::detail {

template <typename T, typename Op>
inline constexpr bool has_builtin_v =
    std::is_arithmetic_v<T> && sizeof(T) <= 8 &&
    detail::has_identity<T>(operation_v<Op, T>);

template <typename T>
constexpr GroupOperation builtin_operation(operation kind) {
  constexpr bool is_bool = std::is_same_v<T, bool>;
  constexpr bool is_unsigned = std::is_unsigned_v<T>;
  switch (kind) {
  case operation::plus:
    return is_bool ? GroupOperation::Or : GroupOperation::Add;
  case operation::multiplies:
    return GroupOperation::Multiply;
  case operation::minimum:
    return is_unsigned ? GroupOperation::UnsignedMin : GroupOperation::Min;
  case operation::maximum:
    return is_unsigned ? GroupOperation::UnsignedMax : GroupOperation::Max;
  case operation::bit_and:
  case operation::logical_and:
    return GroupOperation::And;
  case operation::bit_xor:
    return GroupOperation::Xor;
  default:
    return GroupOperation::Or;
  }
}

template <typename T> struct scan_results {
  T inclusive;
  /// Unspecified in the first work-item.
  T exclusive;
  T total;
};

template <typename T, typename Op>
scan_results<T> scan_sub_group(T x, const Op &op) {
  const std::uint32_t lane = __lanewise_sub_group_local_id();
  const auto from_below = [lane](const T &value, std::uint32_t distance) {
    return detail::shuffle(value, lane >= distance ? lane - distance : lane);
  };
  for (std::uint32_t distance = 1; distance < __lanewise_sub_group_max_size();
       distance *= 2) {
    const T below = from_below(x, distance);
    if (lane >= distance)
      x = static_cast<T>(op(below, x));
  }
  return {x, from_below(x, 1),
          detail::broadcast<GroupScope::SubGroup>(
              x, __lanewise_sub_group_size() - 1)};
}

/// Sub-groups exchange their totals through local memory, a batch at a time so
/// that its size does not depend on the work-group's.
template <typename T, typename Op>
scan_results<T> scan_work_group(const T &x, const Op &op) {
  constexpr std::uint32_t batch = 32;
  T *const totals = static_cast<T *>(
      __lanewise_static_local_memory(batch * sizeof(T), alignof(T)));
  const std::uint32_t own = __lanewise_sub_group_id();
  const std::uint32_t count = __lanewise_sub_group_count();
  const bool is_leader = __lanewise_sub_group_local_id() == 0;

  const scan_results<T> inner = detail::scan_sub_group(x, op);
  T before = x;
  T total = x;
  for (std::uint32_t first = 0; first < count; first += batch) {
    if (is_leader && own - first < batch)
      ::new (totals + (own - first)) T(inner.total);
    __lanewise_barrier(GroupScope::WorkGroup);
    for (std::uint32_t i = first; i < count && i < first + batch; ++i) {
      if (i == own)
        before = total;
      total = i == 0 ? totals[0] : static_cast<T>(op(total, totals[i - first]));
    }
    __lanewise_barrier(GroupScope::WorkGroup);
  }
  if (own == 0)
    return {inner.inclusive, inner.exclusive, total};
  return {static_cast<T>(op(before, inner.inclusive)),
          is_leader ? before : static_cast<T>(op(before, inner.exclusive)),
          total};
}

#define LANEWISE_COMBINE(NAME, RESULT)                                         \
  template <GroupScope Scope, typename T, typename Op>                         \
  T group_##NAME(const T &x, const Op &op) {                                   \
    if constexpr (has_builtin_v<T, Op>)                                        \
      return static_cast<T>(collectives<word_of<T>>::template NAME<            \
                            Scope, builtin_operation<T>(operation_v<Op, T>)>(  \
          static_cast<word_of<T>>(x)));                                        \
    else if constexpr (Scope == GroupScope::SubGroup)                          \
      return detail::scan_sub_group(x, op).RESULT;                             \
    else                                                                       \
      return detail::scan_work_group(x, op).RESULT;                            \
  }
LANEWISE_COMBINE(reduce, total)
LANEWISE_COMBINE(inclusive_scan, inclusive)
LANEWISE_COMBINE(exclusive_scan, exclusive)
#undef LANEWISE_COMBINE

/// A combination of any number of values. Where the operation has no identity,
/// a flag says whether that number is still zero.
template <typename T, bool HasIdentity> class accumulator {
public:
  accumulator() = default;
  explicit accumulator(const T &value) : m_value(value) {}

  static constexpr bool empty() { return false; }
  const T &value() const { return m_value; }

  template <typename Op> void add(const T &x, const Op &op) {
    m_value = static_cast<T>(op(m_value, x));
  }
  template <GroupScope Scope, typename Op> void reduce(const Op &op) {
    m_value = detail::group_reduce<Scope>(m_value, op);
  }

private:
  T m_value;
};

template <typename T> class accumulator<T, false> {
public:
  accumulator() = default;
  explicit accumulator(const T &value) { set(value); }

  bool empty() const { return m_empty; }
  const T &value() const { return *reinterpret_cast<const T *>(m_storage); }

  template <typename Op> void add(const T &x, const Op &op) {
    if (m_empty)
      set(x);
    else
      set(static_cast<T>(op(value(), x)));
  }
  template <GroupScope Scope, typename Op> void reduce(const Op &op) {
    *this = detail::group_reduce<Scope>(
        *this, [&](accumulator lhs, const accumulator &rhs) {
          if (!rhs.empty())
            lhs.add(rhs.value(), op);
          return lhs;
        });
  }

private:
  void set(const T &value) {
    ::new (m_storage) T(value);
    m_empty = false;
  }

  // Bytes, because `T` need not have a default constructor.
  alignas(T) unsigned char m_storage[sizeof(T)] = {};
  bool m_empty = true;
};

} // namespace sycl::detail

// atomic_ref. Every operation is one LLVM atomic.
#pragma once

#include <sycl/access.hpp>
#include <sycl/half.hpp>
#include <sycl/memory_model.hpp>

namespace sycl {
namespace detail {

constexpr memory_order read_order(memory_order order) {
  return order == memory_order::acq_rel   ? memory_order::acquire
         : order == memory_order::release ? memory_order::relaxed
                                          : order;
}

constexpr memory_order write_order(memory_order order) {
  return order == memory_order::acq_rel   ? memory_order::release
         : order == memory_order::acquire ? memory_order::relaxed
                                          : order;
}

} // namespace detail

template <typename T, memory_order DefaultOrder, memory_scope DefaultScope,
          addrspace AddressSpace = addrspace_generic>
class atomic_ref {
  static_assert((std::is_arithmetic_v<T> || std::is_pointer_v<T> ||
                 std::is_same_v<T, half>) &&
                    sizeof(T) <= 8,
                "atomic_ref takes an integer, a floating-point number or a "
                "pointer");
  static_assert(AddressSpace != addrspace_private &&
                    AddressSpace != addrspace::constant_space,
                "atomic_ref takes global, local or generic memory");

  /// The built-in type with the bytes of `T`.
  using native = std::conditional_t<std::is_same_v<T, half>,
                                    detail::binary16_format::storage, T>;

public:
  using value_type = T;
  using difference_type =
      std::conditional_t<std::is_pointer_v<T>, std::ptrdiff_t, T>;

  static constexpr std::size_t required_alignment = sizeof(T);
  static constexpr bool is_always_lock_free = true;
  static constexpr memory_order default_read_order =
      detail::read_order(DefaultOrder);
  static constexpr memory_order default_write_order =
      detail::write_order(DefaultOrder);
  static constexpr memory_order default_read_modify_write_order = DefaultOrder;
  static constexpr memory_scope default_scope = DefaultScope;

  explicit atomic_ref(T &object)
      : m_object(reinterpret_cast<native *>(&object)) {}
  atomic_ref(const atomic_ref &) noexcept = default;
  atomic_ref &operator=(const atomic_ref &) = delete;

  bool is_lock_free() const noexcept { return true; }

  void store(T operand, memory_order order = default_write_order,
             memory_scope scope = DefaultScope) const noexcept {
    detail::narrow_to(scope);
    __atomic_store(m_object, reinterpret_cast<native *>(&operand),
                   static_cast<int>(order));
  }
  T load(memory_order order = default_read_order,
         memory_scope scope = DefaultScope) const noexcept {
    native value;
    detail::narrow_to(scope);
    __atomic_load(m_object, &value, static_cast<int>(order));
    return bit_cast<T>(value);
  }
  T exchange(T operand, memory_order order = DefaultOrder,
             memory_scope scope = DefaultScope) const noexcept {
    native old;
    detail::narrow_to(scope);
    __atomic_exchange(m_object, reinterpret_cast<native *>(&operand), &old,
                      static_cast<int>(order));
    return bit_cast<T>(old);
  }
  T operator=(T desired) const noexcept {
    store(desired);
    return desired;
  }
  operator T() const noexcept { return load(); }

#define LANEWISE_COMPARE_EXCHANGE(NAME, WEAK)                                  \
  bool NAME(T &expected, T desired, memory_order success,                      \
            memory_order failure, memory_scope scope = DefaultScope)           \
      const noexcept {                                                         \
    detail::narrow_to(scope);                                                  \
    return __atomic_compare_exchange(                                          \
        m_object, reinterpret_cast<native *>(&expected),                       \
        reinterpret_cast<native *>(&desired), WEAK, static_cast<int>(success), \
        static_cast<int>(failure));                                            \
  }                                                                            \
  bool NAME(T &expected, T desired, memory_order order = DefaultOrder,         \
            memory_scope scope = DefaultScope) const noexcept {                \
    return NAME(expected, desired, order, detail::read_order(order), scope);   \
  }
  LANEWISE_COMPARE_EXCHANGE(compare_exchange_weak, true)
  LANEWISE_COMPARE_EXCHANGE(compare_exchange_strong, false)
#undef LANEWISE_COMPARE_EXCHANGE

#define LANEWISE_FETCH(NAME, AVAILABLE)                                        \
  template <typename U = T, detail::require<AVAILABLE> = 0>                    \
  T fetch_##NAME(difference_type operand, memory_order order = DefaultOrder,   \
                 memory_scope scope = DefaultScope) const noexcept {           \
    detail::narrow_to(scope);                                                  \
    return bit_cast<T>(__atomic_fetch_##NAME(                                  \
        static_cast<std::conditional_t<true, native, U> *>(m_object),          \
        native_operand(operand), static_cast<int>(order)));                    \
  }
#define LANEWISE_UPDATE(NAME, OP, AVAILABLE)                                   \
  LANEWISE_FETCH(NAME, AVAILABLE)                                              \
  template <typename U = T, detail::require<AVAILABLE> = 0>                    \
  T operator OP## = (difference_type operand) const noexcept {                 \
    return static_cast<T>(fetch_##NAME<U>(operand) OP operand);                \
  }
  LANEWISE_UPDATE(add, +, std::is_object_v<U>)
  LANEWISE_UPDATE(sub, -, std::is_object_v<U>)
  LANEWISE_UPDATE(and, &, std::is_integral_v<U>)
  LANEWISE_UPDATE(or, |, std::is_integral_v<U>)
  LANEWISE_UPDATE(xor, ^, std::is_integral_v<U>)
  LANEWISE_FETCH(min, !std::is_pointer_v<U>)
  LANEWISE_FETCH(max, !std::is_pointer_v<U>)
#undef LANEWISE_UPDATE
#undef LANEWISE_FETCH

#define LANEWISE_STEP(OP, ASSIGN, FETCH)                                       \
  template <typename U = T, detail::require<!detail::is_float_v<U>> = 0>       \
  T operator OP() const noexcept {                                             \
    return *this ASSIGN 1;                                                     \
  }                                                                            \
  template <typename U = T, detail::require<!detail::is_float_v<U>> = 0>       \
  T operator OP(int) const noexcept {                                          \
    return FETCH(1);                                                           \
  }
  LANEWISE_STEP(++, +=, fetch_add)
  LANEWISE_STEP(--, -=, fetch_sub)
#undef LANEWISE_STEP

private:
  /// The builtins step a pointer by bytes.
  static auto native_operand(difference_type operand) noexcept {
    if constexpr (std::is_pointer_v<T>)
      return operand * static_cast<std::ptrdiff_t>(sizeof(*T()));
    else
      return bit_cast<native>(operand);
  }

  native *m_object;
};

namespace ext::oneapi {
using sycl::atomic_fence, sycl::atomic_ref, sycl::memory_order,
    sycl::memory_scope;
} // namespace ext::oneapi

} // namespace sycl

// multi_ptr. Portable IR has only generic pointers, so every address space and
// decoration holds the same plain pointer, and one template serves them all.
#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/index_array.hpp>

#include <iterator>

namespace sycl {

template <typename T> struct remove_decoration {
  using type = T;
};
template <typename T>
using remove_decoration_t = typename remove_decoration<T>::type;

template <typename ElementType, addrspace Space,
          access::decorated Decorated = access::decorated::legacy>
class multi_ptr {
  static constexpr bool is_legacy = Decorated == access::decorated::legacy;

  /// Whether the conversion only adds const or erases the type.
  template <typename T>
  static constexpr bool widens = std::is_convertible_v<T *, ElementType *> &&
                                 (std::is_void_v<ElementType> ||
                                  std::is_same_v<const T, const ElementType>);

  static constexpr bool contains(addrspace other) {
    return Space == other ||
           (Space == addrspace_generic && other != addrspace::constant_space);
  }

  static constexpr addrspace space_of(target of) {
    return of == target::local             ? addrspace_local
           : of == target::constant_buffer ? addrspace::constant_space
                                           : addrspace_global;
  }

public:
  static constexpr bool is_decorated = Decorated == access::decorated::yes;
  static constexpr addrspace address_space = Space;

  using value_type = ElementType;
  using pointer = ElementType *;
  using reference = std::add_lvalue_reference_t<ElementType>;
  using iterator_category = std::random_access_iterator_tag;
  using difference_type = std::ptrdiff_t;

  using element_type = ElementType;
  using pointer_t = pointer;
  using const_pointer_t = const ElementType *;
  using reference_t = reference;
  using const_reference_t = std::add_lvalue_reference_t<const ElementType>;

  multi_ptr() = default;
  multi_ptr(std::nullptr_t) {}
  template <bool Legacy = is_legacy, detail::require<Legacy> = 0>
  multi_ptr(pointer address) : m_pointer(address) {}
  template <bool Legacy = is_legacy, detail::require<!Legacy> = 0>
  explicit multi_ptr(pointer address) : m_pointer(address) {}

  template <typename T, access::decorated D, detail::require<widens<T>> = 0>
  multi_ptr(const multi_ptr<T, Space, D> &other) : m_pointer(other.get()) {}

  /// Casts from void, or out of the generic address space.
  template <
      typename T, addrspace S, access::decorated D,
      detail::require<S == Space ? std::is_void_v<T> && !widens<T> &&
                                       (std::is_const_v<ElementType> ||
                                        !std::is_const_v<T>)
                                 : S == addrspace_generic && widens<T>> = 0>
  explicit multi_ptr(const multi_ptr<T, S, D> &other)
      : m_pointer(static_cast<pointer>(other.get())) {}

  // SYCL 1.2.1 let a read-only accessor give a pointer to non-const.
  template <
      typename T, int Dimensions, access_mode Mode, target Target,
      access::placeholder IsPlaceholder,
      detail::require<
          contains(space_of(Target)) &&
          widens<std::conditional_t<Mode == access_mode::read && !is_legacy &&
                                        Target != target::constant_buffer,
                                    const T, T>>> = 0>
  multi_ptr(const accessor<T, Dimensions, Mode, Target, IsPlaceholder> &source)
      : m_pointer(
            const_cast<T *>(static_cast<const T *>(source.get_pointer()))) {}

  template <typename T, int Dimensions,
            detail::require<contains(addrspace_local) && widens<T>> = 0>
  multi_ptr(const local_accessor<T, Dimensions> &source)
      : m_pointer(static_cast<T *>(source.get_pointer())) {}

  template <addrspace S, access::decorated D,
            detail::require<S != Space && contains(S)> = 0>
  multi_ptr &operator=(const multi_ptr<ElementType, S, D> &other) {
    m_pointer = other.get();
    return *this;
  }

  pointer get() const { return m_pointer; }
  pointer get_raw() const { return m_pointer; }
  pointer get_decorated() const { return m_pointer; }
  pointer operator->() const { return m_pointer; }
  reference operator*() const { return *m_pointer; }
  /// Subscripts and comparisons are the built-in ones, through this conversion.
  operator pointer() const { return m_pointer; }
  template <typename Index, detail::require<std::is_integral_v<Index>> = 0>
  reference operator[](Index index) const {
    return m_pointer[index];
  }

  void prefetch(std::size_t count) const {
    if (count != 0)
      __builtin_prefetch(m_pointer);
  }

  // An offset's type is deduced so that these beat the built-in operators.
  template <typename Offset, detail::require<detail::is_index_v<Offset>> = 0>
  friend multi_ptr operator+(const multi_ptr &lhs, Offset offset) {
    return multi_ptr(lhs.m_pointer + offset);
  }
  template <typename Offset, detail::require<detail::is_index_v<Offset>> = 0>
  friend multi_ptr operator-(const multi_ptr &lhs, Offset offset) {
    return multi_ptr(lhs.m_pointer - offset);
  }
  friend multi_ptr &operator+=(multi_ptr &lhs, difference_type offset) {
    return lhs = lhs + offset;
  }
  friend multi_ptr &operator-=(multi_ptr &lhs, difference_type offset) {
    return lhs = lhs - offset;
  }
  friend multi_ptr &operator++(multi_ptr &lhs) { return lhs += 1; }
  friend multi_ptr &operator--(multi_ptr &lhs) { return lhs -= 1; }
  friend multi_ptr operator++(multi_ptr &lhs, int) { return ++lhs - 1; }
  friend multi_ptr operator--(multi_ptr &lhs, int) { return --lhs + 1; }

#define LANEWISE_NULL_COMPARISON(OP)                                           \
  template <typename T, detail::require<std::is_null_pointer_v<T>> = 0>        \
  friend bool operator OP(const multi_ptr &lhs, T) {                           \
    return lhs.m_pointer OP pointer();                                         \
  }                                                                            \
  template <typename T, detail::require<std::is_null_pointer_v<T>> = 0>        \
  friend bool operator OP(T, const multi_ptr &rhs) {                           \
    return pointer() OP rhs.m_pointer;                                         \
  }
  LANEWISE_NULL_COMPARISON(==)
  LANEWISE_NULL_COMPARISON(!=)
  LANEWISE_NULL_COMPARISON(<)
  LANEWISE_NULL_COMPARISON(>)
  LANEWISE_NULL_COMPARISON(<=)
  LANEWISE_NULL_COMPARISON(>=)
#undef LANEWISE_NULL_COMPARISON

private:
  pointer m_pointer = nullptr;
};

template <typename T, int Dimensions, access_mode Mode, target Target,
          access::placeholder IsPlaceholder>
multi_ptr(accessor<T, Dimensions, Mode, Target, IsPlaceholder>)
    -> multi_ptr<std::conditional_t<Mode == access_mode::read, const T, T>,
                 Target == target::local             ? addrspace_local
                 : Target == target::constant_buffer ? addrspace::constant_space
                                                     : addrspace_global,
                 access::decorated::no>;
template <typename T, int Dimensions>
multi_ptr(local_accessor<T, Dimensions>)
    -> multi_ptr<T, addrspace_local, access::decorated::no>;

#define LANEWISE_POINTER_ALIASES(SPACE)                                        \
  template <typename T,                                                        \
            access::decorated Decorated = access::decorated::legacy>           \
  using SPACE##_ptr = multi_ptr<T, addrspace_##SPACE, Decorated>;              \
  template <typename T>                                                        \
  using raw_##SPACE##_ptr = SPACE##_ptr<T, access::decorated::no>;             \
  template <typename T>                                                        \
  using decorated_##SPACE##_ptr = SPACE##_ptr<T, access::decorated::yes>;
LANEWISE_POINTER_ALIASES(global)
LANEWISE_POINTER_ALIASES(local)
LANEWISE_POINTER_ALIASES(private)
LANEWISE_POINTER_ALIASES(generic)
#undef LANEWISE_POINTER_ALIASES

template <typename T>
using constant_ptr = multi_ptr<T, addrspace::constant_space>;

template <addrspace Space, access::decorated Decorated, typename T>
multi_ptr<T, Space, Decorated> address_space_cast(T *pointer) {
  return multi_ptr<T, Space, Decorated>(pointer);
}

template <typename T, addrspace Space,
          access::decorated Decorated = access::decorated::legacy>
multi_ptr<T, Space, Decorated> make_ptr(T *pointer) {
  return multi_ptr<T, Space, Decorated>(pointer);
}

} // namespace sycl

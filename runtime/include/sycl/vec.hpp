// vec and its swizzles. Elements are stored and computed one by one, because
// the compiler fills SIMD registers across work-items.
#pragma once

#include <sycl/detail/vec_interface.hpp>

namespace sycl {
namespace detail::operators {

/// A view of some elements of a vec. `Element` is const if the vec is.
template <typename Element, int... Indices>
class swizzled_vec
    : public vec_interface<swizzled_vec<Element, Indices...>,
                           std::remove_const_t<Element>, sizeof...(Indices)> {
  using data_type = std::remove_const_t<Element>;
  using vec_type = vec<data_type, sizeof...(Indices)>;

  /// The last index also stands for the padding of a view of 3 elements.
  static constexpr int source_index(int index) {
    constexpr int indices[] = {Indices...};
    constexpr int last = sizeof...(Indices) - 1;
    return indices[index < last ? index : last];
  }

  static constexpr bool is_writable =
      !std::is_const_v<Element> &&
      __builtin_popcount(((1U << Indices) | ...)) == sizeof...(Indices);

  using assignable =
      std::conditional_t<is_writable, swizzled_vec, no_conversion<1>>;

public:
  explicit constexpr swizzled_vec(Element *elements) : m_elements(elements) {}
  swizzled_vec(const swizzled_vec &) = default;

  constexpr Element &operator[](int index) const {
    return m_elements[source_index(index)];
  }
  template <int... Inner> constexpr auto view() const {
    return swizzled_vec<Element, source_index(Inner)...>(m_elements);
  }

  constexpr const swizzled_vec &operator=(const assignable &rhs) const {
    return *this = vec_type(rhs);
  }
  template <typename T, require<is_writable && accepts_v<vec_type, T>> = 0>
  constexpr const swizzled_vec &operator=(const T &rhs) const {
    // The right side may view the same elements.
    const auto value =
        detail::map_elements<vec_type>([](data_type x) { return x; }, rhs);
    int next = 0;
    ((m_elements[Indices] = value[next++]), ...);
    return *this;
  }

private:
  // A const member keeps the compiler from declaring a rebinding assignment.
  Element *const m_elements;
};

} // namespace detail::operators

template <typename DataT, int NumElements>
class alignas(sizeof(DataT) * detail::padded_size(NumElements) < 64
                  ? sizeof(DataT) * detail::padded_size(NumElements)
                  : 64) vec
    : public detail::operators::vec_interface<vec<DataT, NumElements>, DataT,
                                              NumElements> {
  template <typename Element, int... Indices>
  using swizzled_vec = detail::operators::swizzled_vec<Element, Indices...>;

public:
  vec() = default;

  template <int N = NumElements, detail::require<N == 1> = 0>
  constexpr vec(const DataT &value) : m_elements{value} {}
  // So that braces do not narrow, as they do not for several elements.
  template <typename T,
            detail::require<NumElements == 1 && std::is_arithmetic_v<T> &&
                            detail::is_number_v<DataT>> = 0>
  constexpr vec(const T &value) : m_elements{static_cast<DataT>(value)} {}
  template <int N = NumElements, detail::require<N != 1> = 0>
  explicit constexpr vec(const DataT &value) : m_elements{} {
    *this = value;
  }
  template <typename... Parts,
            detail::require<detail::are_parts_v<
                detail::vec_shape<DataT, NumElements>, Parts...>> = 0>
  constexpr vec(const Parts &...parts) : m_elements{} {
    DataT *next = m_elements;
    (detail::append_part(next, parts), ...);
  }
  template <typename Element, int... Indices,
            detail::require<std::is_same_v<const Element, const DataT> &&
                            sizeof...(Indices) == NumElements> = 0>
  constexpr vec(const swizzled_vec<Element, Indices...> &view) : m_elements{} {
    DataT *next = m_elements;
    detail::append_part(next, view);
  }

  template <typename T,
            detail::require<std::is_convertible_v<const T &, DataT>> = 0>
  constexpr vec &operator=(const T &value) {
    const auto converted = static_cast<DataT>(value);
#pragma unroll
    for (int i = 0; i < NumElements; ++i)
      m_elements[i] = converted;
    return *this;
  }

  constexpr DataT &operator[](int index) { return m_elements[index]; }
  constexpr const DataT &operator[](int index) const {
    return m_elements[index];
  }

  template <int... Indices> constexpr auto view() {
    return swizzled_vec<DataT, Indices...>(m_elements);
  }
  template <int... Indices> constexpr auto view() const {
    return swizzled_vec<const DataT, Indices...>(m_elements);
  }

private:
  DataT m_elements[detail::padded_size(NumElements)];
};

template <typename T, typename... U,
          detail::require<(std::is_same_v<T, U> && ...)> = 0>
vec(T, U...) -> vec<T, sizeof...(U) + 1>;

#define LANEWISE_ALIASES(NAME, T) LANEWISE_ARRAY_ALIASES(vec, NAME, T)
LANEWISE_ELEMENT_NAMES(LANEWISE_ALIASES)
#undef LANEWISE_ALIASES

// Scalar names from SYCL 1.2.1.
using byte = std::uint8_t;
using schar = signed char;
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;
using longlong = long long;
using ulonglong = unsigned long long;

// SYCL 1.2.1 had these, and their vectors, in namespace sycl.
inline namespace opencl {
using cl_bool = bool;
#define LANEWISE_ALIAS(NAME, T)                                                \
  using cl_##NAME = T;                                                         \
  LANEWISE_ARRAY_ALIASES(vec, cl_##NAME, T)
LANEWISE_ELEMENT_NAMES(LANEWISE_ALIAS)
#undef LANEWISE_ALIAS
} // namespace opencl

} // namespace sycl

// marray: an array with element-wise operators.
#pragma once

#include <sycl/detail/elementwise.hpp>

namespace sycl {

template <typename DataT, std::size_t NumElements>
class marray : public detail::operators::elementwise<
                   detail::marray_shape<DataT, NumElements>> {
  using scalar =
      std::conditional_t<NumElements == 1, DataT, detail::no_conversion<>>;

public:
  using reference = DataT &;
  using const_reference = const DataT &;
  using iterator = DataT *;
  using const_iterator = const DataT *;

  constexpr marray() = default;
  explicit constexpr marray(const DataT &value) { *this = value; }
  template <
      typename... Parts,
      detail::require<detail::are_parts_v<
                          detail::marray_shape<DataT, NumElements>, Parts...> ||
                      (NumElements == 1 && sizeof...(Parts) == 1 &&
                       (detail::is_number_v<Parts> && ...))> = 0>
  constexpr marray(const Parts &...parts) {
    DataT *next = m_elements;
    (detail::append_part(next, parts), ...);
  }

  constexpr marray &operator=(const DataT &value) {
    for (DataT &element : m_elements)
      element = value;
    return *this;
  }
  // Or a scalar would be as good a match for the copy assignment.
  template <typename T, detail::require<detail::is_number_v<T> &&
                                        !std::is_same_v<T, DataT>> = 0>
  constexpr marray &operator=(const T &value) {
    return *this = static_cast<DataT>(value);
  }

  constexpr operator scalar() const { return m_elements[0]; }

  constexpr reference operator[](std::size_t index) {
    return m_elements[index];
  }
  constexpr const_reference operator[](std::size_t index) const {
    return m_elements[index];
  }

  constexpr iterator begin() { return m_elements; }
  constexpr const_iterator begin() const { return m_elements; }
  constexpr iterator end() { return m_elements + NumElements; }
  constexpr const_iterator end() const { return m_elements + NumElements; }

private:
  DataT m_elements[NumElements] = {};
};

template <typename T, typename... U,
          detail::require<(std::is_same_v<T, U> && ...)> = 0>
marray(T, U...) -> marray<T, sizeof...(U) + 1>;

#define LANEWISE_ALIASES(NAME, T) LANEWISE_ARRAY_ALIASES(marray, m##NAME, T)
LANEWISE_ELEMENT_NAMES(LANEWISE_ALIASES)
LANEWISE_ALIASES(bool, bool)
#undef LANEWISE_ALIASES

} // namespace sycl

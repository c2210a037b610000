// std::span for every language version that SYCL supports.
#pragma once

#include <sycl/detail/type_traits.hpp>

#include <array>
#include <iterator>

namespace sycl {

inline constexpr std::size_t dynamic_extent = SIZE_MAX;

template <typename T, std::size_t Extent = dynamic_extent> class span;

namespace detail {

/// The extent that a container's type fixes.
template <typename Container>
inline constexpr std::size_t extent_v = dynamic_extent;
template <typename T, std::size_t N>
inline constexpr std::size_t extent_v<T[N]> = N;
template <typename T, std::size_t N>
inline constexpr std::size_t extent_v<std::array<T, N>> = N;
template <typename T, std::size_t N>
inline constexpr std::size_t extent_v<span<T, N>> = N;

template <typename Container>
inline constexpr std::size_t extent_of =
    extent_v<std::remove_cv_t<std::remove_reference_t<Container>>>;

template <typename Container>
using data_of =
    std::remove_pointer_t<decltype(std::data(std::declval<Container &>()))>;

} // namespace detail

template <typename T, std::size_t Extent> class span {
  template <typename Container>
  static constexpr bool has_elements =
      std::is_convertible_v<detail::data_of<Container> (*)[], T (*)[]>;

public:
  using element_type = T;
  using value_type = std::remove_cv_t<T>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = T *;
  using const_pointer = const T *;
  using reference = T &;
  using const_reference = const T &;
  using iterator = T *;
  using reverse_iterator = std::reverse_iterator<iterator>;

  static constexpr size_type extent = Extent;

  template <size_type E = Extent,
            detail::require<E == 0 || E == dynamic_extent> = 0>
  constexpr span() noexcept {}
  constexpr span(pointer first, size_type count)
      : m_data(first), m_size(count) {}
  // A template, so that a count of 0 is not a null pointer.
  template <typename U, detail::require<std::is_convertible_v<U *, T *>> = 0>
  constexpr span(pointer first, U *last) : span(first, last - first) {}

  template <typename Container, typename = detail::data_of<Container>,
            detail::require<has_elements<Container> &&
                            (Extent == dynamic_extent ||
                             Extent == detail::extent_of<Container>)> = 0>
  constexpr span(Container &&source)
      : span(std::data(source), std::size(source)) {}
  template <
      typename Container, typename = detail::data_of<Container>,
      detail::require<has_elements<Container> && Extent != dynamic_extent &&
                      detail::extent_of<Container> == dynamic_extent> = 0>
  explicit constexpr span(Container &&source)
      : span(std::data(source), std::size(source)) {}

  constexpr pointer data() const noexcept { return m_data; }
  constexpr size_type size() const noexcept {
    return Extent == dynamic_extent ? m_size : Extent;
  }
  constexpr size_type size_bytes() const noexcept { return size() * sizeof(T); }
  constexpr bool empty() const noexcept { return size() == 0; }

  constexpr reference operator[](size_type index) const {
    return m_data[index];
  }
  constexpr reference front() const { return m_data[0]; }
  constexpr reference back() const { return m_data[size() - 1]; }

  constexpr iterator begin() const noexcept { return m_data; }
  constexpr iterator end() const noexcept { return m_data + size(); }
  constexpr reverse_iterator rbegin() const noexcept {
    return reverse_iterator(end());
  }
  constexpr reverse_iterator rend() const noexcept {
    return reverse_iterator(begin());
  }

  constexpr span<T> subspan(size_type offset,
                            size_type count = dynamic_extent) const {
    return {m_data + offset, count == dynamic_extent ? size() - offset : count};
  }
  constexpr span<T> first(size_type count) const { return subspan(0, count); }
  constexpr span<T> last(size_type count) const {
    return subspan(size() - count);
  }

  template <size_type Offset, size_type Count = dynamic_extent>
  constexpr auto subspan() const {
    constexpr bool is_rest =
        Count == dynamic_extent && Extent != dynamic_extent;
    return span<T, is_rest ? Extent - Offset : Count>(subspan(Offset, Count));
  }
  template <size_type Count> constexpr span<T, Count> first() const {
    return span<T, Count>(first(Count));
  }
  template <size_type Count> constexpr span<T, Count> last() const {
    return span<T, Count>(last(Count));
  }

private:
  pointer m_data = nullptr;
  size_type m_size = 0;
};

template <typename T, typename EndOrCount> span(T *, EndOrCount) -> span<T>;
template <typename Container>
span(Container &&)
    -> span<detail::data_of<Container>, detail::extent_of<Container>>;

namespace detail {
template <typename Byte, typename T, std::size_t Extent>
span<Byte, Extent == dynamic_extent ? Extent : Extent * sizeof(T)>
bytes_of(span<T, Extent> source) noexcept {
  return {reinterpret_cast<Byte *>(source.data()), source.size_bytes()};
}
} // namespace detail

template <typename T, std::size_t Extent>
auto as_bytes(span<T, Extent> source) noexcept {
  return detail::bytes_of<const std::byte>(source);
}

template <typename T, std::size_t Extent,
          detail::require<!std::is_const_v<T>> = 0>
auto as_writable_bytes(span<T, Extent> source) noexcept {
  return detail::bytes_of<std::byte>(source);
}

} // namespace sycl

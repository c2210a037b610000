#pragma once

#include <sycl/index_space.hpp>

#include <iterator>

namespace sycl::detail {

/// Visits a box of a multi-dimensional array in row-major order.
template <class T, int Dims> class accessor_iterator {
  using self = accessor_iterator;

public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T *;
  using reference = T &;

  accessor_iterator() = default;
  accessor_iterator(T *first, const range<Dims> &size,
                    const range<Dims> &array_size)
      : m_first(first), m_size(size), m_array_size(array_size) {}

  template <class U, require<std::is_same_v<const U, T>> = 0>
  accessor_iterator(const accessor_iterator<U, Dims> &other)
      : m_first(other.m_first), m_size(other.m_size),
        m_array_size(other.m_array_size), m_position(other.m_position) {}

  reference operator*() const {
    if (m_size == m_array_size)
      return m_first[m_position];
    return m_first[linearize(delinearize(m_position, m_size), m_array_size)];
  }
  pointer operator->() const { return __builtin_addressof(**this); }
  reference operator[](difference_type n) const { return *(*this + n); }

  self &operator+=(difference_type n) {
    m_position += n;
    return *this;
  }
  self &operator-=(difference_type n) { return *this += -n; }
  self &operator++() { return *this += 1; }
  self &operator--() { return *this -= 1; }
  self operator++(int) { return ++*this - 1; }
  self operator--(int) { return --*this + 1; }

  friend self operator+(self it, difference_type n) { return it += n; }
  friend self operator+(difference_type n, self it) { return it += n; }
  friend self operator-(self it, difference_type n) { return it -= n; }
  friend difference_type operator-(const self &a, const self &b) {
    return a.m_position - b.m_position;
  }

  friend bool operator==(const self &a, const self &b) { return a - b == 0; }
  friend bool operator!=(const self &a, const self &b) { return a - b != 0; }
  friend bool operator<(const self &a, const self &b) { return a - b < 0; }
  friend bool operator>(const self &a, const self &b) { return a - b > 0; }
  friend bool operator<=(const self &a, const self &b) { return a - b <= 0; }
  friend bool operator>=(const self &a, const self &b) { return a - b >= 0; }

private:
  template <class, int> friend class accessor_iterator;

  T *m_first = nullptr;
  range<Dims> m_size;
  range<Dims> m_array_size;
  difference_type m_position = 0;
};

} // namespace sycl::detail

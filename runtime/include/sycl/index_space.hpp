// range, id, nd_range and item: index spaces and the points in them.
#pragma once

#include <sycl/detail/index_array.hpp>

namespace sycl {

namespace detail {
struct builder;
} // namespace detail

template <int Dimensions = 1, bool WithOffset = true> class item;

template <int Dimensions = 1>
class range : public detail::index_array<range<Dimensions>, Dimensions> {
public:
  using detail::index_array<range, Dimensions>::index_array;

  constexpr std::size_t size() const noexcept {
    std::size_t product = 1;
    for (int d = 0; d < Dimensions; ++d)
      product *= this->get(d);
    return product;
  }
};

range(std::size_t) -> range<1>;
range(std::size_t, std::size_t) -> range<2>;
range(std::size_t, std::size_t, std::size_t) -> range<3>;

template <int Dimensions = 1>
class id : public detail::index_array<id<Dimensions>, Dimensions> {
public:
  using detail::index_array<id, Dimensions>::index_array;

  constexpr id() noexcept = default;
  constexpr id(const range<Dimensions> &extent) noexcept {
    for (int d = 0; d < Dimensions; ++d)
      (*this)[d] = extent[d];
  }
  template <bool WithOffset>
  constexpr id(const item<Dimensions, WithOffset> &point) noexcept
      : id(point.get_id()) {}

  constexpr operator detail::size_if_1d<Dimensions>() const noexcept {
    return {this->get(0)};
  }
};

id(std::size_t) -> id<1>;
id(std::size_t, std::size_t) -> id<2>;
id(std::size_t, std::size_t, std::size_t) -> id<3>;

namespace detail {

/// The position of `index` in `extent`, where the last dimension is fastest.
template <int Dimensions>
constexpr std::size_t linearize(const id<Dimensions> &index,
                                const range<Dimensions> &extent) noexcept {
  std::size_t linear = index[0];
  for (int d = 1; d < Dimensions; ++d)
    linear = linear * extent[d] + index[d];
  return linear;
}

template <int Dimensions>
constexpr id<Dimensions> delinearize(std::size_t linear,
                                     const range<Dimensions> &extent) noexcept {
  id<Dimensions> index;
  for (int d = Dimensions - 1; d > 0; --d) {
    index[d] = linear % extent[d];
    linear /= extent[d];
  }
  index[0] = linear;
  return index;
}

} // namespace detail

template <int Dimensions = 1> class nd_range {
public:
  static constexpr int dimensions = Dimensions;

  constexpr nd_range() noexcept = default;
  constexpr nd_range(range<Dimensions> global_size,
                     range<Dimensions> local_size,
                     id<Dimensions> offset = {}) noexcept
      : m_global(global_size), m_local(local_size), m_offset(offset) {}

  constexpr range<Dimensions> get_global_range() const noexcept {
    return m_global;
  }
  constexpr range<Dimensions> get_local_range() const noexcept {
    return m_local;
  }
  constexpr range<Dimensions> get_group_range() const noexcept {
    return m_global / m_local;
  }
  constexpr id<Dimensions> get_offset() const noexcept { return m_offset; }

  friend constexpr bool operator==(const nd_range &lhs,
                                   const nd_range &rhs) noexcept {
    return lhs.m_global == rhs.m_global && lhs.m_local == rhs.m_local &&
           lhs.m_offset == rhs.m_offset;
  }
  friend constexpr bool operator!=(const nd_range &lhs,
                                   const nd_range &rhs) noexcept {
    return !(lhs == rhs);
  }

private:
  range<Dimensions> m_global;
  range<Dimensions> m_local;
  id<Dimensions> m_offset;
};

template <int Dimensions, bool WithOffset> class item {
  using with_offset = std::conditional_t<WithOffset, detail::no_conversion<1>,
                                         item<Dimensions, true>>;

public:
  static constexpr int dimensions = Dimensions;

  item() = delete;

  constexpr id<Dimensions> get_id() const noexcept { return m_id; }
  constexpr std::size_t get_id(int dimension) const noexcept {
    return m_id[dimension];
  }
  constexpr std::size_t operator[](int dimension) const noexcept {
    return m_id[dimension];
  }
  constexpr range<Dimensions> get_range() const noexcept { return m_range; }
  constexpr std::size_t get_range(int dimension) const noexcept {
    return m_range[dimension];
  }
  template <bool Has = WithOffset, detail::require<Has> = 0>
  constexpr id<Dimensions> get_offset() const noexcept {
    return m_offset;
  }
  constexpr std::size_t get_linear_id() const noexcept {
    return detail::linearize(m_id - m_offset, m_range);
  }

  constexpr operator with_offset() const noexcept {
    return {m_id, m_range, m_offset};
  }
  constexpr operator detail::size_if_1d<Dimensions>() const noexcept {
    return {m_id[0]};
  }

  friend constexpr bool operator==(const item &lhs, const item &rhs) noexcept {
    return lhs.m_id == rhs.m_id && lhs.m_range == rhs.m_range &&
           lhs.m_offset == rhs.m_offset;
  }
  friend constexpr bool operator!=(const item &lhs, const item &rhs) noexcept {
    return !(lhs == rhs);
  }

private:
  friend detail::builder;
  friend item<Dimensions, !WithOffset>;

  constexpr item(id<Dimensions> index, range<Dimensions> extent,
                 id<Dimensions> offset) noexcept
      : m_id(index), m_range(extent), m_offset(offset) {}

  id<Dimensions> m_id;
  range<Dimensions> m_range;
  id<Dimensions> m_offset;
};

} // namespace sycl

// The work-item scope of hierarchical kernels.
#pragma once

#include <new>
#include <sycl/detail/builder.hpp>

namespace sycl {

template <int Dimensions> class h_item {
  using item_type = item<Dimensions, false>;

public:
  static constexpr int dimensions = Dimensions;

  h_item() = delete;

  item_type get_global() const noexcept { return m_global; }
  item_type get_local() const noexcept { return m_logical; }
  item_type get_logical_local() const noexcept { return m_logical; }
  item_type get_physical_local() const noexcept { return m_physical; }

#define LANEWISE_QUERIES(NAME, ITEM)                                           \
  range<Dimensions> get_##NAME##_range() const noexcept {                      \
    return ITEM.get_range();                                                   \
  }                                                                            \
  std::size_t get_##NAME##_range(int dimension) const noexcept {               \
    return ITEM.get_range(dimension);                                          \
  }                                                                            \
  id<Dimensions> get_##NAME##_id() const noexcept { return ITEM.get_id(); }    \
  std::size_t get_##NAME##_id(int dimension) const noexcept {                  \
    return ITEM.get_id(dimension);                                             \
  }
  LANEWISE_QUERIES(global, m_global)
  LANEWISE_QUERIES(local, m_logical)
  LANEWISE_QUERIES(logical_local, m_logical)
  LANEWISE_QUERIES(physical_local, m_physical)
#undef LANEWISE_QUERIES

  friend bool operator==(const h_item &lhs, const h_item &rhs) noexcept {
    return lhs.m_global == rhs.m_global && lhs.m_logical == rhs.m_logical &&
           lhs.m_physical == rhs.m_physical;
  }
  friend bool operator!=(const h_item &lhs, const h_item &rhs) noexcept {
    return !(lhs == rhs);
  }

private:
  friend detail::builder;

  h_item(item_type global, item_type logical, item_type physical) noexcept
      : m_global(global), m_logical(logical), m_physical(physical) {}

  item_type m_global;
  item_type m_logical;
  item_type m_physical;
};

namespace detail {
template <typename Function> void in_work_item_scope(const Function &function) {
  __lanewise_work_item_scope();
  function();
}
} // namespace detail

/// The object belongs to the work-group, so it holds only where each work-item
/// finds its value.
template <typename T, int Dimensions = 1> class private_memory {
public:
  private_memory(const group<Dimensions> &) {
    if constexpr (!std::is_trivially_default_constructible_v<T>)
      detail::in_work_item_scope([&] { ::new (address()) holder; });
  }
  private_memory(const private_memory &) = delete;
  private_memory &operator=(const private_memory &) = delete;
  ~private_memory() {
    if constexpr (!std::is_trivially_destructible_v<T>)
      detail::in_work_item_scope([&] { address()->~holder(); });
  }

  T &operator()(const h_item<Dimensions> &) { return address()->value; }

private:
  struct holder {
    T value;
  };

  holder *address() const {
    return reinterpret_cast<holder *>(
        static_cast<char *>(__lanewise_private_memory()) + m_offset);
  }

  std::size_t m_offset = __lanewise_reserve_private(sizeof(T), alignof(T));
};

} // namespace sycl

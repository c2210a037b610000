// The members that device, local and host accessors have in common.
#pragma once

#include <sycl/detail/accessor_iterator.hpp>
#include <sycl/detail/accessor_storage.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl {

template <class T, access::address_space Space> class atomic;

namespace detail {
struct access_tag {};
} // namespace detail

template <access_mode Mode, target Target>
struct mode_target_tag_t : detail::access_tag {};
template <access_mode Mode>
using mode_tag_t = mode_target_tag_t<Mode, target::device>;

inline constexpr mode_tag_t<access_mode::read> read_only{};
inline constexpr mode_tag_t<access_mode::read_write> read_write{};
inline constexpr mode_tag_t<access_mode::write> write_only{};
inline constexpr mode_target_tag_t<access_mode::read, target::constant_buffer>
    read_constant{};
inline constexpr mode_target_tag_t<access_mode::read, target::host_task>
    read_only_host_task{};
inline constexpr mode_target_tag_t<access_mode::read_write, target::host_task>
    read_write_host_task{};
inline constexpr mode_target_tag_t<access_mode::write, target::host_task>
    write_only_host_task{};

namespace detail {

template <class T>
inline constexpr access_mode default_mode =
    std::is_const_v<T> ? access_mode::read : access_mode::read_write;

/// The mode and target that a constructor's arguments ask for.
template <class T, class... Args> struct deduced_access {
  static constexpr access_mode mode = default_mode<T>;
  static constexpr sycl::target target = sycl::target::device;
};
template <class T, class First, class... Rest>
struct deduced_access<T, First, Rest...> : deduced_access<T, Rest...> {};
template <class T, access_mode Mode, target Target, class... Rest>
struct deduced_access<T, mode_target_tag_t<Mode, Target>, Rest...> {
  static constexpr access_mode mode = Mode;
  static constexpr sycl::target target = Target;
};

template <class T, access_mode Mode>
using accessed_type = std::conditional_t<Mode == access_mode::read, const T, T>;

/// Whether an accessor converts implicitly to a read-only one.
template <class From, access_mode FromMode, class To, access_mode ToMode>
inline constexpr bool converts_to_reader =
    ToMode == access_mode::read && std::is_same_v<const From, const To> &&
    (FromMode == access_mode::read || FromMode == access_mode::read_write);

/// What subscripting gives: a reference, or in the atomic mode an atomic.
template <class T, access_mode Mode, access::address_space Space>
struct element_of {
  using type = accessed_type<T, Mode> &;
  static type at(accessed_type<T, Mode> *address) { return *address; }
};
template <class T, access::address_space Space>
struct element_of<T, access_mode::atomic, Space> {
  using type = atomic<T, Space>;
  static type at(T *address) {
    return type(multi_ptr<T, Space, access::decorated::legacy>(address));
  }
};

/// The result of giving a multi-dimensional accessor its first indices.
template <class T, class Element, int Remaining> struct partial_subscript {
  decltype(auto) operator[](std::size_t index) const {
    if constexpr (Remaining == 1)
      return Element::at(first + index);
    else
      return partial_subscript<T, Element, 1>{first + index * row_size, 0};
  }

  T *first;
  std::size_t row_size;
};

/// Lets the runtime's headers reach an accessor's state.
struct accessor_internals {
  template <class Accessor> static const auto &storage(const Accessor &acc) {
    return acc.m_storage;
  }
  template <class Accessor> static window window_of(const Accessor &acc) {
    return {sizeof(typename Accessor::value_type), acc.m_array_size, acc.m_size,
            acc.m_offset};
  }
};

struct accessor_hash {
  template <class Accessor>
  std::size_t operator()(const Accessor &acc) const noexcept {
    return accessor_internals::storage(acc).key();
  }
};

template <class T, int Dims, access_mode Mode, class Storage>
class accessor_base {
  static_assert(Dims >= 0 && Dims <= 3, "an accessor has 0 to 3 dimensions");
  static_assert(!std::is_const_v<T> || Mode == access_mode::read,
                "an accessor to const data must be read-only");

  using element =
      element_of<T, Mode,
                 std::is_same_v<Storage, local_storage> ? addrspace_local
                                                        : addrspace_global>;
  template <class U>
  using iterator_to =
      std::conditional_t<(Dims > 1), accessor_iterator<U, Dims>, U *>;

protected:
  /// A zero-dimensional accessor covers one element of one dimension.
  static constexpr int rank = Dims ? Dims : 1;
  using source_type = typed_buffer<accessed_type<T, Mode>, rank>;

public:
  using value_type = accessed_type<T, Mode>;
  using reference = value_type &;
  using const_reference = const T &;
  using iterator = iterator_to<value_type>;
  using const_iterator = iterator_to<const T>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
  using difference_type = std::ptrdiff_t;
  using size_type = std::size_t;

  size_type size() const noexcept { return m_size.size(); }
  size_type byte_size() const noexcept { return size() * sizeof(T); }
  size_type max_size() const noexcept { return PTRDIFF_MAX / sizeof(T); }
  bool empty() const noexcept { return size() == 0; }
  size_type get_size() const noexcept { return byte_size(); }
  size_type get_count() const noexcept { return size(); }
  range<rank> get_range() const { return m_size; }
  id<rank> get_offset() const { return m_offset; }

  operator std::conditional_t<Dims == 0, typename element::type,
                              no_conversion<>>() const {
    return element::at(first());
  }

  typename element::type operator[](id<rank> index) const {
    static_assert(Dims > 0, "a zero-dimensional accessor takes no index");
    return element::at(first() + linearize(index, m_array_size));
  }
  // An item converts to both an id and a size_t.
  template <bool WithOffset>
  typename element::type operator[](const item<rank, WithOffset> &point) const {
    return (*this)[point.get_id()];
  }
  decltype(auto) operator[](std::size_t index) const {
    static_assert(Dims > 0, "a zero-dimensional accessor takes no index");
    if constexpr (Dims == 1) {
      return element::at(first() + index);
    } else {
      id<rank> row;
      row[0] = index;
      return partial_subscript<value_type, element, Dims - 1>{
          first() + linearize(row, m_array_size), m_array_size[Dims - 1]};
    }
  }

  iterator begin() const noexcept {
    if constexpr (Dims > 1)
      return {first(), m_size, m_array_size};
    else
      return first();
  }
  iterator end() const noexcept { return begin() + size(); }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const noexcept { return rbegin(); }
  const_reverse_iterator crend() const noexcept { return rend(); }

  void swap(accessor_base &other) {
    accessor_base previous = other;
    other = *this;
    *this = previous;
  }

  template <class Property> bool has_property() const noexcept {
    return std::is_same_v<Property, property::no_init> && m_storage.no_init;
  }
  template <class Property> Property get_property() const {
    return (m_storage.no_init ? property_list(no_init) : property_list())
        .template get_property<Property>();
  }

  friend bool operator==(const accessor_base &a, const accessor_base &b) {
    return a.m_storage.key() == b.m_storage.key();
  }
  friend bool operator!=(const accessor_base &a, const accessor_base &b) {
    return !(a == b);
  }

protected:
  accessor_base() = default;
  accessor_base(const range<rank> &array_size, const range<rank> &size,
                const id<rank> &offset)
      : m_array_size(array_size), m_size(size), m_offset(offset) {}
  template <class U, access_mode OtherMode>
  explicit accessor_base(const accessor_base<U, Dims, OtherMode, Storage> &from)
      : m_storage(from.m_storage), m_array_size(from.m_array_size),
        m_size(from.m_size), m_offset(from.m_offset) {}

  static range<rank> whole(const source_type &source) {
    if constexpr (Dims == 0)
      return source.size() ? 1 : 0;
    else
      return source.get_range();
  }

  value_type *first() const noexcept {
    return static_cast<value_type *>(m_storage.data());
  }
  /// The start of the buffer, whatever the accessor's offset.
  value_type *origin() const noexcept {
    return first() - linearize(m_offset, m_array_size);
  }

  Storage m_storage;

private:
  friend accessor_internals;
  template <class, int, access_mode, class> friend class accessor_base;

  range<rank> m_array_size;
  range<rank> m_size;
  id<rank> m_offset;
};

} // namespace detail
} // namespace sycl

/// Assignment to a zero-dimensional accessor's element. It cannot be inherited,
/// because it returns the derived class.
#define LANEWISE_ELEMENT_ASSIGNMENT(Accessor, IsWritable)                      \
  template <bool Enabled = Dimensions == 0 && (IsWritable),                    \
            detail::require<Enabled> = 0>                                      \
  const Accessor &operator=(const DataT &other) const {                        \
    *this->first() = other;                                                    \
    return *this;                                                              \
  }                                                                            \
  template <bool Enabled = Dimensions == 0 && (IsWritable),                    \
            detail::require<Enabled> = 0>                                      \
  const Accessor &operator=(DataT &&other) const {                             \
    *this->first() = std::move(other);                                         \
    return *this;                                                              \
  }

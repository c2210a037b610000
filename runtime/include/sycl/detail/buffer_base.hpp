// The parts of a buffer that do not depend on its allocator or element type.
#pragma once

#include <sycl/index_space.hpp>
#include <sycl/property_list.hpp>

#include <memory>

namespace sycl::detail {

/// An index space padded in front to three dimensions.
struct extents {
  template <class Index> extents(const Index &index, std::size_t padding) {
    constexpr int missing = 3 - Index::dimensions;
    for (int d = 0; d < 3; ++d)
      values[d] = d < missing ? padding : index[d - missing];
  }
  template <int Dims> extents(const range<Dims> &size) : extents(size, 1) {}
  template <int Dims> extents(const id<Dims> &index) : extents(index, 0) {}

  std::size_t operator[](int dimension) const { return values[dimension]; }

  std::size_t values[3];
};

/// A box of elements in a row-major array.
struct window {
  std::size_t element_size;
  extents array_size;
  extents size;
  extents offset;
};

/// Given a size in bytes, returns storage that frees itself.
using storage_allocator = std::function<std::shared_ptr<void>(std::size_t)>;
/// Given a buffer's last contents and their size in bytes, stores them.
using final_writer = std::function<void(const void *, std::size_t)>;

struct buffer_source {
  /// The initial contents, if any, which outlive the buffer.
  const void *host_data = nullptr;
  bool is_writable = false;
  std::shared_ptr<const void> owner = nullptr;
};

class LANEWISE_API buffer_base : public handle<lanewise::Buffer>,
                                 public with_properties<buffer_base> {
public:
  std::size_t byte_size() const noexcept;
  std::size_t get_size() const { return byte_size(); }
  bool is_sub_buffer() const;
  void set_write_back(bool flag = true);

protected:
  /// Without an `allocate`, the library allocates.
  buffer_base(const extents &size, std::size_t element_size,
              std::size_t alignment, buffer_source source,
              storage_allocator allocate, const property_list &properties);
  buffer_base(const buffer_base &parent, const window &part);

  /// For the constructor, to fill a buffer that has no host data.
  void *initial_contents();
  void set_final_writer(final_writer write);

private:
  friend with_properties;
  const property_list &properties() const noexcept;
};

/// What accessors are made from. A buffer of T can be read as one of const T.
template <class T, int Dims>
class typed_buffer : public typed_buffer<const T, Dims> {
protected:
  using typed_buffer<const T, Dims>::typed_buffer;
};

template <class T, int Dims>
class typed_buffer<const T, Dims> : public buffer_base {
public:
  range<Dims> get_range() const { return m_range; }
  std::size_t size() const noexcept { return m_range.size(); }
  std::size_t get_count() const { return size(); }

protected:
  typed_buffer(const range<Dims> &size, buffer_source source,
               storage_allocator allocate, const property_list &properties)
      : buffer_base(size, sizeof(T), alignof(T), std::move(source),
                    std::move(allocate), properties),
        m_range(size) {}
  typed_buffer(const typed_buffer &parent, const id<Dims> &offset,
               const range<Dims> &size)
      : buffer_base(parent, {sizeof(T), parent.m_range, size, offset}),
        m_range(size) {}
  typed_buffer(const buffer_base &same_bytes, const range<Dims> &size)
      : buffer_base(same_bytes), m_range(size) {}

private:
  range<Dims> m_range;
};

} // namespace sycl::detail

// stream. A kernel only logs its operands; the host formats them afterwards.
#pragma once

#include <sycl/atomic_ref.hpp>
#include <sycl/detail/elementwise.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/property_list.hpp>

#define LANEWISE_STREAM_MANIPULATORS(X)                                        \
  X(flush)                                                                     \
  X(dec)                                                                       \
  X(hex)                                                                       \
  X(oct)                                                                       \
  X(noshowbase)                                                                \
  X(showbase)                                                                  \
  X(noshowpos)                                                                 \
  X(showpos)                                                                   \
  X(endl)                                                                      \
  X(fixed)                                                                     \
  X(scientific)                                                                \
  X(hexfloat)                                                                  \
  X(defaultfloat)

namespace sycl {

#define LANEWISE_ENUMERATOR(NAME) NAME,
enum class stream_manipulator {
  LANEWISE_STREAM_MANIPULATORS(LANEWISE_ENUMERATOR)
};
#undef LANEWISE_ENUMERATOR

#define LANEWISE_CONSTANT(NAME)                                                \
  inline constexpr stream_manipulator NAME = stream_manipulator::NAME;
LANEWISE_STREAM_MANIPULATORS(LANEWISE_CONSTANT)
#undef LANEWISE_CONSTANT
#undef LANEWISE_STREAM_MANIPULATORS

namespace detail {

struct stream_operand {
  enum kind_type : std::uint8_t {
    /// Up to 8 characters of a string that goes on, and of its end.
    text,
    last_text,
    signed_integer,
    unsigned_integer,
    binary32,
    binary64,
    pointer,
    manipulator,
    precision,
    width
  };

  std::uint64_t bits;
  kind_type kind;
  /// The size of an integer's type.
  std::uint8_t bytes = 0;
};

struct stream_entry {
  std::uint64_t work_item;
  stream_operand operand;
};

struct stream_log {
  /// Counts the entries that did not fit, too.
  std::size_t *count;
  stream_entry *entries;
  std::size_t capacity;
};

} // namespace detail

inline detail::stream_operand setprecision(int precision) {
  return {static_cast<std::uint64_t>(precision),
          detail::stream_operand::precision};
}

inline detail::stream_operand setw(int width) {
  return {static_cast<std::uint64_t>(width), detail::stream_operand::width};
}

class LANEWISE_API stream : public detail::with_properties<stream> {
  using operand = detail::stream_operand;

public:
  stream(std::size_t totalBufferSize, std::size_t workItemBufferSize,
         handler &cgh, const property_list &propList = {});

  std::size_t size() const noexcept { return m_size; }
  std::size_t get_size() const { return m_size; }
  std::size_t get_work_item_buffer_size() const { return m_work_item_size; }
  std::size_t get_max_statement_size() const { return m_work_item_size; }

  friend bool operator==(const stream &lhs, const stream &rhs) {
    return lhs.m_identity == rhs.m_identity;
  }
  friend bool operator!=(const stream &lhs, const stream &rhs) {
    return !(lhs == rhs);
  }

  template <typename T>
  friend const stream &operator<<(const stream &out, const T &value) {
    out.put(value);
    return out;
  }

private:
  friend detail::with_properties<stream>;
  friend std::hash<stream>;

  /// No property applies to a stream.
  static property_list properties() { return {}; }

  void put(operand value) const {
    const std::size_t index =
        atomic_ref<std::size_t, memory_order::relaxed, memory_scope::device>(
            *m_log.count)++;
    if (index < m_log.capacity)
      m_log.entries[index] = {
          detail::builder::nd_item<3>().get_global_linear_id(), value};
  }

  void put(stream_manipulator value) const {
    put({static_cast<std::uint64_t>(value), operand::manipulator});
  }
  void put(char character) const {
    put({static_cast<unsigned char>(character), operand::last_text});
  }
  void put(const char *text) const {
    do {
      std::uint64_t characters = 0;
      for (int shift = 0; shift < 64 && *text; shift += 8)
        characters |= std::uint64_t{static_cast<unsigned char>(*text++)}
                      << shift;
      put({characters, *text ? operand::text : operand::last_text});
    } while (*text);
  }
  void put(bool value) const { put(value ? "true" : "false"); }
  template <typename T, detail::require<detail::is_index_v<T>> = 0>
  void put(T value) const {
    put({static_cast<std::uint64_t>(value),
         std::is_unsigned_v<T> ? operand::unsigned_integer
                               : operand::signed_integer,
         sizeof(T)});
  }
  void put(float value) const {
    put({bit_cast<std::uint32_t>(value), operand::binary32});
  }
  void put(double value) const {
    put({bit_cast<std::uint64_t>(value), operand::binary64});
  }
  void put(const void *pointer) const {
    put({reinterpret_cast<std::uintptr_t>(pointer), operand::pointer});
  }
  template <typename T, addrspace Space, access::decorated Decorated>
  void put(multi_ptr<T, Space, Decorated> pointer) const {
    put(static_cast<const void *>(pointer.get()));
  }

  template <typename Array> void put_list(const Array &array, int count) const {
    for (int i = 0; i < count; ++i)
      put_all(i == 0 ? "{" : ", ", array[i]);
    put('}');
  }
  template <typename... T> void put_all(const T &...values) const {
    (put(values), ...);
  }

  template <typename T, detail::require<detail::size_v<T> != 0> = 0>
  void put(const T &array) const {
    put_list(array, detail::size_v<T>);
  }
  template <int D> void put(const id<D> &x) const { put_list(x, D); }
  template <int D> void put(const range<D> &x) const { put_list(x, D); }
  template <int D, bool WithOffset>
  void put(const item<D, WithOffset> &x) const {
    put_all("item(range: ", x.get_range(), ", id: ", x.get_id(), ')');
  }
  template <int D> void put(const nd_range<D> &x) const {
    put_all("nd_range(global_range: ", x.get_global_range(),
            ", local_range: ", x.get_local_range(),
            ", offset: ", x.get_offset(), ')');
  }
  template <int D> void put(const nd_item<D> &x) const {
    put_all("nd_item(global_id: ", x.get_global_id(),
            ", local_id: ", x.get_local_id(), ')');
  }
  template <int D> void put(const group<D> &x) const {
    put_all("group(id: ", x.get_group_id(),
            ", local_range: ", x.get_local_range(),
            ", group_range: ", x.get_group_range(), ')');
  }
  template <int D> void put(const h_item<D> &x) const {
    put_all("h_item(global: ", x.get_global(),
            ", logical_local: ", x.get_logical_local(),
            ", physical_local: ", x.get_physical_local(), ')');
  }

  detail::stream_log m_log;
  std::size_t m_size;
  std::size_t m_work_item_size;
  /// Not the log's address, which a later stream may be given again.
  std::size_t m_identity;
};

} // namespace sycl

template <> struct std::hash<sycl::stream> {
  std::size_t operator()(const sycl::stream &stream) const noexcept {
    return stream.m_identity;
  }
};

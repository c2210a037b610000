// Where each kind of accessor finds its elements.
//
// A kernel's closure is copied as bytes, so device and local storage own
// nothing. On the host they report each copy of themselves: that is how the
// runtime finds the accessors in a closure, however deeply they are nested.
#pragma once

#include <lanewise/builtins.h>
#include <sycl/detail/buffer_base.hpp>

namespace sycl::detail {

struct buffer_access {
  /// The first element in the accessor's range.
  void *address = nullptr;
  lanewise::Memory *memory = nullptr;
  /// The bytes of `memory` that the buffer or sub-buffer covers.
  std::size_t begin = 0, end = 0;
  /// Where in `memory` the first element lies.
  std::size_t first = 0;
  std::uint64_t identity = 0;
  bool writes = false;
  bool no_init = false;
  /// It has no_init, and covers its whole buffer.
  bool discards = false;
  bool is_placeholder = false;
  bool targets_host_task = false;
};

/// Without a handler, makes a placeholder.
LANEWISE_API void open_access(buffer_access &access, const buffer_base &source,
                              const window &part, bool writes, handler *cgh,
                              const property_list &properties);
/// If a closure is being copied, points `copy` at that command's memory.
LANEWISE_API void report_copy(buffer_access &copy) noexcept;

struct device_storage : buffer_access {
  device_storage() = default;
  device_storage(const device_storage &other) noexcept : buffer_access(other) {
    if (!__lanewise_is_device())
      report_copy(*this);
  }
  device_storage &operator=(const device_storage &) = default;

  void *data() const noexcept { return address; }
  std::uint64_t key() const noexcept { return identity; }
};

struct local_block {
  /// From the start of the work-group's local memory.
  std::size_t offset = 0;
  std::uint64_t identity = 0;
  bool no_init = false;
  std::uint8_t dimensions = 0;
};

LANEWISE_API void reserve_local(local_block &block, handler &cgh,
                                const extents &size, std::size_t element_size,
                                std::size_t alignment);
/// If a closure is being copied, gives `copy` its offset.
LANEWISE_API void report_copy(local_block &copy) noexcept;

struct local_storage : local_block {
  local_storage() = default;
  local_storage(const local_storage &other) noexcept : local_block(other) {
    if (!__lanewise_is_device())
      report_copy(*this);
  }
  local_storage &operator=(const local_storage &) = default;

  void *data() const noexcept {
    if (__lanewise_is_device())
      return static_cast<char *>(__lanewise_local_memory()) + offset;
    return nullptr;
  }
  std::uint64_t key() const noexcept { return identity; }
};

struct host_storage {
  void *data() const noexcept { return address; }
  std::uint64_t key() const noexcept { return handle_hash()(hold); }

  void *address = nullptr;
  /// Keeps later commands on the buffer waiting.
  untyped_handle hold;
  bool no_init = false;
};

/// Returns once the earlier commands that it conflicts with are complete.
LANEWISE_API void open_access(host_storage &access, const buffer_base &source,
                              const window &part, bool writes,
                              const property_list &properties);

} // namespace sycl::detail

// How SYCL objects with reference semantics hold their state in the library.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

/// Defined in liblanewise.
#define LANEWISE_API __attribute__((visibility("default")))

namespace lanewise {
class Buffer;
class Bundle;
class Command;
class CommandGroup;
class Context;
class Device;
class KernelObject;
class Memory;
class Platform;
class Queue;
} // namespace lanewise

namespace sycl::detail {

/// An object starts with no references; each handle to it is one.
class ref_counted {
public:
  ref_counted() = default;
  ref_counted(const ref_counted &) = delete;
  ref_counted &operator=(const ref_counted &) = delete;

  void retain() noexcept { m_count.fetch_add(1, std::memory_order_relaxed); }
  LANEWISE_API void release() noexcept;
  std::size_t use_count() const noexcept {
    return m_count.load(std::memory_order_relaxed);
  }

protected:
  virtual ~ref_counted() = default;
  virtual void destroy() noexcept { delete this; }

private:
  std::atomic<std::size_t> m_count{0};
};

/// The part of a handle that does not depend on its type.
class untyped_handle {
public:
  untyped_handle() = default;
  explicit untyped_handle(ref_counted *object) noexcept : m_object(object) {
    if (m_object)
      m_object->retain();
  }
  untyped_handle(const untyped_handle &other) noexcept
      : untyped_handle(other.m_object) {}
  untyped_handle(untyped_handle &&other) noexcept : m_object(other.m_object) {
    other.m_object = nullptr;
  }
  untyped_handle &operator=(untyped_handle other) noexcept {
    ref_counted *previous = m_object;
    m_object = other.m_object;
    other.m_object = previous;
    return *this;
  }
  ~untyped_handle() {
    if (m_object)
      m_object->release();
  }

  friend ref_counted *object_of(const untyped_handle &handle) noexcept {
    return handle.m_object;
  }

private:
  ref_counted *m_object = nullptr;
};

/// A counted pointer to a T, which derives from ref_counted and may be
/// incomplete. It has no named members, so SYCL classes can derive from it.
template <class T> class handle : public untyped_handle {
public:
  handle() = default;
  explicit handle(T *object) noexcept : untyped_handle(object) {}

  friend bool operator==(const handle &a, const handle &b) noexcept {
    return object_of(a) == object_of(b);
  }
  friend bool operator!=(const handle &a, const handle &b) noexcept {
    return !(a == b);
  }
};

/// Null for an empty handle.
template <class T> T *impl_of(const handle<T> &handle) noexcept {
  return static_cast<T *>(object_of(handle));
}

/// A handle to an object that is never destroyed.
template <class T> class permanent_handle {
public:
  explicit permanent_handle(T &object) noexcept : m_object(&object) {}

  friend T *impl_of(const permanent_handle &handle) noexcept {
    return handle.m_object;
  }
  friend const void *object_of(const permanent_handle &handle) noexcept {
    return handle.m_object;
  }
  friend bool operator==(const permanent_handle &a,
                         const permanent_handle &b) noexcept {
    return a.m_object == b.m_object;
  }
  friend bool operator!=(const permanent_handle &a,
                         const permanent_handle &b) noexcept {
    return !(a == b);
  }

private:
  T *m_object;
};

/// The base of std::hash for classes that derive from either handle.
struct handle_hash {
  template <class Handle>
  std::size_t operator()(const Handle &handle) const noexcept {
    return reinterpret_cast<std::uintptr_t>(object_of(handle));
  }
};

} // namespace sycl::detail

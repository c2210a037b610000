#pragma once

#include <sycl/access.hpp>
#include <sycl/backend.hpp>
#include <sycl/detail/classes.hpp>

namespace sycl {
namespace detail {

// These throw errc::backend_mismatch if the object has another back end.
LANEWISE_API std::uintptr_t native_handle(backend wanted, const device &object);
LANEWISE_API std::uintptr_t native_handle(backend wanted,
                                          const context &object);
LANEWISE_API std::uintptr_t native_handle(backend wanted, const queue &object);

struct buffer_access;
struct accessor_internals;

/// A native handle is a number or a pointer.
template <class Native> Native native_from(std::uintptr_t bits) {
  if constexpr (std::is_pointer_v<Native>)
    return reinterpret_cast<Native>(bits);
  else
    return static_cast<Native>(bits);
}

} // namespace detail

template <backend Backend, class T>
backend_return_t<Backend, T> get_native(const T &object) {
  return detail::native_from<backend_return_t<Backend, T>>(
      detail::native_handle(Backend, object));
}

class LANEWISE_API interop_handle {
public:
  interop_handle() = delete;

  backend get_backend() const noexcept;

  template <backend Backend> auto get_native_queue() const {
    return detail::native_from<backend_return_t<Backend, queue>>(
        native_queue(Backend));
  }
  template <backend Backend> auto get_native_device() const {
    return get_native<Backend>(device_of());
  }
  template <backend Backend> auto get_native_context() const {
    return get_native<Backend>(context_of());
  }

  /// The start of the accessor's buffer or sub-buffer on the device.
  template <backend Backend, class Accessor,
            class Internals = detail::accessor_internals>
  auto get_native_mem(const Accessor &acc) const {
    return detail::native_from<typename backend_traits<Backend>::memory_type>(
        memory_of(Backend, Internals::storage(acc)));
  }

private:
  friend class lanewise::Command;
  explicit interop_handle(lanewise::Command &task) : m_task(&task) {}

  std::uintptr_t native_queue(backend wanted) const;
  const device &device_of() const;
  const context &context_of() const;
  std::uintptr_t memory_of(backend wanted,
                           const detail::buffer_access &access) const;

  lanewise::Command *m_task;
};

namespace detail {

/// Unlike std::function, it can hold a callable that is only movable.
class host_function {
public:
  virtual ~host_function() = default;
  virtual void run(interop_handle handle) = 0;
};

template <class Callable> class host_function_of final : public host_function {
public:
  template <class From>
  explicit host_function_of(From &&callable)
      : m_callable(static_cast<From &&>(callable)) {}

  void run([[maybe_unused]] interop_handle handle) override {
    if constexpr (std::is_invocable_v<Callable &>)
      m_callable();
    else
      m_callable(handle);
  }

private:
  Callable m_callable;
};

} // namespace detail
} // namespace sycl

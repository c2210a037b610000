#pragma once

#include <sycl/backend.hpp>

namespace sycl {

class interop_handle {
public:
  interop_handle() = delete;

  backend get_backend() const noexcept { return m_backend; }

private:
  friend class lanewise::Command;
  explicit interop_handle(backend owner) : m_backend(owner) {}

  backend m_backend;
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

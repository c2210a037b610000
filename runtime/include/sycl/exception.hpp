#pragma once

#include <sycl/detail/classes.hpp>
#include <sycl/detail/handle.hpp>

#include <exception>
#include <functional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

namespace sycl {

enum class errc {
  success = 0,
  runtime,
  kernel,
  accessor,
  nd_range,
  event,
  kernel_argument,
  build,
  invalid,
  memory_allocation,
  platform,
  profiling,
  feature_not_supported,
  kernel_not_supported,
  backend_mismatch
};

LANEWISE_API const std::error_category &sycl_category() noexcept;
LANEWISE_API std::error_code make_error_code(errc e) noexcept;

} // namespace sycl

template <> struct std::is_error_code_enum<sycl::errc> : std::true_type {};

namespace sycl {

class LANEWISE_API exception : public virtual std::exception {
public:
  exception(std::error_code ec, const std::string &what_arg);
  exception(std::error_code ec, const char *what_arg);
  exception(std::error_code ec);
  exception(int ev, const std::error_category &ecat,
            const std::string &what_arg);
  exception(int ev, const std::error_category &ecat, const char *what_arg);
  exception(int ev, const std::error_category &ecat);

  exception(context ctx, std::error_code ec, const std::string &what_arg);
  exception(context ctx, std::error_code ec, const char *what_arg);
  exception(context ctx, std::error_code ec);
  exception(context ctx, int ev, const std::error_category &ecat,
            const std::string &what_arg);
  exception(context ctx, int ev, const std::error_category &ecat,
            const char *what_arg);
  exception(context ctx, int ev, const std::error_category &ecat);

  const std::error_code &code() const noexcept { return m_code; }
  const std::error_category &category() const noexcept {
    return m_code.category();
  }
  const char *what() const noexcept override;
  bool has_context() const noexcept { return object_of(m_context); }
  context get_context() const;

private:
  std::error_code m_code;
  // Unlike a string, it is copied without throwing.
  std::runtime_error m_message;
  detail::handle<lanewise::Context> m_context;
};

class exception_list {
public:
  using value_type = std::exception_ptr;
  using reference = value_type &;
  using const_reference = const value_type &;
  using size_type = std::size_t;
  using iterator = std::vector<value_type>::const_iterator;
  using const_iterator = iterator;

  size_type size() const { return m_errors.size(); }
  iterator begin() const { return m_errors.begin(); }
  iterator end() const { return m_errors.end(); }

private:
  friend class lanewise::Queue;
  std::vector<value_type> m_errors;
};

using async_handler = std::function<void(exception_list)>;

namespace detail {
/// Keeps the code that builds an exception out of every template.
[[noreturn]] LANEWISE_API void throw_error(errc code, const char *message);
} // namespace detail

} // namespace sycl

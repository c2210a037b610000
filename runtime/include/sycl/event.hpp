#pragma once

#include <sycl/backend.hpp>
#include <sycl/info/descriptors.hpp>

namespace sycl {

class LANEWISE_API event : public detail::handle<lanewise::Command>,
                           public detail::with_info<event> {
public:
  event();
  explicit event(handle impl) : handle(static_cast<handle &&>(impl)) {}

  backend get_backend() const noexcept;
  std::vector<event> get_wait_list() const;

  void wait() const;
  void wait_and_throw() const;
  static void wait(const std::vector<event> &eventList);
  static void wait_and_throw(const std::vector<event> &eventList);

  template <class Param>
  typename Param::return_type get_profiling_info() const {
    return Param::query(*this);
  }
};

} // namespace sycl

template <> struct std::hash<sycl::event> : sycl::detail::handle_hash {};

#pragma once

#include <lanewise/builtins.h>
#include <sycl/specialization_id.hpp>

namespace sycl {

class kernel_handler;

namespace detail {
constexpr kernel_handler make_kernel_handler() noexcept;
} // namespace detail

/// Has no state: the values are folded in when the kernel is built.
class kernel_handler {
public:
  template <auto &SpecName>
  detail::specialization_type<SpecName> get_specialization_constant() const {
    return *static_cast<const detail::specialization_type<SpecName> *>(
        __lanewise_specialization_constant(&SpecName));
  }

private:
  friend constexpr kernel_handler detail::make_kernel_handler() noexcept;
  explicit kernel_handler() = default;
};

constexpr kernel_handler detail::make_kernel_handler() noexcept {
  return kernel_handler();
}

} // namespace sycl

#pragma once

#include <sycl/detail/type_traits.hpp>

namespace sycl {

template <typename To, typename From,
          detail::require<sizeof(To) == sizeof(From) &&
                          std::is_trivially_copyable_v<To> &&
                          std::is_trivially_copyable_v<From>> = 0>
constexpr To bit_cast(const From &from) noexcept {
  return __builtin_bit_cast(To, from);
}

} // namespace sycl

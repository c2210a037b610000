#pragma once

#include <type_traits>
#include <utility>

namespace sycl {

namespace detail {
template <auto &SpecName>
using specialization_type =
    typename std::remove_reference_t<decltype(SpecName)>::value_type;
} // namespace detail

/// Its address is the constant's identity, and its bytes are the default value.
template <class T> class specialization_id {
public:
  using value_type = T;

  template <class... Args>
  explicit constexpr specialization_id(Args &&...args)
      : m_default(make(std::forward<Args>(args)...)) {}

  specialization_id(const specialization_id &) = delete;
  specialization_id(specialization_id &&) = delete;
  specialization_id &operator=(const specialization_id &) = delete;
  specialization_id &operator=(specialization_id &&) = delete;

private:
  friend constexpr const T &
  default_value(const specialization_id &id) noexcept {
    return id.m_default;
  }

  template <class... Args> static constexpr T make(Args &&...args) {
    if constexpr (std::is_constructible_v<T, Args...>)
      return T(std::forward<Args>(args)...);
    else
      return T{std::forward<Args>(args)...};
  }

  T m_default;
};

} // namespace sycl

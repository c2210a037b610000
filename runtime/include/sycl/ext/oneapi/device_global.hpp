// sycl_ext_oneapi_device_global: the one kind of mutable global that kernels
// may use. On the CPU, the variable is its own storage.
#pragma once

#include <sycl/ext/oneapi/properties.hpp>
#include <sycl/multi_ptr.hpp>

#include <cstddef>
#include <utility>

#define SYCL_EXT_ONEAPI_DEVICE_GLOBAL 1

namespace sycl {
namespace ext::oneapi::experimental {

struct device_image_scope_key : sycl::detail::compile_time_property_key {
  using value_t = property_value<device_image_scope_key>;
};
inline constexpr device_image_scope_key::value_t device_image_scope{};

struct device_constant_key : sycl::detail::compile_time_property_key {
  using value_t = property_value<device_constant_key>;
};
inline constexpr device_constant_key::value_t device_constant{};

enum class host_access_enum { read, write, read_write, none };

struct host_access_key : sycl::detail::compile_time_property_key {
  template <host_access_enum Access>
  using value_t =
      property_value<host_access_key,
                     std::integral_constant<host_access_enum, Access>>;
};
template <host_access_enum Access>
inline constexpr host_access_key::value_t<Access> host_access{};
inline constexpr auto host_access_read = host_access<host_access_enum::read>;
inline constexpr auto host_access_write = host_access<host_access_enum::write>;
inline constexpr auto host_access_read_write =
    host_access<host_access_enum::read_write>;
inline constexpr auto host_access_none = host_access<host_access_enum::none>;

/// The tag becomes part of each such variable's symbol, which is how the
/// compiler knows one, even if another file defines it.
template <typename T, typename Properties = empty_properties_t>
class [[gnu::abi_tag("device_global")]] device_global {
  static_assert(std::is_trivially_destructible_v<T>,
                "a device_global's type must be trivially destructible");

  template <typename U, access::decorated Decorated>
  using pointer = multi_ptr<U, access::address_space::global_space, Decorated>;

public:
  using element_type = std::remove_extent_t<T>;

#ifdef __cpp_consteval
  template <typename... Args>
  consteval explicit device_global(Args &&...args)
      : m_value{std::forward<Args>(args)...} {}
#else
  static_assert(std::is_trivially_default_constructible_v<T>,
                "before C++20, a device_global's type must be trivially "
                "default constructible");
  device_global() = default;
#endif
  device_global(const device_global &) = delete;
  device_global &operator=(const device_global &) = delete;

  T &get() noexcept { return m_value; }
  const T &get() const noexcept { return m_value; }
  operator T &() noexcept { return m_value; }
  operator const T &() const noexcept { return m_value; }

  device_global &operator=(const T &value) noexcept {
    m_value = value;
    return *this;
  }

  template <access::decorated Decorated>
  pointer<T, Decorated> get_multi_ptr() noexcept {
    return pointer<T, Decorated>(&m_value);
  }
  template <access::decorated Decorated>
  pointer<const T, Decorated> get_multi_ptr() const noexcept {
    return pointer<const T, Decorated>(&m_value);
  }

  template <typename U = T>
  auto operator[](std::ptrdiff_t index) noexcept
      -> decltype(std::declval<U &>()[index]) {
    return m_value[index];
  }
  template <typename U = T>
  auto operator[](std::ptrdiff_t index) const noexcept
      -> decltype(std::declval<const U &>()[index]) {
    return m_value[index];
  }

  T &operator->() noexcept { return m_value; }
  const T &operator->() const noexcept { return m_value; }

  template <typename Key> static constexpr bool has_property() {
    return Properties::template has_property<Key>();
  }
  template <typename Key> static constexpr auto get_property() {
    return Properties::template get_property<Key>();
  }

private:
  T m_value{};
};

template <typename Key, typename T, typename Properties>
struct is_property_key_of<Key, device_global<T, Properties>>
    : std::bool_constant<sycl::detail::is_one_of_types<
          Key, device_image_scope_key, device_constant_key, host_access_key>> {
};

} // namespace ext::oneapi::experimental

namespace detail {

template <typename T, typename Properties>
void *storage_of(ext::oneapi::experimental::device_global<T, Properties> &v) {
  // A const element type binds only kernels; that is how constant memory is
  // written.
  return const_cast<std::remove_const_t<T> *>(&v.get());
}

template <typename T, typename Properties>
const void *
storage_of(const ext::oneapi::experimental::device_global<T, Properties> &v) {
  return &v.get();
}

} // namespace detail
} // namespace sycl

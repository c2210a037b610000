#pragma once

#include <sycl/device.hpp>

namespace sycl {

class LANEWISE_API platform
    : public detail::permanent_handle<lanewise::Platform>,
      public detail::with_info<platform> {
public:
  using permanent_handle::permanent_handle;
  platform();

  template <class DeviceSelector, detail::if_selector<DeviceSelector> = 0>
  explicit platform(const DeviceSelector &deviceSelector)
      : platform(device(deviceSelector).get_platform()) {}

  backend get_backend() const noexcept;
  std::vector<device>
  get_devices(info::device_type type = info::device_type::all) const;
  bool has(aspect asp) const;
  bool has_extension(const std::string &extension) const;

  context khr_get_default_context() const;
  context ext_oneapi_get_default_context() const;

  static std::vector<platform> get_platforms();
};

} // namespace sycl

template <> struct std::hash<sycl::platform> : sycl::detail::handle_hash {};

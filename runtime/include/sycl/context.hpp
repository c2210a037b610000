#pragma once

#include <sycl/platform.hpp>
#include <sycl/property_list.hpp>

namespace sycl {

class LANEWISE_API context : public detail::handle<lanewise::Context>,
                             public detail::with_info<context>,
                             public detail::with_properties<context> {
public:
  explicit context(handle impl) : handle(std::move(impl)) {}
  explicit context(const property_list &propList = {});
  explicit context(async_handler asyncHandler,
                   const property_list &propList = {});
  explicit context(const device &dev, const property_list &propList = {});
  explicit context(const device &dev, async_handler asyncHandler,
                   const property_list &propList = {});
  explicit context(const platform &plt, const property_list &propList = {});
  explicit context(const platform &plt, async_handler asyncHandler,
                   const property_list &propList = {});
  explicit context(const std::vector<device> &deviceList,
                   const property_list &propList = {});
  explicit context(const std::vector<device> &deviceList,
                   async_handler asyncHandler,
                   const property_list &propList = {});

  backend get_backend() const noexcept;
  platform get_platform() const;
  std::vector<device> get_devices() const;

private:
  friend with_properties;
  const property_list &properties() const noexcept;
};

} // namespace sycl

template <> struct std::hash<sycl::context> : sycl::detail::handle_hash {};

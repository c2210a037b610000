#pragma once

#include <sycl/backend.hpp>
#include <sycl/exception.hpp>
#include <sycl/ext/oneapi/source_language.hpp>
#include <sycl/info/descriptors.hpp>

#include <array>

namespace sycl {
namespace detail {

template <class Selector>
using if_selector = std::enable_if_t<
    std::is_invocable_r_v<int, const Selector &, const device &>, int>;

using score_function = int (*)(const void *selector, const device &);
using selector_function = int (*)(const device &);

template <int (&Score)(const device &)> class selector_class;

/// The function that a selector stands for, or null. Knowing it spares opening
/// the back ends that a standard selector would not choose.
template <class Selector> selector_function function_of(const Selector &self) {
  if constexpr (std::is_convertible_v<const Selector &, selector_function>)
    return self;
  else
    return nullptr;
}
template <int (&Score)(const device &)>
selector_function function_of(const selector_class<Score> &) {
  return Score;
}

} // namespace detail

namespace ext::oneapi {
enum class peer_access { access_supported, atomics_supported };
} // namespace ext::oneapi

class LANEWISE_API device : public detail::permanent_handle<lanewise::Device>,
                            public detail::with_info<device> {
public:
  using permanent_handle::permanent_handle;
  device();

  template <class DeviceSelector, detail::if_selector<DeviceSelector> = 0>
  explicit device(const DeviceSelector &deviceSelector)
      : device(select(score<DeviceSelector>, std::array{&deviceSelector}.data(),
                      detail::function_of(deviceSelector))) {}

  backend get_backend() const noexcept;
  platform get_platform() const;
  bool is_cpu() const { return has(aspect::cpu); }
  bool is_gpu() const { return has(aspect::gpu); }
  bool is_accelerator() const { return has(aspect::accelerator); }
  bool has(aspect asp) const;
  bool has_extension(const std::string &extension) const;

  bool
  ext_oneapi_can_build(ext::oneapi::experimental::source_language lang) const;
  bool
  ext_oneapi_can_compile(ext::oneapi::experimental::source_language lang) const;
  bool ext_oneapi_supports_cl_c_version(
      const ext::oneapi::experimental::cl_version &version) const;
  bool ext_oneapi_supports_cl_c_feature(const std::string &name) const;
  bool ext_oneapi_supports_cl_extension(
      const std::string &name,
      ext::oneapi::experimental::cl_version *version = nullptr) const;
  std::string ext_oneapi_cl_profile() const;

  // No device can reach another's memory.
  bool ext_oneapi_can_access_peer(
      const device &, ext::oneapi::peer_access =
                          ext::oneapi::peer_access::access_supported) const {
    return false;
  }
  void ext_oneapi_enable_peer_access(const device &) const {
    detail::throw_error(errc::feature_not_supported,
                        "the device cannot access a peer's memory");
  }
  void ext_oneapi_disable_peer_access(const device &) const {
    detail::throw_error(errc::invalid, "access to that peer is not enabled");
  }

  template <info::partition_property Prop>
  std::vector<device> create_sub_devices(std::size_t) const {
    refuse_partition();
  }
  template <info::partition_property Prop>
  std::vector<device>
  create_sub_devices(const std::vector<std::size_t> &) const {
    refuse_partition();
  }
  template <info::partition_property Prop>
  std::vector<device>
  create_sub_devices(info::partition_affinity_domain) const {
    refuse_partition();
  }

  static std::vector<device>
  get_devices(info::device_type type = info::device_type::all);

private:
  // A selector may be a function, whose address is no object pointer, so it is
  // reached through a pointer to its address.
  template <class Selector>
  static int score(const void *selector, const device &candidate) {
    return (**static_cast<const Selector *const *>(selector))(candidate);
  }

  static device select(detail::score_function score, const void *selector,
                       detail::selector_function standard);
  [[noreturn]] static void refuse_partition();
};

} // namespace sycl

template <> struct std::hash<sycl::device> : sycl::detail::handle_hash {};

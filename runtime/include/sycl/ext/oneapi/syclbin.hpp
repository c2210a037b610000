// sycl_ext_oneapi_syclbin: kernel bundles from files, and fast linking.
#pragma once

#include <sycl/kernel_bundle.hpp>

#define SYCL_EXT_ONEAPI_SYCLBIN 1

namespace sycl {
namespace detail {

/// The bytes of a SYCLBIN file, or its path. It takes spans and paths by their
/// shape, because <span> and <filesystem> are slow to compile.
class syclbin_source {
public:
  syclbin_source(const char *path) : m_path(path) {}
  syclbin_source(const std::string &path) : m_path(path.c_str()) {}
  template <class Path, class = decltype(std::declval<Path>().native())>
  syclbin_source(const Path &path) : m_path(path.c_str()) {}
  template <class Span,
            std::enable_if_t<
                std::is_same_v<const typename Span::element_type, const char>,
                int> = 0>
  syclbin_source(const Span &bytes)
      : m_bytes(bytes.data()), m_size(bytes.size()) {}
  syclbin_source(const std::vector<char> &bytes)
      : m_bytes(bytes.data()), m_size(bytes.size()) {}

  LANEWISE_API bundle_base load(bundle_state state, const context &ctxt,
                                const std::vector<device> &devs) const;

private:
  const char *m_path = nullptr;
  const char *m_bytes = nullptr;
  std::size_t m_size = 0;
};

template <class Props>
using if_properties =
    std::enable_if_t<ext::oneapi::experimental::is_property_list_v<Props>, int>;

} // namespace detail

namespace ext::oneapi::experimental {

struct fast_link : sycl::detail::runtime_property {
  constexpr fast_link(bool value = true) : value(value) {}
  bool value;
};
using fast_link_key = fast_link;

template <bundle_state State, class PropertyListT = empty_properties_t,
          sycl::detail::if_properties<PropertyListT> = 0>
kernel_bundle<State>
get_kernel_bundle(const context &ctxt, const std::vector<device> &devs,
                  const sycl::detail::syclbin_source &source,
                  PropertyListT = {}) {
  static_assert(std::is_same_v<PropertyListT, empty_properties_t>,
                "no property applies to loading a SYCLBIN file");
  return kernel_bundle<State>(source.load(State, ctxt, devs));
}

template <bundle_state State, class PropertyListT = empty_properties_t,
          sycl::detail::if_properties<PropertyListT> = 0>
kernel_bundle<State>
get_kernel_bundle(const context &ctxt,
                  const sycl::detail::syclbin_source &source,
                  PropertyListT props = {}) {
  return experimental::get_kernel_bundle<State>(ctxt, ctxt.get_devices(),
                                                source, props);
}

} // namespace ext::oneapi::experimental

namespace detail {

/// Takes a property list, or `fast_link` alone.
template <class Props>
executable_bundle link_with(const std::vector<object_bundle> &bundles,
                            const std::vector<device> *devs, Props props) {
  namespace ex = ext::oneapi::experimental;
  bool fast = false;
  if constexpr (std::is_same_v<Props, ex::fast_link>)
    fast = props.value;
  else if constexpr (!std::is_same_v<Props, ex::empty_properties_t>) {
    static_assert(
        std::is_same_v<Props, decltype(ex::properties{ex::fast_link{}})>,
        "the only property that link takes is fast_link");
    fast = props.template get_property<ex::fast_link>().value;
  }
  return executable_bundle(
      link_bundles({bundles.begin(), bundles.end()}, devs, fast));
}

template <class Props>
using if_link_properties =
    std::enable_if_t<ext::oneapi::experimental::is_property_list_v<Props> ||
                         ext::oneapi::experimental::is_property_value_v<Props>,
                     int>;

} // namespace detail

namespace ext::oneapi::experimental {

template <class PropertyListT = empty_properties_t,
          sycl::detail::if_link_properties<PropertyListT> = 0>
sycl::detail::executable_bundle
link(const std::vector<sycl::detail::object_bundle> &objectBundles,
     const std::vector<device> &devs, PropertyListT props = {}) {
  return sycl::detail::link_with(objectBundles, &devs, props);
}

template <class PropertyListT = empty_properties_t,
          sycl::detail::if_link_properties<PropertyListT> = 0>
sycl::detail::executable_bundle
link(const std::vector<sycl::detail::object_bundle> &objectBundles,
     PropertyListT props = {}) {
  return sycl::detail::link_with(objectBundles, nullptr, props);
}

template <class PropertyListT = empty_properties_t,
          sycl::detail::if_link_properties<PropertyListT> = 0>
sycl::detail::executable_bundle
link(const sycl::detail::object_bundle &objectBundle,
     const std::vector<device> &devs, PropertyListT props = {}) {
  return sycl::detail::link_with({objectBundle}, &devs, props);
}

template <class PropertyListT = empty_properties_t,
          sycl::detail::if_link_properties<PropertyListT> = 0>
sycl::detail::executable_bundle
link(const sycl::detail::object_bundle &objectBundle,
     PropertyListT props = {}) {
  return sycl::detail::link_with({objectBundle}, nullptr, props);
}

} // namespace ext::oneapi::experimental
} // namespace sycl

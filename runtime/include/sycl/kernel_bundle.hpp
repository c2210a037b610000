#pragma once

#include <sycl/detail/bundle_base.hpp>

namespace sycl {

template <bundle_state State> class device_image : public detail::image_base {
public:
  explicit device_image(image_base image) : image_base(std::move(image)) {}
};

template <bundle_state State> class kernel_bundle : public detail::bundle_base {
  template <bundle_state Actual, bundle_state Needed>
  using only_in = std::enable_if_t<Actual == Needed, int>;

public:
  using device_image_iterator = const device_image<State> *;

  explicit kernel_bundle(bundle_base bundle) : bundle_base(std::move(bundle)) {}

  template <bundle_state S = State, only_in<S, bundle_state::executable> = 0>
  kernel get_kernel(const kernel_id &kernelId) const {
    return find_kernel(kernelId);
  }
  template <class KernelName, bundle_state S = State,
            only_in<S, bundle_state::executable> = 0>
  kernel get_kernel() const {
    return find_kernel(get_kernel_id<KernelName>());
  }
  template <auto *Func, bundle_state S = State,
            only_in<S, bundle_state::executable> = 0>
  kernel ext_oneapi_get_kernel() const {
    return find_kernel(detail::find_kernel_id(detail::name_of<Func>()));
  }
  template <bundle_state S = State, only_in<S, bundle_state::executable> = 0>
  kernel ext_oneapi_get_kernel(const std::string &name) const {
    return find_kernel(name);
  }

  template <auto &SpecName, bundle_state S = State,
            only_in<S, bundle_state::input> = 0>
  void
  set_specialization_constant(detail::specialization_type<SpecName> value) {
    set_constant(&SpecName, __builtin_addressof(value), sizeof(value));
  }

  device_image_iterator begin() const {
    return static_cast<device_image_iterator>(images());
  }
  device_image_iterator end() const { return begin() + image_count(); }
};

namespace detail {

using input_bundle = kernel_bundle<bundle_state::input>;
using object_bundle = kernel_bundle<bundle_state::object>;
using executable_bundle = kernel_bundle<bundle_state::executable>;

template <bundle_state State, class Selector>
using if_image_selector = std::enable_if_t<
    std::is_invocable_v<Selector &, const device_image<State> &>, int>;

} // namespace detail

// Obtaining a bundle

template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &ctxt,
                                       const std::vector<device> &devs) {
  return kernel_bundle<State>(detail::get_bundle(State, ctxt, devs, nullptr));
}

template <bundle_state State>
kernel_bundle<State>
get_kernel_bundle(const context &ctxt, const std::vector<device> &devs,
                  const std::vector<kernel_id> &kernelIds) {
  return kernel_bundle<State>(
      detail::get_bundle(State, ctxt, devs, &kernelIds));
}

template <bundle_state State, class Selector,
          detail::if_image_selector<State, Selector> = 0>
kernel_bundle<State> get_kernel_bundle(const context &ctxt,
                                       const std::vector<device> &devs,
                                       Selector selector) {
  kernel_bundle<State> all = get_kernel_bundle<State>(ctxt, devs);
  std::vector<std::size_t> selected;
  for (const device_image<State> &image : all)
    if (selector(image))
      selected.push_back(&image - all.begin());
  return kernel_bundle<State>(detail::select_images(all, selected));
}

template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &ctxt) {
  return get_kernel_bundle<State>(ctxt, ctxt.get_devices());
}

template <bundle_state State>
kernel_bundle<State>
get_kernel_bundle(const context &ctxt,
                  const std::vector<kernel_id> &kernelIds) {
  return get_kernel_bundle<State>(ctxt, ctxt.get_devices(), kernelIds);
}

template <bundle_state State, class Selector,
          detail::if_image_selector<State, Selector> = 0>
kernel_bundle<State> get_kernel_bundle(const context &ctxt, Selector selector) {
  return get_kernel_bundle<State>(ctxt, ctxt.get_devices(),
                                  std::move(selector));
}

template <class KernelName, bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &ctxt,
                                       const std::vector<device> &devs) {
  return get_kernel_bundle<State>(ctxt, devs, {get_kernel_id<KernelName>()});
}

template <class KernelName, bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &ctxt) {
  return get_kernel_bundle<KernelName, State>(ctxt, ctxt.get_devices());
}

// Asking whether one exists

template <bundle_state State>
bool has_kernel_bundle(const context &ctxt, const std::vector<device> &devs) {
  return detail::has_bundle(State, ctxt, devs, nullptr);
}

template <bundle_state State>
bool has_kernel_bundle(const context &ctxt, const std::vector<device> &devs,
                       const std::vector<kernel_id> &kernelIds) {
  return detail::has_bundle(State, ctxt, devs, &kernelIds);
}

template <bundle_state State> bool has_kernel_bundle(const context &ctxt) {
  return has_kernel_bundle<State>(ctxt, ctxt.get_devices());
}

template <bundle_state State>
bool has_kernel_bundle(const context &ctxt,
                       const std::vector<kernel_id> &kernelIds) {
  return has_kernel_bundle<State>(ctxt, ctxt.get_devices(), kernelIds);
}

template <class KernelName, bundle_state State>
bool has_kernel_bundle(const context &ctxt, const std::vector<device> &devs) {
  return has_kernel_bundle<State>(ctxt, devs, {get_kernel_id<KernelName>()});
}

template <class KernelName, bundle_state State>
bool has_kernel_bundle(const context &ctxt) {
  return has_kernel_bundle<KernelName, State>(ctxt, ctxt.get_devices());
}

// Joining, compiling and linking

template <bundle_state State>
kernel_bundle<State> join(const std::vector<kernel_bundle<State>> &bundles) {
  return kernel_bundle<State>(
      detail::join_bundles(State, {bundles.begin(), bundles.end()}));
}

LANEWISE_API detail::object_bundle
compile(const detail::input_bundle &inputBundle,
        const std::vector<device> &devs, const property_list &propList = {});
LANEWISE_API detail::object_bundle
compile(const detail::input_bundle &inputBundle,
        const property_list &propList = {});

LANEWISE_API detail::executable_bundle
link(const std::vector<detail::object_bundle> &objectBundles,
     const std::vector<device> &devs, const property_list &propList = {});
LANEWISE_API detail::executable_bundle
link(const std::vector<detail::object_bundle> &objectBundles,
     const property_list &propList = {});
LANEWISE_API detail::executable_bundle
link(const detail::object_bundle &objectBundle, const std::vector<device> &devs,
     const property_list &propList = {});
LANEWISE_API detail::executable_bundle
link(const detail::object_bundle &objectBundle,
     const property_list &propList = {});

LANEWISE_API detail::executable_bundle
build(const detail::input_bundle &inputBundle, const std::vector<device> &devs,
      const property_list &propList = {});
LANEWISE_API detail::executable_bundle
build(const detail::input_bundle &inputBundle,
      const property_list &propList = {});

} // namespace sycl

template <sycl::bundle_state State>
struct std::hash<sycl::device_image<State>> : sycl::detail::handle_hash {};

template <sycl::bundle_state State>
struct std::hash<sycl::kernel_bundle<State>> {
  std::size_t operator()(const sycl::kernel_bundle<State> &bundle) const {
    return bundle.empty() ? 0 : sycl::detail::handle_hash()(*bundle.begin());
  }
};

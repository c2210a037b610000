// sycl_ext_oneapi_free_function_kernels: bundles and queries by function.
#pragma once

#include <sycl/ext/oneapi/free_function_kernel_properties.hpp>
#include <sycl/kernel_bundle.hpp>
#include <sycl/queue.hpp>

namespace sycl::ext::oneapi::experimental {

template <auto *Func> kernel_id get_kernel_id() {
  return sycl::detail::find_kernel_id(sycl::detail::name_of<Func>());
}

template <auto *Func> bool is_compatible(const device &dev) {
  return sycl::is_compatible({get_kernel_id<Func>()}, dev);
}

template <auto *Func, bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &ctxt,
                                       const std::vector<device> &devs) {
  return sycl::get_kernel_bundle<State>(ctxt, devs, {get_kernel_id<Func>()});
}

template <auto *Func, bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &ctxt) {
  return get_kernel_bundle<Func, State>(ctxt, ctxt.get_devices());
}

template <auto *Func, bundle_state State>
bool has_kernel_bundle(const context &ctxt, const std::vector<device> &devs) {
  return sycl::has_kernel_bundle<State>(ctxt, devs, {get_kernel_id<Func>()});
}

template <auto *Func, bundle_state State>
bool has_kernel_bundle(const context &ctxt) {
  return has_kernel_bundle<Func, State>(ctxt, ctxt.get_devices());
}

template <auto *Func, class Param>
typename Param::return_type get_kernel_info(const context &ctxt) {
  return get_kernel_bundle<Func, bundle_state::executable>(ctxt)
      .template ext_oneapi_get_kernel<Func>()
      .template get_info<Param>();
}

template <auto *Func, class Param>
typename Param::return_type get_kernel_info(const context &ctxt,
                                            const device &dev) {
  return get_kernel_bundle<Func, bundle_state::executable>(ctxt)
      .template ext_oneapi_get_kernel<Func>()
      .template get_info<Param>(dev);
}

template <auto *Func, class Param>
typename Param::return_type get_kernel_info(const queue &q) {
  return get_kernel_info<Func, Param>(q.get_context(), q.get_device());
}

} // namespace sycl::ext::oneapi::experimental

// sycl_ext_oneapi_free_function_queries: the current work-item, from anywhere.
#pragma once

#include <sycl/nd_item.hpp>

#define SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES 1

namespace sycl::ext::oneapi {

namespace this_work_item {

template <int Dimensions> nd_item<Dimensions> get_nd_item() {
  return sycl::detail::builder::nd_item<Dimensions>();
}

template <int Dimensions> group<Dimensions> get_work_group() {
  return get_nd_item<Dimensions>().get_group();
}

inline sycl::sub_group get_sub_group() {
  return get_nd_item<1>().get_sub_group();
}

} // namespace this_work_item

// The names in earlier revisions of the extension.
namespace experimental {

template <int Dimensions> nd_item<Dimensions> this_nd_item() {
  return this_work_item::get_nd_item<Dimensions>();
}

template <int Dimensions> group<Dimensions> this_group() {
  return this_work_item::get_work_group<Dimensions>();
}

inline sycl::sub_group this_sub_group() {
  return this_work_item::get_sub_group();
}

template <int Dimensions> item<Dimensions> this_item() {
  return sycl::detail::builder::item<Dimensions>();
}

template <int Dimensions> id<Dimensions> this_id() {
  return this_item<Dimensions>().get_id();
}

} // namespace experimental

using sycl::sub_group;

} // namespace sycl::ext::oneapi

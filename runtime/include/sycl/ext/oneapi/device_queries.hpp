// sycl_ext_oneapi_num_compute_units and sycl_ext_oneapi_max_work_group_query.
#pragma once

#include <sycl/device.hpp>

#include <limits>

#define SYCL_EXT_ONEAPI_MAX_WORK_GROUP_QUERY 1
#define SYCL_EXT_ONEAPI_NUM_COMPUTE_UNITS 1

namespace sycl::ext::oneapi {

namespace info::device {
struct num_compute_units {
  using return_type = std::size_t;
  static return_type query(const sycl::device &of) {
    return of.get_info<sycl::info::device::max_compute_units>();
  }
};
} // namespace info::device

// A back end splits a launch that its device could not take whole, so these are
// only as many groups as ordinary code can count.
namespace experimental::info::device {
struct max_global_work_groups {
  using return_type = std::size_t;
  static return_type query(const sycl::device &) {
    return std::numeric_limits<int>::max();
  }
};
template <int Dimensions> struct max_work_groups {
  using return_type = id<Dimensions>;
  static return_type query(const sycl::device &of) {
    return return_type() + max_global_work_groups::query(of);
  }
};
} // namespace experimental::info::device

} // namespace sycl::ext::oneapi

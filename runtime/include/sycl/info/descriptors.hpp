// The information descriptors of platforms, devices, contexts, queues and
// events. `get_info<Param>()` calls `Param::query`.
#pragma once

#include <sycl/aspect.hpp>
#include <sycl/detail/classes.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/index_space.hpp>
#include <sycl/memory_model.hpp>

#include <string>
#include <vector>

#define LANEWISE_DESCRIPTOR(Object, Name, Type)                                \
  struct Name {                                                                \
    using return_type = Type;                                                  \
    LANEWISE_API static return_type query(const sycl::Object &);               \
  };

namespace sycl::info {

enum class device_type { cpu, gpu, accelerator, custom, automatic, host, all };
enum class partition_property {
  no_partition,
  partition_equally,
  partition_by_counts,
  partition_by_affinity_domain
};
enum class partition_affinity_domain {
  not_applicable,
  numa,
  L4_cache,
  L3_cache,
  L2_cache,
  L1_cache,
  next_partitionable
};
enum class local_mem_type { none, local, global };
enum class fp_config {
  denorm,
  inf_nan,
  round_to_nearest,
  round_to_zero,
  round_to_inf,
  fma,
  correctly_rounded_divide_sqrt,
  soft_float
};
enum class global_mem_cache_type { none, read_only, read_write };
enum class execution_capability { exec_kernel, exec_native_kernel };
enum class event_command_status { submitted, running, complete };

namespace platform {
LANEWISE_DESCRIPTOR(platform, name, std::string)
LANEWISE_DESCRIPTOR(platform, vendor, std::string)
LANEWISE_DESCRIPTOR(platform, version, std::string)
LANEWISE_DESCRIPTOR(platform, profile, std::string)
LANEWISE_DESCRIPTOR(platform, extensions, std::vector<std::string>)
} // namespace platform

namespace device {
#define LANEWISE_DEVICE_INFO(Name, Type) LANEWISE_DESCRIPTOR(device, Name, Type)
#include <sycl/info/device.def>
LANEWISE_DESCRIPTOR(device, platform, sycl::platform)
LANEWISE_DESCRIPTOR(device, parent_device, sycl::device)
LANEWISE_DESCRIPTOR(device, built_in_kernel_ids, std::vector<kernel_id>)

template <int Dimensions = 3> struct max_work_item_sizes;
template <>
LANEWISE_DESCRIPTOR(device, max_work_item_sizes<1>, range<1>)
template <>
LANEWISE_DESCRIPTOR(device, max_work_item_sizes<2>, range<2>)
template <>
LANEWISE_DESCRIPTOR(device, max_work_item_sizes<3>, range<3>)
} // namespace device

namespace context {
LANEWISE_DESCRIPTOR(context, platform, sycl::platform)
LANEWISE_DESCRIPTOR(context, devices, std::vector<sycl::device>)
LANEWISE_DESCRIPTOR(context, atomic_memory_order_capabilities,
                    std::vector<memory_order>)
LANEWISE_DESCRIPTOR(context, atomic_fence_order_capabilities,
                    std::vector<memory_order>)
LANEWISE_DESCRIPTOR(context, atomic_memory_scope_capabilities,
                    std::vector<memory_scope>)
LANEWISE_DESCRIPTOR(context, atomic_fence_scope_capabilities,
                    std::vector<memory_scope>)
} // namespace context

namespace queue {
LANEWISE_DESCRIPTOR(queue, context, sycl::context)
LANEWISE_DESCRIPTOR(queue, device, sycl::device)
} // namespace queue

namespace event {
LANEWISE_DESCRIPTOR(event, command_execution_status, event_command_status)
} // namespace event

namespace event_profiling {
LANEWISE_DESCRIPTOR(event, command_submit, std::uint64_t)
LANEWISE_DESCRIPTOR(event, command_start, std::uint64_t)
LANEWISE_DESCRIPTOR(event, command_end, std::uint64_t)
} // namespace event_profiling

} // namespace sycl::info

#undef LANEWISE_DESCRIPTOR

namespace sycl::detail {

/// Gives a class the common query members.
template <class Object> class with_info {
public:
  template <class Param> typename Param::return_type get_info() const {
    return Param::query(static_cast<const Object &>(*this));
  }
  template <class Param> typename Param::return_type get_backend_info() const {
    return get_info<Param>();
  }
};

} // namespace sycl::detail

#include "runtime/opencl/Describe.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <climits>

using namespace llvm;
using namespace sycl::info;
using sycl::aspect;

namespace lanewise::opencl {
namespace {

/// A ballot has one bit for each work-item.
constexpr size_t MaxSubGroupSize = 64;

class Describer {
public:
  explicit Describer(cl_device_id Id) : Id(Id) {}

  DeviceInfo describe() {
    describeIdentity();
    describeSubGroups();
    describeArithmetic();
    describeMemory();
    describeExecution();
    describeAspects();
    return Info;
  }

private:
  template <typename T> T get(cl_device_info Name) const {
    return ask<T>(Cl.GetDeviceInfo, Id, Name);
  }
  /// For the fields whose types are as wide as OpenCL's.
  template <typename T> void read(T &Field, cl_device_info Name) const {
    Field = get<std::conditional_t<std::is_same_v<T, bool>, cl_bool, T>>(Name);
  }
  void read(std::string &Field, cl_device_info Name) const {
    Field = askText(Cl.GetDeviceInfo, Id, Name);
  }
  template <typename T>
  std::vector<T>
  flags(cl_device_info Name,
        std::initializer_list<std::pair<cl_bitfield, T>> Meanings) const {
    auto Bits = get<cl_bitfield>(Name);
    std::vector<T> Set;
    for (auto [Bit, Meaning] : Meanings)
      if (Bits & Bit)
        Set.push_back(Meaning);
    return Set;
  }

  void describeIdentity() {
    auto Type = get<cl_device_type>(CL_DEVICE_TYPE);
    Info.device_type = Type & CL_DEVICE_TYPE_CPU   ? device_type::cpu
                       : Type & CL_DEVICE_TYPE_GPU ? device_type::gpu
                       : Type & CL_DEVICE_TYPE_ACCELERATOR
                           ? device_type::accelerator
                           : device_type::custom;
    read(Info.name, CL_DEVICE_NAME);
    read(Info.vendor, CL_DEVICE_VENDOR);
    read(Info.vendor_id, CL_DEVICE_VENDOR_ID);
    read(Info.version, CL_DEVICE_VERSION);
    read(Info.backend_version, CL_DEVICE_VERSION);
    read(Info.driver_version, CL_DRIVER_VERSION);
    read(Info.profile, CL_DEVICE_PROFILE);
    Info.extensions =
        splitExtensions(askText(Cl.GetDeviceInfo, Id, CL_DEVICE_EXTENSIONS));
  }

  void describeSubGroups() {
    std::vector<size_t> Reported =
        askList<size_t>(Cl.GetDeviceInfo, Id, CL_DEVICE_SUB_GROUP_SIZES_INTEL);
    // PoCL takes any size, and so lists none, or every number.
    for (size_t Size = 1; Size <= MaxSubGroupSize; Size *= 2)
      if (Reported.empty() || is_contained(Reported, Size))
        Info.sub_group_sizes.push_back(Size);
    if (Info.sub_group_sizes.empty())
      return;
    size_t Wanted = Info.device_type == device_type::cpu
                        ? get<cl_uint>(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT)
                        : 16;
    auto Nearest = lower_bound(Info.sub_group_sizes, Wanted);
    Info.primary_sub_group_size = Nearest == Info.sub_group_sizes.end()
                                      ? Info.sub_group_sizes.back()
                                      : *Nearest;
    read(Info.max_num_sub_groups, CL_DEVICE_MAX_NUM_SUB_GROUPS);
    read(Info.sub_group_independent_forward_progress,
         CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS);
  }

  std::vector<fp_config> floatingPoint(cl_device_info Name) const {
    return flags<fp_config>(
        Name, {{CL_FP_DENORM, fp_config::denorm},
               {CL_FP_INF_NAN, fp_config::inf_nan},
               {CL_FP_ROUND_TO_NEAREST, fp_config::round_to_nearest},
               {CL_FP_ROUND_TO_ZERO, fp_config::round_to_zero},
               {CL_FP_ROUND_TO_INF, fp_config::round_to_inf},
               {CL_FP_FMA, fp_config::fma},
               {CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT,
                fp_config::correctly_rounded_divide_sqrt},
               {CL_FP_SOFT_FLOAT, fp_config::soft_float}});
  }

  void describeArithmetic() {
#define VECTOR_WIDTHS(Name, NAME)                                              \
  read(Info.preferred_vector_width_##Name,                                     \
       CL_DEVICE_PREFERRED_VECTOR_WIDTH_##NAME);                               \
  read(Info.native_vector_width_##Name, CL_DEVICE_NATIVE_VECTOR_WIDTH_##NAME);
    VECTOR_WIDTHS(char, CHAR)
    VECTOR_WIDTHS(short, SHORT)
    VECTOR_WIDTHS(int, INT)
    VECTOR_WIDTHS(long, LONG)
    VECTOR_WIDTHS(long_long, LONG)
    VECTOR_WIDTHS(half, HALF)
    VECTOR_WIDTHS(float, FLOAT)
    VECTOR_WIDTHS(double, DOUBLE)
#undef VECTOR_WIDTHS
    Info.half_fp_config = floatingPoint(CL_DEVICE_HALF_FP_CONFIG);
    Info.single_fp_config = floatingPoint(CL_DEVICE_SINGLE_FP_CONFIG);
    Info.double_fp_config = floatingPoint(CL_DEVICE_DOUBLE_FP_CONFIG);
  }

  std::vector<sycl::memory_order> orders(cl_device_info Name) const {
    using Order = sycl::memory_order;
    return flags<Order>(Name,
                        {{CL_DEVICE_ATOMIC_ORDER_RELAXED, Order::relaxed},
                         {CL_DEVICE_ATOMIC_ORDER_ACQ_REL, Order::acquire},
                         {CL_DEVICE_ATOMIC_ORDER_ACQ_REL, Order::release},
                         {CL_DEVICE_ATOMIC_ORDER_ACQ_REL, Order::acq_rel},
                         {CL_DEVICE_ATOMIC_ORDER_SEQ_CST, Order::seq_cst}});
  }

  void describeMemory() {
    read(Info.address_bits, CL_DEVICE_ADDRESS_BITS);
    read(Info.is_endian_little, CL_DEVICE_ENDIAN_LITTLE);
    read(Info.mem_base_addr_align, CL_DEVICE_MEM_BASE_ADDR_ALIGN);
    read(Info.max_mem_alloc_size, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
    read(Info.global_mem_size, CL_DEVICE_GLOBAL_MEM_SIZE);
    read(Info.global_mem_cache_line_size, CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE);
    read(Info.global_mem_cache_size, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
    read(Info.max_constant_buffer_size, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
    read(Info.max_constant_args, CL_DEVICE_MAX_CONSTANT_ARGS);
    read(Info.local_mem_size, CL_DEVICE_LOCAL_MEM_SIZE);
    read(Info.error_correction_support, CL_DEVICE_ERROR_CORRECTION_SUPPORT);
    read(Info.host_unified_memory, CL_DEVICE_HOST_UNIFIED_MEMORY);
    auto Cache = get<cl_uint>(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE);
    Info.global_mem_cache_type =
        Cache == CL_READ_WRITE_CACHE  ? global_mem_cache_type::read_write
        : Cache == CL_READ_ONLY_CACHE ? global_mem_cache_type::read_only
                                      : global_mem_cache_type::none;
    Info.local_mem_type = get<cl_uint>(CL_DEVICE_LOCAL_MEM_TYPE) == CL_LOCAL
                              ? local_mem_type::local
                              : local_mem_type::global;

    Info.atomic_memory_order_capabilities =
        orders(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES);
    Info.atomic_fence_order_capabilities =
        orders(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES);
    // Atomics are written at device scope, which on a CPU is the system's.
    using Scope = sycl::memory_scope;
    std::vector<Scope> Scopes = {Scope::work_item, Scope::sub_group,
                                 Scope::work_group, Scope::device};
    if (Info.device_type == device_type::cpu)
      Scopes.push_back(Scope::system);
    Info.atomic_memory_scope_capabilities = Scopes;
    Info.atomic_fence_scope_capabilities = Scopes;
  }

  void describeExecution() {
    read(Info.max_compute_units, CL_DEVICE_MAX_COMPUTE_UNITS);
    read(Info.max_clock_frequency, CL_DEVICE_MAX_CLOCK_FREQUENCY);
    read(Info.max_work_group_size, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    read(Info.max_parameter_size, CL_DEVICE_MAX_PARAMETER_SIZE);
    read(Info.printf_buffer_size, CL_DEVICE_PRINTF_BUFFER_SIZE);
    read(Info.profiling_timer_resolution, CL_DEVICE_PROFILING_TIMER_RESOLUTION);
    read(Info.is_available, CL_DEVICE_AVAILABLE);
    read(Info.is_compiler_available, CL_DEVICE_COMPILER_AVAILABLE);
    read(Info.is_linker_available, CL_DEVICE_LINKER_AVAILABLE);
    Info.max_work_item_dimensions = 3;
    Info.queue_profiling = true;
    Info.execution_capabilities = {execution_capability::exec_kernel};
  }

  void describeAspects() {
    auto Add = [&](aspect Which, bool Has) {
      if (Has)
        Info.aspects.push_back(Which);
    };
    auto Has = [&](StringRef Name) {
      return is_contained(Info.extensions, Name);
    };
    auto Host = get<cl_bitfield>(CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL);
    auto Shared =
        get<cl_bitfield>(CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL);
    bool IsCpu = Info.device_type == device_type::cpu;
    constexpr cl_bitfield Atomic =
        CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL;
    Add(aspect::cpu, IsCpu);
    Add(aspect::gpu, Info.device_type == device_type::gpu);
    Add(aspect::accelerator, Info.device_type == device_type::accelerator);
    Add(aspect::custom, Info.device_type == device_type::custom);
    Add(aspect::fp16, Has("cl_khr_fp16"));
    Add(aspect::fp64, Has("cl_khr_fp64"));
    Add(aspect::online_compiler, true);
    Add(aspect::online_linker, true);
    Add(aspect::queue_profiling, true);
    Add(aspect::usm_device_allocations, true);
    Add(aspect::usm_host_allocations, true);
    Add(aspect::usm_shared_allocations, Shared);
    Add(aspect::usm_system_allocations,
        get<cl_bitfield>(CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL));
    Add(aspect::usm_atomic_host_allocations, IsCpu && (Host & Atomic));
    Add(aspect::usm_atomic_shared_allocations, IsCpu && (Shared & Atomic));
    Add(aspect::atomic64, Has("cl_khr_int64_base_atomics") &&
                              Has("cl_khr_int64_extended_atomics"));
  }

  cl_device_id Id;
  DeviceInfo Info;
};

} // namespace

std::string whatIsMissing(cl_device_id Id) {
  if (!takesOurSpirv(Id))
    return "SPIR-V 1.4";
  if (ask<cl_uint>(Cl.GetDeviceInfo, Id, CL_DEVICE_ADDRESS_BITS) != 64)
    return "64-bit addresses";
  std::vector<std::string> Present =
      splitExtensions(askText(Cl.GetDeviceInfo, Id, CL_DEVICE_EXTENSIONS));
  for (StringRef Needed :
       {"cl_intel_unified_shared_memory", "cl_intel_required_subgroup_size",
        "cl_khr_subgroup_shuffle", "cl_khr_subgroup_ballot"})
    if (!is_contained(Present, Needed))
      return Needed.str();
  return findInfo(Id).sub_group_sizes.empty() ? "a sub-group size up to 64"
                                              : "";
}

DeviceInfo findInfo(cl_device_id Id) { return Describer(Id).describe(); }

DeviceLimits findLimits(cl_device_id Id, const DeviceInfo &Info) {
  std::vector<size_t> Items =
      askList<size_t>(Cl.GetDeviceInfo, Id, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  Items.resize(3, 1);
  return {.ComputeUnits = Info.max_compute_units,
          .WorkGroupSize = Info.max_work_group_size,
          .WorkItemSizes = {Items[0], Items[1], Items[2]},
          .LocalMemoryBytes = Info.local_mem_size,
          .BaseAlignment = Info.mem_base_addr_align / CHAR_BIT,
          .HasOwnMemory =
              !is_contained(Info.aspects, aspect::usm_system_allocations)};
}

std::vector<std::string> splitExtensions(StringRef List) {
  SmallVector<StringRef> Names;
  SplitString(List, Names);
  return {Names.begin(), Names.end()};
}

} // namespace lanewise::opencl

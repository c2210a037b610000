#include "runtime/core/Device.h"
#include "targets/Targets.h"

using namespace sycl::info;

namespace lanewise {
namespace {

void describeArithmetic(DeviceInfo &Info, uint32_t VectorBytes) {
  // Work-items fill the lanes, so a kernel gains nothing from vector types.
#define VECTOR_WIDTHS(Name, Size)                                              \
  Info.preferred_vector_width_##Name = 1;                                      \
  Info.native_vector_width_##Name = std::max(VectorBytes / (Size), 1U);
  VECTOR_WIDTHS(char, 1)
  VECTOR_WIDTHS(short, 2)
  VECTOR_WIDTHS(int, 4)
  VECTOR_WIDTHS(long, 8)
  VECTOR_WIDTHS(long_long, 8)
  VECTOR_WIDTHS(half, 2)
  VECTOR_WIDTHS(float, 4)
  VECTOR_WIDTHS(double, 8)
#undef VECTOR_WIDTHS

  Info.half_fp_config = Info.double_fp_config = {
      fp_config::denorm,           fp_config::inf_nan,
      fp_config::round_to_nearest, fp_config::round_to_zero,
      fp_config::round_to_inf,     fp_config::fma};
  Info.single_fp_config = Info.double_fp_config;
  Info.single_fp_config.push_back(fp_config::correctly_rounded_divide_sqrt);
}

void describeMemory(DeviceInfo &Info, const DeviceLimits &Limits) {
  using Order = sycl::memory_order;
  using Scope = sycl::memory_scope;
  Info.address_bits = 64;
  Info.is_endian_little = true;
  Info.mem_base_addr_align = Limits.BaseAlignment * CHAR_BIT;
  Info.global_mem_cache_type = global_mem_cache_type::read_write;
  Info.local_mem_size = Limits.LocalMemoryBytes;
  Info.atomic_memory_order_capabilities =
      Info.atomic_fence_order_capabilities = {Order::relaxed, Order::acquire,
                                              Order::release, Order::acq_rel,
                                              Order::seq_cst};
  Info.atomic_memory_scope_capabilities =
      Info.atomic_fence_scope_capabilities = {
          Scope::work_item, Scope::sub_group, Scope::work_group, Scope::device,
          Scope::system};
}

} // namespace

DeviceInfo commonInfo(const Target &For, const DeviceLimits &Limits) {
  DeviceInfo Info;
  // A GPU's work-item has one word of each vector.
  describeArithmetic(
      Info, For.Family == TargetFamily::NativeCpu ? For.VectorBytes : 4);
  describeMemory(Info, Limits);
  Info.profile = "FULL_PROFILE";
  Info.sub_group_sizes.assign(For.SubGroupSizes.begin(),
                              For.SubGroupSizes.end());
  Info.primary_sub_group_size = For.PrimarySubGroupSize;
  Info.max_compute_units = Limits.ComputeUnits;
  Info.max_work_item_dimensions = 3;
  Info.max_work_group_size = Limits.WorkGroupSize;
  Info.max_num_sub_groups = Limits.WorkGroupSize / For.SubGroupSizes.front();
  // Not limits, but amounts that a program can rely on.
  Info.max_parameter_size = 64 << 10;
  Info.max_constant_args = 512;
  Info.printf_buffer_size = 1 << 20;
  Info.profiling_timer_resolution = 1;
  Info.is_available = Info.queue_profiling = true;
  Info.is_compiler_available = Info.is_linker_available = true;
  Info.execution_capabilities = {execution_capability::exec_kernel};
  return Info;
}

} // namespace lanewise

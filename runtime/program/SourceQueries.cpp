// What a device says of the kernel compiler. Every language becomes portable
// IR, so the answers differ little between devices.
#include "runtime/program/Importer.h"
#include "runtime/program/SourceOptions.h"

using namespace llvm;

namespace lanewise {

std::vector<StringRef> openCLFeatures(const sycl::device &Device) {
  std::vector<StringRef> Names = {"__opencl_c_atomic_order_acq_rel",
                                  "__opencl_c_atomic_order_seq_cst",
                                  "__opencl_c_atomic_scope_all_devices",
                                  "__opencl_c_atomic_scope_device",
                                  "__opencl_c_generic_address_space",
                                  "__opencl_c_int64",
                                  "__opencl_c_program_scope_global_variables",
                                  "__opencl_c_subgroups",
                                  "__opencl_c_work_group_collective_functions",
                                  "__opencl_c_ext_fp32_global_atomic_add",
                                  "__opencl_c_ext_fp32_global_atomic_min_max",
                                  "__opencl_c_ext_fp32_local_atomic_add",
                                  "__opencl_c_ext_fp32_local_atomic_min_max"};
  if (Device.has(sycl::aspect::fp64))
    Names.push_back("__opencl_c_fp64");
  if (Device.has(sycl::aspect::fp64) && Device.has(sycl::aspect::atomic64))
    append_values(Names, "__opencl_c_ext_fp64_global_atomic_add",
                  "__opencl_c_ext_fp64_global_atomic_min_max",
                  "__opencl_c_ext_fp64_local_atomic_add",
                  "__opencl_c_ext_fp64_local_atomic_min_max");
  return Names;
}

std::vector<StringRef> openCLExtensions(const sycl::device &Device) {
  std::vector<StringRef> Names = {"cl_ext_float_atomics",
                                  "cl_intel_required_subgroup_size",
                                  "cl_intel_subgroups",
                                  "cl_khr_byte_addressable_store",
                                  "cl_khr_global_int32_base_atomics",
                                  "cl_khr_global_int32_extended_atomics",
                                  "cl_khr_local_int32_base_atomics",
                                  "cl_khr_local_int32_extended_atomics",
                                  "cl_khr_subgroups",
                                  "cl_khr_subgroup_extended_types",
                                  "cl_khr_subgroup_shuffle",
                                  "cl_khr_subgroup_shuffle_relative"};
  // It allows a call from part of a sub-group, which a warp would wait on.
  if (Device.get_backend() != sycl::backend::ext_oneapi_cuda)
    Names.push_back("cl_khr_subgroup_ballot");
  if (Device.get_backend() == sycl::backend::ext_oneapi_native_cpu)
    append_values(Names, "cl_khr_subgroup_non_uniform_arithmetic",
                  "cl_khr_subgroup_non_uniform_vote");
  if (Device.has(sycl::aspect::fp16))
    Names.push_back("cl_khr_fp16");
  if (Device.has(sycl::aspect::fp64))
    Names.push_back("cl_khr_fp64");
  if (Device.has(sycl::aspect::atomic64))
    append_values(Names, "cl_khr_int64_base_atomics",
                  "cl_khr_int64_extended_atomics");
  return Names;
}

} // namespace lanewise

namespace sycl {

using namespace ext::oneapi::experimental;

bool device::ext_oneapi_can_build(source_language Language) const {
  if (Language == source_language::spirv)
    return !errorToBool(lanewise::findTranslator().takeError());
  return Language == source_language::opencl ||
         Language == source_language::sycl;
}

bool device::ext_oneapi_can_compile(source_language Language) const {
  return ext_oneapi_can_build(Language);
}

bool device::ext_oneapi_supports_cl_c_version(const cl_version &Version) const {
  return Version.patch == 0 &&
         (Version.major == 1 ? Version.minor <= 2
                             : Version.minor == 0 &&
                                   (Version.major == 2 || Version.major == 3));
}

bool device::ext_oneapi_supports_cl_c_feature(const std::string &Name) const {
  return is_contained(lanewise::openCLFeatures(*this), Name);
}

bool device::ext_oneapi_supports_cl_extension(const std::string &Name,
                                              cl_version *Version) const {
  bool IsSupported = is_contained(lanewise::openCLExtensions(*this), Name);
  if (IsSupported && Version)
    *Version = {1, 0, 0};
  return IsSupported;
}

std::string device::ext_oneapi_cl_profile() const { return "FULL_PROFILE"; }

} // namespace sycl

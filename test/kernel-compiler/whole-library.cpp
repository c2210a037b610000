// Each overload in Clang's full OpenCL C header has a definition, for all the
// features and extensions that the CPU reports. `build` finds any that lacks one.
// RUN: echo '#include <opencl-c.h>' > %t.h
// RUN: clang --target=spir64 -cl-std=CL3.0 -cl-no-stdinc -E -x cl %t.h \
// RUN:   -Xclang -cl-ext=-all \
// RUN:   -Xclang -cl-ext=+__opencl_c_atomic_order_acq_rel \
// RUN:   -Xclang -cl-ext=+__opencl_c_atomic_order_seq_cst \
// RUN:   -Xclang -cl-ext=+__opencl_c_atomic_scope_all_devices \
// RUN:   -Xclang -cl-ext=+__opencl_c_atomic_scope_device \
// RUN:   -Xclang -cl-ext=+__opencl_c_generic_address_space,+__opencl_c_int64 \
// RUN:   -Xclang -cl-ext=+__opencl_c_program_scope_global_variables \
// RUN:   -Xclang -cl-ext=+__opencl_c_subgroups \
// RUN:   -Xclang -cl-ext=+__opencl_c_work_group_collective_functions \
// RUN:   -Xclang -cl-ext=+__opencl_c_ext_fp32_global_atomic_add \
// RUN:   -Xclang -cl-ext=+__opencl_c_ext_fp32_global_atomic_min_max \
// RUN:   -Xclang -cl-ext=+__opencl_c_ext_fp32_local_atomic_add \
// RUN:   -Xclang -cl-ext=+__opencl_c_ext_fp32_local_atomic_min_max,+__opencl_c_fp64 \
// RUN:   -Xclang -cl-ext=+__opencl_c_ext_fp64_global_atomic_add \
// RUN:   -Xclang -cl-ext=+__opencl_c_ext_fp64_global_atomic_min_max \
// RUN:   -Xclang -cl-ext=+__opencl_c_ext_fp64_local_atomic_add \
// RUN:   -Xclang -cl-ext=+__opencl_c_ext_fp64_local_atomic_min_max \
// RUN:   -Xclang -cl-ext=+cl_ext_float_atomics,+cl_intel_required_subgroup_size \
// RUN:   -Xclang -cl-ext=+cl_intel_subgroups,+cl_khr_byte_addressable_store \
// RUN:   -Xclang -cl-ext=+cl_khr_global_int32_base_atomics \
// RUN:   -Xclang -cl-ext=+cl_khr_global_int32_extended_atomics \
// RUN:   -Xclang -cl-ext=+cl_khr_local_int32_base_atomics \
// RUN:   -Xclang -cl-ext=+cl_khr_local_int32_extended_atomics,+cl_khr_subgroups \
// RUN:   -Xclang -cl-ext=+cl_khr_subgroup_ballot,+cl_khr_subgroup_extended_types \
// RUN:   -Xclang -cl-ext=+cl_khr_subgroup_non_uniform_arithmetic \
// RUN:   -Xclang -cl-ext=+cl_khr_subgroup_non_uniform_vote,+cl_khr_subgroup_shuffle \
// RUN:   -Xclang -cl-ext=+cl_khr_subgroup_shuffle_relative,+cl_khr_fp16,+cl_khr_fp64 \
// RUN:   -Xclang -cl-ext=+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics \
// RUN:   | python3 %S/Inputs/call_everything.py > %t.cl
// RUN: %cxx %s -o %t && env SYCL_CACHE_PERSISTENT=0 %t %t.cl
#include <sycl/sycl.hpp>

#include "Inputs/sources.h"

int main(int, char **Arguments) {
  EXPECT(!buildFile(sycl::queue(), Arguments[1]).empty());
}

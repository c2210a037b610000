// sycl_ext_oneapi_bfloat16_math_functions: the core functions already take it.
#pragma once

#include <sycl/builtins/math.hpp>
#include <sycl/builtins/relational.hpp>

#define SYCL_EXT_ONEAPI_BFLOAT16_MATH_FUNCTIONS 1

namespace sycl::ext::oneapi::experimental {
using sycl::ceil, sycl::cos, sycl::exp, sycl::exp10, sycl::exp2, sycl::fabs,
    sycl::floor, sycl::fma, sycl::fmax, sycl::fmin, sycl::isnan, sycl::log,
    sycl::log10, sycl::log2, sycl::rint, sycl::rsqrt, sycl::sin, sycl::sqrt,
    sycl::trunc;
} // namespace sycl::ext::oneapi::experimental

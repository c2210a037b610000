// All of SYCL 2020, and the extensions that Lanewise implements.
#pragma once

#include <sycl/detail/hide_macros.hpp>

#include <sycl/detail/standard_headers.hpp>
#include <sycl/feature_macros.hpp>

#include <sycl/buffer.hpp>
#include <sycl/detail/kernel_api.hpp>
#include <sycl/device_copyable.hpp>
#include <sycl/image.hpp>
#include <sycl/kernel_bundle.hpp>
#include <sycl/queue.hpp>
#include <sycl/reduction.hpp>
#include <sycl/stream.hpp>
#include <sycl/usm.hpp>

#include <sycl/ext/oneapi/backend/cuda.hpp>
#include <sycl/ext/oneapi/device_global.hpp>
#include <sycl/ext/oneapi/device_queries.hpp>
#include <sycl/ext/oneapi/enqueue_functions.hpp>
#include <sycl/ext/oneapi/free_function_kernel_bundle.hpp>
#include <sycl/ext/oneapi/free_function_kernel_properties.hpp>
#include <sycl/ext/oneapi/if_device.hpp>
#include <sycl/ext/oneapi/kernel_compiler.hpp>
#include <sycl/ext/oneapi/kernel_properties.hpp>
#include <sycl/ext/oneapi/syclbin.hpp>

#include <sycl/detail/restore_macros.hpp>

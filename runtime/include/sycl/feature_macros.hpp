// The version of SYCL, and the host-side extensions. Each other extension's
// header defines its own macro.
#pragma once

#ifndef SYCL_LANGUAGE_VERSION
#define SYCL_LANGUAGE_VERSION 202012L
#endif
#define SYCL_IMPLEMENTATION_LANEWISE 1
// Images are unsupported, and only the reduced set makes them optional.
#define SYCL_FEATURE_SET_REDUCED 1

#define SYCL_EXT_ONEAPI_BACKEND_NATIVE_CPU 1
#define SYCL_EXT_ONEAPI_DEFAULT_CONTEXT 1
#define SYCL_EXT_ONEAPI_DISCARD_QUEUE_EVENTS 1
#define SYCL_EXT_ONEAPI_ENQUEUE_BARRIER 1
#define SYCL_EXT_ONEAPI_PROD 1
#define SYCL_EXT_ONEAPI_QUEUE_EMPTY 1
#define SYCL_KHR_DEFAULT_CONTEXT 1
#define SYCL_KHR_QUEUE_EMPTY_QUERY 1
#define SYCL_KHR_QUEUE_FLUSH 1

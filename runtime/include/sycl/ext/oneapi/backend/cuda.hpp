// The native types of the CUDA back end. They are those of <cuda.h>, which a
// program need not include.
#pragma once

#include <sycl/backend.hpp>
#include <sycl/detail/classes.hpp>

#define SYCL_EXT_ONEAPI_BACKEND_CUDA 1

struct CUctx_st;
struct CUstream_st;

namespace sycl {
namespace detail {

template <class T> struct cuda_native;
template <> struct cuda_native<device> {
  using type = int;
};
template <> struct cuda_native<context> {
  using type = CUctx_st *;
};
template <> struct cuda_native<queue> {
  using type = CUstream_st *;
};

} // namespace detail

template <> class backend_traits<backend::ext_oneapi_cuda> {
public:
  template <class T> using return_type = typename detail::cuda_native<T>::type;
  /// CUdeviceptr.
  using memory_type = unsigned long long;
};

} // namespace sycl

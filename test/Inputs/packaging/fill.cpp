// Kernels for run-by-name. With -DIMPORT, `fill` passes its value to `twice`.
#include <sycl/sycl.hpp>

namespace ex = sycl::ext::oneapi::experimental;

#ifdef IMPORT
SYCL_EXTERNAL int twice(int Value);
#endif

static int globalId() {
  return sycl::ext::oneapi::this_work_item::get_nd_item<1>().get_global_id(0);
}

extern "C" SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(
    (ex::nd_range_kernel<1>)) void fill(int *Out, int Base) {
  int Value = Base + globalId();
#ifdef IMPORT
  Value = twice(Value);
#endif
  Out[globalId()] = Value;
}

SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((ex::nd_range_kernel<1>))
void negate(int *Out, int Base) { Out[globalId()] = -Base; }

SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((ex::nd_range_kernel<1>))
void width(int *Out, int) {
  Out[globalId()] = sycl::ext::oneapi::this_work_item::get_sub_group()
                        .get_max_local_range()[0];
}

// One link of a chain of modules. Each defines THIS, which calls NEXT if that
// is defined; the one with -DKERNEL also has the kernel that starts the chain.
#include <sycl/sycl.hpp>

#ifndef THIS
#define THIS step
#endif

#ifdef NEXT
SYCL_EXTERNAL unsigned NEXT(unsigned Value);
#endif

SYCL_EXTERNAL unsigned THIS(unsigned Value) {
  Value = (Value ^ Value >> 7) * 31 + 1;
#ifdef NEXT
  Value = NEXT(Value);
#endif
  return Value;
}

#ifdef KERNEL
namespace ex = sycl::ext::oneapi::experimental;

SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((ex::nd_range_kernel<1>))
void chain(unsigned *Out) {
  size_t Id =
      sycl::ext::oneapi::this_work_item::get_nd_item<1>().get_global_id(0);
  Out[Id] = THIS(Id);
}
#endif

// A free-function kernel is found by its address or its name.
// RUN: %cxx %s -o %t && %t
#include <sycl/sycl.hpp>

#include "check.h"

namespace ex = sycl::ext::oneapi::experimental;
using State = sycl::bundle_state;

struct Line {
  char Offset;
  double Slope;
};

namespace shapes {
template <class T>
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((ex::nd_range_kernel<2>))
void draw(Line Shape, T *Out) {
  size_t Id = sycl::ext::oneapi::this_work_item::get_nd_item<2>()
                  .get_global_linear_id();
  Out[Id] = T(Shape.Offset + Shape.Slope * Id);
}
} // namespace shapes

SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((ex::single_task_kernel))
void store(short Value, int *Out) { *Out = Value; }

static void notAKernel() {}

int main() {
  EXPECT_THROWS(runtime, ex::get_kernel_id<notAKernel>());
  sycl::queue Queue;
  int *Out = sycl::malloc_shared<int>(12, Queue);
  constexpr auto *Draw = shapes::draw<int>;
  EXPECT(ex::is_compatible<store>(Queue.get_device()));
  EXPECT(ex::has_kernel_bundle<Draw, State::input>(Queue.get_context()));
  EXPECT(ex::get_kernel_id<store>() != ex::get_kernel_id<Draw>());
  EXPECT(ex::get_kernel_info<store, sycl::info::kernel::num_args>(
             Queue.get_context()) == 2);

  auto Bundle =
      ex::get_kernel_bundle<Draw, State::executable>(Queue.get_context());
  EXPECT(Bundle.ext_oneapi_has_kernel<Draw>());
  Queue.submit([&](sycl::handler &Handler) {
    Handler.set_args(Line{1, 2}, Out);
    Handler.parallel_for(sycl::nd_range<2>({3, 4}, {1, 2}),
                         Bundle.ext_oneapi_get_kernel<Draw>());
  });
  Queue.wait();
  for (int Id = 0; Id < 12; ++Id)
    EXPECT(Out[Id] == 1 + 2 * Id);

  sycl::kernel Store = Bundle.ext_oneapi_get_kernel("store");
  EXPECT(Store == Bundle.ext_oneapi_get_kernel<store>());
  EXPECT(Bundle.ext_oneapi_get_raw_kernel_name("store") ==
         "_Z19__sycl_kernel_storesPi");
  EXPECT(!Bundle.ext_oneapi_has_kernel("other"));
  EXPECT_THROWS(invalid, Bundle.ext_oneapi_get_kernel("other"));
  auto Submit = [&](auto... Arguments) {
    Queue.submit([&](sycl::handler &Handler) {
      Handler.set_args(Arguments...);
      Handler.single_task(Store);
    });
    Queue.wait();
  };
  Submit(short(-7), Out);
  EXPECT(*Out == -7);
  EXPECT_THROWS(kernel_argument, Submit(short(1)));
  EXPECT_THROWS(kernel_argument, Submit(1, Out));
}

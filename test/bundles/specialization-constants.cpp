// Values come from the default, the handler or a bundle, also in native images.
// RUN: %cxx %s -o %t && %t
// RUN: %cxx -fsycl-targets=native_cpu %s -o %t && %t
#include <sycl/sycl.hpp>

#include "check.h"

using State = sycl::bundle_state;
namespace ex = sycl::ext::oneapi::experimental;

struct Pair {
  char Small;
  double Large;
};
constexpr sycl::specialization_id<int> Scale(2);
constexpr sycl::specialization_id<Pair> Offsets(Pair{10, 100});
constexpr sycl::specialization_id<int> Unused(5);

int main() {
  sycl::queue Queue;
  double *Out = sycl::malloc_shared<double>(1, Queue);
  auto Run = [&](const std::function<void(sycl::handler &)> &Prepare) {
    Queue.submit([&](sycl::handler &Handler) {
      Prepare(Handler);
      Handler.single_task([=](sycl::kernel_handler Constants) {
        Pair Both = Constants.get_specialization_constant<Offsets>();
        *Out = Constants.get_specialization_constant<Scale>() *
               (Both.Small + Both.Large);
      });
    });
    Queue.wait();
    return *Out;
  };
  auto RunWith = [&](const sycl::kernel_bundle<State::executable> &Bundle) {
    return Run(
        [&](sycl::handler &Handler) { Handler.use_kernel_bundle(Bundle); });
  };

  for (int Value : {3, 4, 3})
    EXPECT(Run([&](sycl::handler &Handler) {
             Handler.set_specialization_constant<Scale>(Value);
             EXPECT(Handler.get_specialization_constant<Scale>() == Value);
             EXPECT(Handler.get_specialization_constant<Unused>() == 5);
           }) == Value * 110);
  EXPECT(Run([](sycl::handler &) {}) == 220);

  auto Input = sycl::get_kernel_bundle<State::input>(Queue.get_context());
  EXPECT(Input.native_specialization_constant());
  EXPECT(Input.has_specialization_constant<Scale>());
  EXPECT(!Input.has_specialization_constant<Unused>());
  EXPECT(Input.get_specialization_constant<Unused>() == 5);
  Input.set_specialization_constant<Unused>(6);
  Input.set_specialization_constant<Offsets>({1, 0.5});
  auto Object = sycl::compile(Input);
  Input.set_specialization_constant<Scale>(10);

  auto Executable = sycl::link(Object);
  EXPECT(Executable.get_specialization_constant<Unused>() == 6);
  EXPECT(Executable.get_specialization_constant<Scale>() == 2);
  EXPECT(RunWith(Executable) == 3);
  EXPECT(RunWith(sycl::build(Input)) == 15);

  // A file keeps the values. If it did not, the native code in it would not
  // fit, and the query would throw for want of a compiler.
  auto Saved = ex::get_kernel_bundle<State::executable>(
      Queue.get_context(), Executable.ext_oneapi_get_content());
  setenv("LANEWISE_DEVICE_COMPILER", "missing", 1);
  auto PrivateBytes =
      [&](const sycl::kernel_bundle<State::executable> &Bundle) {
        return Bundle
            .ext_oneapi_get_kernel(Executable.get_kernel_ids()[0].get_name())
            .get_info<sycl::info::kernel_device_specific::private_mem_size>(
                Queue.get_device());
      };
  EXPECT(PrivateBytes(Saved) == PrivateBytes(Executable));
}

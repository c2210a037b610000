// Kernel ids, the three states, and moving between them.
// RUN: %cxx %s -o %t && %t
#include <sycl/sycl.hpp>

#include "check.h"

#include <unordered_set>

using State = sycl::bundle_state;
class One;
class TooWide;
class NeedsCustom;
class Absent;

int main() {
  sycl::queue Queue;
  sycl::context Context = Queue.get_context();
  sycl::device Device = Queue.get_device();
  int *Out = sycl::malloc_shared<int>(1, Queue);
  auto Run = [&](const sycl::kernel_bundle<State::executable> &Bundle) {
    *Out = 0;
    Queue.submit([&](sycl::handler &Handler) {
      Handler.use_kernel_bundle(Bundle);
      Handler.single_task<One>([=] { *Out = 1; });
    });
    Queue.wait();
    return *Out;
  };
  EXPECT_THROWS(
      kernel_not_supported,
      Queue.parallel_for<TooWide>(sycl::nd_range<1>(100, 128),
                                  [](sycl::nd_item<1>)
                                      [[sycl::reqd_sub_group_size(128)]] {}));
  EXPECT_THROWS(kernel_not_supported,
                Queue.single_task<NeedsCustom>(
                    []() [[sycl::device_has(sycl::aspect::custom)]] {}));

  sycl::kernel_id Id = sycl::get_kernel_id<One>();
  std::vector<sycl::kernel_id> Ids = sycl::get_kernel_ids();
  std::unordered_set<sycl::kernel_id> Distinct(Ids.begin(), Ids.end());
  EXPECT(Distinct.size() == 3 && Distinct.count(Id));
  EXPECT(Id.get_name() == std::string("_ZTS3One"));
  EXPECT_THROWS(runtime, sycl::get_kernel_id<Absent>());
  EXPECT(sycl::is_compatible<One>(Device) && !sycl::is_compatible(Ids, Device));
  EXPECT(sycl::has_kernel_bundle<State::input>(Context));
  EXPECT(sycl::has_kernel_bundle<One, State::object>(Context));
  EXPECT(!sycl::has_kernel_bundle<NeedsCustom, State::executable>(Context));
  EXPECT_THROWS(invalid,
                sycl::get_kernel_bundle<TooWide, State::input>(Context));
  EXPECT_THROWS(invalid, sycl::get_kernel_bundle<State::input>(
                             Context, std::vector<sycl::device>()));

  auto Input = sycl::get_kernel_bundle<State::input>(Context, {Device, Device});
  EXPECT(Input.get_devices() == std::vector{Device});
  EXPECT(Input.get_context() == Context && !Input.empty());
  EXPECT(Input.get_kernel_ids() == std::vector{Id});
  EXPECT(Input.has_kernel<One>(Device) && !Input.has_kernel<TooWide>());
  EXPECT(Input.begin() + 1 == Input.end() && Input.begin()->has_kernel(Id));
  EXPECT(Input == sycl::join<State::input>({Input, Input}));

  EXPECT(sycl::join<State::input>({}).empty());

  auto Object = sycl::compile(Input);
  EXPECT(Run(sycl::link({Object, Object})) == 1);
  EXPECT(Run(sycl::build(Input)) == 1);
  auto Executable = sycl::get_kernel_bundle<One, State::executable>(Context);
  EXPECT(Run(Executable) == 1);
  sycl::kernel Kernel = Executable.get_kernel<One>();
  EXPECT(Kernel == Executable.get_kernel(Id));
  EXPECT(Kernel.get_kernel_bundle() == Executable);
  EXPECT_THROWS(invalid, Executable.get_kernel<TooWide>());

  auto None = sycl::get_kernel_bundle<State::executable>(
      Context, [&](const auto &Image) { return !Image.has_kernel(Id); });
  EXPECT(None.empty() && None != Executable);
  EXPECT_THROWS(kernel_not_supported, Run(None));
  EXPECT(Run(sycl::join<State::executable>({None, Executable})) == 1);

  auto Foreign = sycl::get_kernel_bundle<State::object>(sycl::context(Device));
  EXPECT_THROWS(invalid, sycl::link({Object, Foreign}));
  EXPECT_THROWS(invalid, sycl::compile(Input, std::vector<sycl::device>()));
  EXPECT_THROWS(invalid, Run(sycl::link(Foreign)));
}

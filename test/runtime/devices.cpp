// Finding devices, and asking about them.
// RUN: %cxx %s -o %t && %t
// RUN: env ONEAPI_DEVICE_SELECTOR='native_cpu:*;!cuda:*' %t
//
// RUN: env ONEAPI_DEVICE_SELECTOR='*:gpu' not %t > %t.log
// RUN: env ONEAPI_DEVICE_SELECTOR=vulkan:0 not %t >> %t.log
// RUN: FileCheck %s < %t.log
// CHECK: no device satisfies the selector; there are no devices
// CHECK-SAME: (ONEAPI_DEVICE_SELECTOR is '*:gpu')
// CHECK: ONEAPI_DEVICE_SELECTOR: 'vulkan' is not a back end
#include <sycl/sycl.hpp>

#include "check.h"

// oneDPL asserts this.
static_assert(sizeof(sycl::queue) >= 2 * sizeof(void *));

#include <unordered_set>

namespace info = sycl::info;

struct RefuseAll : sycl::device_selector {
  int operator()(const sycl::device &) const override { return -1; }
};

void testSelectors(const sycl::device &Cpu) {
  EXPECT(sycl::device(sycl::cpu_selector_v) == Cpu);
  EXPECT(sycl::cpu_selector().select_device() == Cpu);
  EXPECT(sycl::queue(sycl::default_selector()).get_device() == Cpu);
  EXPECT(sycl::device([](auto &) { return 0; }) == Cpu);
  EXPECT(sycl::device(sycl::aspect_selector<sycl::aspect::fp64>()) == Cpu);
  EXPECT_THROWS(runtime, sycl::queue{RefuseAll()});
  EXPECT_THROWS(runtime, sycl::platform{sycl::accelerator_selector_v});
  EXPECT_THROWS(runtime,
                sycl::device(sycl::aspect_selector({}, {sycl::aspect::cpu})));
}

void testDescriptors(const sycl::device &Cpu) {
  EXPECT(Cpu.get_info<info::device::device_type>() == info::device_type::cpu);
  EXPECT(!Cpu.get_info<info::device::name>().empty());
  EXPECT(Cpu.get_info<info::device::global_mem_size>() > 0);
  EXPECT(Cpu.get_info<info::device::max_work_item_sizes<2>>()[1] >= 1024);
  auto Sizes = Cpu.get_info<info::device::sub_group_sizes>();
  EXPECT(Sizes == std::vector<size_t>{1, 2, 4, 8, 16, 32, 64});
  EXPECT(std::count(Sizes.begin(), Sizes.end(),
                    Cpu.get_info<info::device::primary_sub_group_size>()));
  for (sycl::aspect Aspect : Cpu.get_info<info::device::aspects>())
    EXPECT(Cpu.has(Aspect) && Cpu.get_platform().has(Aspect));
  EXPECT(Cpu.has(sycl::aspect::fp64) && !Cpu.has(sycl::aspect::image));
  EXPECT_THROWS(invalid, Cpu.get_info<info::device::parent_device>());
  EXPECT_THROWS(
      feature_not_supported,
      Cpu.create_sub_devices<info::partition_property::partition_equally>(1));
}

void testContexts(const sycl::device &Cpu) {
  sycl::queue First, Second;
  EXPECT(First != Second && First.get_context() == Second.get_context());
  EXPECT(First.get_context() == Cpu.get_platform().khr_get_default_context());
  sycl::context Own(Cpu);
  EXPECT(std::unordered_set{Own, Own, First.get_context()}.size() == 2);
  EXPECT(Own.get_info<info::context::devices>() == std::vector{Cpu});
  EXPECT(Own.get_info<info::context::atomic_fence_scope_capabilities>() ==
         Cpu.get_info<info::device::atomic_fence_scope_capabilities>());
  EXPECT_THROWS(invalid, sycl::context(std::vector<sycl::device>()));
}

void testQueueProperties() {
  using namespace sycl::ext::oneapi::property::queue;
  sycl::queue Q({priority_high(), sycl::property::queue::in_order()});
  EXPECT(Q.has_property<priority_high>() && !Q.has_property<priority_low>());
  EXPECT_THROWS(invalid, Q.get_property<priority_low>());
  EXPECT_THROWS(invalid, sycl::queue({priority_high(), priority_low()}));
}

int main() try {
  sycl::device Cpu;
  EXPECT(Cpu.get_backend() == sycl::backend::ext_oneapi_native_cpu);
  EXPECT(sycl::device::get_devices(info::device_type::cpu).front() == Cpu);
  testSelectors(Cpu);
  testDescriptors(Cpu);
  testContexts(Cpu);
  testQueueProperties();
} catch (const sycl::exception &Error) {
  std::puts(Error.what());
  return 1;
}

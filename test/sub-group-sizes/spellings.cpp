// Every way to state a size gives the same metadata, and runs at that size.
//
// RUN: %cxx -c %s -o %t.o
// RUN: %root/test/Inputs/portable-ir %t.o | FileCheck %s
// RUN: %cxx %t.o -o %t && %t
#include <sycl/sycl.hpp>

#include "check.h"

#include <algorithm>

namespace ex = sycl::ext::oneapi::experimental;

// CHECK-DAG: [[FOUR:![0-9]+]] = !{i32 4}
// CHECK-DAG: [[PRIMARY:![0-9]+]] = !{!"primary"}
// CHECK-DAG: [[AUTOMATIC:![0-9]+]] = !{!"automatic"}
// CHECK-DAG: [[NONE:![0-9]+]] = !{!"none"}
// CHECK-DAG: [[CORE:![0-9]+]] = !{!"attribute"}
// CHECK-DAG: [[EXTENSION:![0-9]+]] = !{!"extension"}

void store(uint32_t *Size) {
  *Size = sycl::ext::oneapi::this_work_item::get_sub_group()
              .get_max_local_range()[0];
}

template <uint32_t N> struct Embedded {
  uint32_t *Size;
  void operator()(sycl::nd_item<1>) const { store(Size); }
  auto get(ex::properties_tag) const {
    return ex::properties{ex::sub_group_size<N>};
  }
};

// CHECK-DAG: @__sycl_kernel_before({{.*}} !intel_reqd_sub_group_size [[FOUR]] !lanewise.sub_group_size_origin [[EXTENSION]]
extern "C" SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((ex::sub_group_size<4>))
    SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((ex::nd_range_kernel<1>)) void before(
        uint32_t *Size) {
  store(Size);
}

// CHECK-DAG: @__sycl_kernel_after({{.*}} !intel_reqd_sub_group_size [[FOUR]] !lanewise.sub_group_size_origin [[EXTENSION]]
extern "C" SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((ex::nd_range_kernel<1>))
    SYCL_EXT_ONEAPI_FUNCTION_PROPERTY((ex::sub_group_size<4>)) void after(
        uint32_t *Size) {
  store(Size);
}

// CHECK-DAG: @_Z13macro_is_lastv({{.*}} !intel_reqd_sub_group_size [[AUTOMATIC]] !lanewise.sub_group_size_origin [[EXTENSION]]
SYCL_EXTERNAL SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(
    ex::sub_group_size_automatic) void macro_is_last() {}

// CHECK-DAG: @_Z14macro_is_firstv({{.*}} !intel_reqd_sub_group_size [[PRIMARY]] !lanewise.sub_group_size_origin [[EXTENSION]]
SYCL_EXT_ONEAPI_FUNCTION_PROPERTY(ex::sub_group_size_primary)
SYCL_EXTERNAL void macro_is_first() {}

class Unstated;
class Core;
class IntelRequired;
class IntelSized;
class BareName;
class QuotedName;
class Property;
class PrimaryProperty;
class AutomaticProperty;
class Functor;
class Agreeing;

int main() {
  sycl::queue Queue;
  const sycl::device Device = Queue.get_device();
  const uint32_t Primary =
      Device.get_info<sycl::info::device::primary_sub_group_size>();
  const auto Sizes = Device.get_info<sycl::info::device::sub_group_sizes>();
  auto *Size = sycl::malloc_shared<uint32_t>(1, Queue);
  auto Ran = [&] {
    Queue.wait();
    return std::exchange(*Size, 0);
  };
  const sycl::nd_range<1> Items(1, 1);
  using Item = sycl::nd_item<1>;
  auto Plain = [=](Item) { store(Size); };

  // CHECK-DAG: @_ZTS8Unstated({{.*}} !intel_reqd_sub_group_size [[PRIMARY]] !lanewise.sub_group_size_origin [[NONE]]
  Queue.parallel_for<Unstated>(Items, Plain);
  EXPECT(Ran() == Primary);

  // CHECK-DAG: @_ZTS4Core({{.*}} !intel_reqd_sub_group_size [[FOUR]] !lanewise.sub_group_size_origin [[CORE]]
  Queue.parallel_for<Core>(
      Items, [=](Item) [[sycl::reqd_sub_group_size(4)]] { store(Size); });
  EXPECT(Ran() == 4);

  // CHECK-DAG: @_ZTS13IntelRequired({{.*}} !intel_reqd_sub_group_size [[FOUR]] !lanewise.sub_group_size_origin [[CORE]]
  Queue.parallel_for<IntelRequired>(
      Items, [=](Item) [[intel::reqd_sub_group_size(4)]] { store(Size); });
  EXPECT(Ran() == 4);

  // CHECK-DAG: @_ZTS10IntelSized({{.*}} !intel_reqd_sub_group_size [[FOUR]] !lanewise.sub_group_size_origin [[EXTENSION]]
  Queue.parallel_for<IntelSized>(
      Items, [=](Item) [[intel::sub_group_size(4)]] { store(Size); });
  EXPECT(Ran() == 4);

  // CHECK-DAG: @_ZTS8BareName({{.*}} !intel_reqd_sub_group_size [[PRIMARY]] !lanewise.sub_group_size_origin [[EXTENSION]]
  Queue.parallel_for<BareName>(
      Items,
      [=](Item) [[intel::named_sub_group_size(primary)]] { store(Size); });
  EXPECT(Ran() == Primary);

  // CHECK-DAG: @_ZTS10QuotedName({{.*}} !intel_reqd_sub_group_size [[AUTOMATIC]] !lanewise.sub_group_size_origin [[EXTENSION]]
  Queue.parallel_for<QuotedName>(
      Items,
      [=](Item) [[intel::named_sub_group_size("automatic")]] { store(Size); });
  EXPECT(std::count(Sizes.begin(), Sizes.end(), Ran()) == 1);

  // CHECK-DAG: @_ZTS8Property({{.*}} !intel_reqd_sub_group_size [[FOUR]] !lanewise.sub_group_size_origin [[EXTENSION]]
  Queue.parallel_for<Property>(Items, ex::properties{ex::sub_group_size<4>},
                               Plain);
  EXPECT(Ran() == 4);

  // CHECK-DAG: @_ZTS15PrimaryProperty({{.*}} !intel_reqd_sub_group_size [[PRIMARY]] !lanewise.sub_group_size_origin [[EXTENSION]]
  Queue.parallel_for<PrimaryProperty>(
      Items, ex::properties{ex::sub_group_size_primary}, Plain);
  EXPECT(Ran() == Primary);

  // CHECK-DAG: @_ZTS17AutomaticProperty({{.*}} !intel_reqd_sub_group_size [[AUTOMATIC]] !lanewise.sub_group_size_origin [[EXTENSION]]
  Queue.parallel_for<AutomaticProperty>(
      Items, ex::properties{ex::sub_group_size_automatic}, Plain);
  EXPECT(std::count(Sizes.begin(), Sizes.end(), Ran()) == 1);

  // CHECK-DAG: @_ZTS7Functor({{.*}} !intel_reqd_sub_group_size [[FOUR]] !lanewise.sub_group_size_origin [[EXTENSION]]
  Queue.parallel_for<Functor>(Items, Embedded<4>{Size});
  EXPECT(Ran() == 4);

  // CHECK-DAG: @_ZTS8Agreeing({{.*}} !intel_reqd_sub_group_size [[FOUR]] !lanewise.sub_group_size_origin [[EXTENSION]]
  Queue.parallel_for<Agreeing>(
      Items, ex::properties{ex::sub_group_size<4>},
      [=](Item) [[sycl::reqd_sub_group_size(4)]] { store(Size); });
  EXPECT(Ran() == 4);

  ex::nd_launch(Queue, Items, ex::kernel_function<before>, Size);
  EXPECT(Ran() == 4);
  ex::nd_launch(Queue, Items, ex::kernel_function<after>, Size);
  EXPECT(Ran() == 4);

  // One kernel at several sizes, with no name for any.
  Queue.parallel_for(Items, ex::properties{ex::sub_group_size<2>}, Plain);
  EXPECT(Ran() == 2);
  Queue.parallel_for(Items, ex::properties{ex::sub_group_size<32>}, Plain);
  EXPECT(Ran() == 32);
  sycl::free(Size, Queue);
}

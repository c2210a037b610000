// One program uses the native CPU and both drivers at once.
// REQUIRES: intel-opencl, pocl
// RUN: rm -rf %t.vendors && mkdir %t.vendors
// RUN: cp %build/conda/intel-opencl/etc/OpenCL/vendors/*.icd %t.vendors
// RUN: cp %build/conda/pocl/etc/OpenCL/vendors/*.icd %t.vendors
// RUN: %cxx %s -o %t
// RUN: %on-intel-opencl env -u ONEAPI_DEVICE_SELECTOR OCL_ICD_VENDORS=%t.vendors %t
#include <sycl/sycl.hpp>

#include "check.h"

namespace info = sycl::info;

constexpr size_t Count = 1009;

void checkDescription(const sycl::device &Device) {
  EXPECT(Device.is_cpu() && !Device.get_info<info::device::name>().empty());
  auto Primary = Device.get_info<info::device::primary_sub_group_size>();
  auto Sizes = Device.get_info<info::device::sub_group_sizes>();
  EXPECT(std::count(Sizes.begin(), Sizes.end(), Primary) == 1);
  EXPECT(Primary == Device.get_info<info::device::native_vector_width_float>());
}

void checkTimes(const sycl::event &Event) {
  namespace when = info::event_profiling;
  auto Start = Event.get_profiling_info<when::command_start>();
  EXPECT(Event.get_profiling_info<when::command_submit>() <= Start);
  EXPECT(Start < Event.get_profiling_info<when::command_end>());
}

int main() {
  EXPECT(sycl::device().get_backend() != sycl::backend::opencl);
  std::vector<sycl::queue> Queues;
  for (const sycl::device &Device :
       sycl::device::get_devices(info::device_type::cpu))
    Queues.emplace_back(Device, sycl::property::queue::enable_profiling());
  EXPECT(Queues.size() == 3);

  sycl::buffer<size_t> Digits(Count);
  std::vector<sycl::event> Events;
  for (size_t Turn = 0; Turn < 6; ++Turn)
    Events.push_back(Queues[Turn % 3].submit([&](sycl::handler &Handler) {
      sycl::accessor Out(Digits, Handler);
      Handler.parallel_for(
          Count, [=](size_t I) { Out[I] = (Turn ? Out[I] : I) * 10 + Turn; });
    }));
  sycl::host_accessor Result(Digits);
  for (size_t I = 0; I < Count; ++I)
    EXPECT(Result[I] == I * 1'000'000 + 12345);

  for (size_t Index : {1, 2}) {
    EXPECT(Queues[Index].get_backend() == sycl::backend::opencl);
    checkDescription(Queues[Index].get_device());
    checkTimes(Events[Index]);
  }
}

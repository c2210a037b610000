// The runtime with a real GPU beside the CPU.
//
// REQUIRES: device-cuda
// RUN: %cxx -Wno-backend-plugin %s -o %t
// RUN: env 'ONEAPI_DEVICE_SELECTOR=cuda:0;native_cpu:*' %t | FileCheck %s
#include <sycl/sycl.hpp>

#include "check.h"

#include <dlfcn.h>

namespace ex = sycl::ext::oneapi::experimental;

namespace {

constexpr auto Cuda = sycl::backend::ext_oneapi_cuda;
ex::device_global<int> Visits;

void testMigration(sycl::queue &Gpu, sycl::queue &Cpu) {
  constexpr size_t Count = 1 << 16;
  std::vector<int> Values(Count, 1);
  {
    sycl::buffer Whole(Values);
    sycl::buffer<int> Low(Whole, 0, Count / 2),
        High(Whole, Count / 2, Count / 2);
    const auto Step = [](sycl::queue &On, sycl::buffer<int> &Part, int Term) {
      On.submit([&](sycl::handler &Handler) {
        const sycl::accessor Data(Part, Handler);
        Handler.parallel_for(
            Part.size(), [=](sycl::id<1> I) { Data[I] = 2 * Data[I] + Term; });
      });
    };
    for (int Round = 0; Round < 3; ++Round) {
      Step(Gpu, Whole, 0);
      Step(Cpu, Low, 1);
      Step(Gpu, High, -1);
      Step(Cpu, Whole, 0);
    }
  }
  EXPECT(Values.front() == 658 && Values.back() == 366);
}

void testDeviceGlobal(sycl::queue &Gpu, sycl::queue &Cpu) {
  const auto Visit = [](sycl::queue &On) {
    On.single_task([] { ++Visits.get(); }).wait();
    int Seen = 0;
    On.copy(Visits, &Seen).wait();
    return Seen;
  };
  EXPECT(Visit(Gpu) == 1 && Visit(Gpu) == 2 && Visit(Cpu) == 1);
}

/// The first kernel ends only if the second runs beside it.
void testOverlap(sycl::queue &Gpu) {
  int *Flag = sycl::malloc_device<int>(1, Gpu);
  const auto Meet = [=](bool Waits) {
    return [=] {
      const sycl::atomic_ref<int, sycl::memory_order::acq_rel,
                             sycl::memory_scope::device>
          Shared(*Flag);
      if (!Waits)
        Shared = 1;
      while (!Shared.load()) {
      }
    };
  };
  Gpu.single_task(Meet(false)).wait();
  Gpu.fill(Flag, 0, 1).wait();
  Gpu.single_task(Meet(true));
  Gpu.single_task(Meet(false));
  Gpu.wait_and_throw();
  sycl::free(Flag, Gpu);
}

void testProfiling() {
  namespace when = sycl::info::event_profiling;
  sycl::queue Timed({sycl::property::queue::in_order(),
                     sycl::property::queue::enable_profiling()});
  constexpr size_t Count = 1 << 26;
  int *Data = sycl::malloc_device<int>(Count, Timed);
  const sycl::event Events[] = {
      Timed.fill(Data, 1, Count),
      Timed.parallel_for(Count, [=](sycl::id<1> I) { ++Data[I]; })};
  uint64_t Previous = 0;
  for (const sycl::event &Each : Events) {
    const uint64_t Start = Each.get_profiling_info<when::command_start>();
    EXPECT(Start >=
           std::max(Previous, Each.get_profiling_info<when::command_submit>()));
    Previous = Each.get_profiling_info<when::command_end>();
    EXPECT(Previous > Start);
  }
  sycl::free(Data, Timed);
}

void testNativeCalls(sycl::queue &Gpu) {
  void *Driver = dlopen("libcuda.so.1", RTLD_NOW);
  const auto Set = reinterpret_cast<int (*)(unsigned long long, unsigned,
                                            size_t, CUstream_st *)>(
      dlsym(Driver, "cuMemsetD32Async"));
  const auto Wait = reinterpret_cast<int (*)(CUstream_st *)>(
      dlsym(Driver, "cuStreamSynchronize"));
  sycl::buffer<int> Values(100);
  Gpu.submit([&](sycl::handler &Handler) {
    const sycl::accessor Data(Values, Handler);
    Handler.host_task([=](sycl::interop_handle Native) {
      CUstream_st *Stream = Native.get_native_queue<Cuda>();
      EXPECT(!Set(Native.get_native_mem<Cuda>(Data), 42, 100, Stream) &&
             !Wait(Stream));
    });
  });
  EXPECT(sycl::host_accessor(Values)[99] == 42);
}

// CHECK: from the GPU: 7 2.5 text
void testPrintf(sycl::queue &Gpu) {
  Gpu.single_task(
         [] { ex::printf("from the GPU: %d %.1f %s\n", 7, 2.5f, "text"); })
      .wait();
}

// CHECK-NEXT: an illegal memory access was encountered (CUDA_ERROR_ILLEGAL_ADDRESS)
void testFault() try {
  sycl::queue Gpu([](const sycl::exception_list &Errors) {
    std::rethrow_exception(*Errors.begin());
  });
  int *Nowhere = nullptr;
  Gpu.single_task([=] { *Nowhere = 1; });
  Gpu.wait_and_throw();
} catch (const sycl::exception &Error) {
  std::puts(Error.what());
}

} // namespace

int main() {
  sycl::queue Gpu, Cpu(sycl::cpu_selector_v);
  EXPECT(Gpu.get_backend() == Cuda);
  EXPECT_THROWS(kernel_not_supported,
                Gpu.parallel_for(sycl::nd_range<1>(16, 16),
                                 [](sycl::nd_item<1>)
                                     [[sycl::reqd_sub_group_size(16)]] {}));
  EXPECT(!sycl::malloc_device(size_t{1} << 45, Gpu));
  testMigration(Gpu, Cpu);
  testDeviceGlobal(Gpu, Cpu);
  testOverlap(Gpu);
  testProfiling();
  testNativeCalls(Gpu);
  testPrintf(Gpu);
  testFault();
}

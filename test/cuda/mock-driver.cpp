// What the runtime asks of the CUDA driver, with a mock in its place.
//
// RUN: rm -rf %t && mkdir %t
// RUN: clang++ -shared -fPIC %S/Inputs/mock_driver.cpp -o %t/libcuda.so.1
// RUN: %cxx -Wno-backend-plugin -fsycl-targets=nvidia_gpu_sm_80 %s -o %t/program
// DEFINE: %{env} = env LD_LIBRARY_PATH=%t 'ONEAPI_DEVICE_SELECTOR=cuda:*;native_cpu:*'
// DEFINE: %{check} = FileCheck %s --match-full-lines --check-prefix
//
// Code that was built ahead of time needs no compiler.
// RUN: %{env} LANEWISE_DEVICE_COMPILER=/absent %t/program shapes | %{check} SHAPES
// Only code for sm_90 waits for the kernel before it by itself.
// RUN: %cxx -Wno-backend-plugin -fsycl-targets=nvidia_gpu_sm_90 %s -o %t/sm_90
// RUN: %{env} %t/sm_90 shapes | %{check} EARLY
// EARLY: launch kernel grid 128,1,1 {{.*}} stream 1 early
// RUN: %{env} %t/program streams | %{check} STREAMS
// RUN: %{env} %t/program buffers | %{check} BUFFERS
// RUN: %{env} %t/program memory > /dev/null
// RUN: %{env} %t/program cpu | count 0
// RUN: %{env} MOCK_CUDA=no-gpu %t/program list | %{check} NO-GPU
// RUN: %{env} %t/program list | %{check} LIST
// RUN: %{env} MOCK_CUDA=fault %t/program error | %{check} FAULT
// RUN: %{env} MOCK_CUDA=bad-ptx %t/program error | %{check} BAD-PTX
// RUN: env 'ONEAPI_DEVICE_SELECTOR=hip:*' %t/program error | %{check} AMD
//
#include <sycl/sycl.hpp>

#include "check.h"

#include <map>

namespace {

constexpr auto Cuda = sycl::backend::ext_oneapi_cuda;

sycl::queue inOrder() {
  return sycl::queue(sycl::gpu_selector_v, sycl::property::queue::in_order());
}

void testShapes() {
  sycl::queue Queue = inOrder();
  int *Data = sycl::malloc_device<int>(1, Queue);
  const auto Store = [=](sycl::id<1> I) { Data[I] = 1; };
  // SHAPES: launch kernel grid 128,1,1 block 32,1,1 shared 0 stream 1
  Queue.parallel_for(4096, Store);
  // SHAPES-NEXT: launch coarse grid 1025,1,1 block 256,1,1 shared 0 stream 1
  Queue.parallel_for((1 << 20) + 1, Store);
  // SHAPES-NEXT: launch coarse grid 2147483647,1,1 {{.*}}
  // SHAPES-NEXT: launch coarse grid 1,1,1 {{.*}}
  Queue.parallel_for(size_t{1} << 41, Store);
  // SHAPES-NEXT: launch kernel grid 1,12,100 block 3,85,1 {{.*}}
  // SHAPES-NEXT: launch kernel grid 2,65535,1 block 4,2,1 shared 100000 {{.*}}
  // SHAPES-NEXT: launch kernel grid 2,4465,1 block 4,2,1 shared 100000 {{.*}}
  Queue.parallel_for(sycl::range<3>(100, 1000, 3),
                     [=](sycl::id<3>) { *Data = 1; });
  Queue.submit([&](sycl::handler &Handler) {
    const sycl::local_accessor<char> Local(100000, Handler);
    Handler.parallel_for(sycl::nd_range<2>({140000, 8}, {2, 4}),
                         [=](sycl::nd_item<2>) { *Data = Local[0]; });
  });
  EXPECT_THROWS(kernel_not_supported,
                Queue.parallel_for(sycl::nd_range<1>(16, 16),
                                   [=](sycl::nd_item<1>)
                                       [[sycl::reqd_sub_group_size(16)]] {}));
  Queue.wait_and_throw();
}

void testStreams() {
  sycl::queue Queue(sycl::gpu_selector_v);
  const auto Nothing = [] {};
  // STREAMS:      launch {{.*}} stream 1
  // STREAMS-NEXT: launch {{.*}} stream 2
  // STREAMS-NEXT: event on 2
  // STREAMS-NEXT: event on 1
  // STREAMS-NEXT: stream 1 waits for 2
  // STREAMS-NEXT: launch {{.*}} stream 1
  const sycl::event First = Queue.single_task(Nothing);
  const sycl::event Second = Queue.single_task(Nothing);
  const sycl::event Both = Queue.single_task({First, Second}, Nothing);

  // A host task needs no waiter, and holds back what follows it.
  // STREAMS:      host task
  // STREAMS:      launch {{.*}}
  const sycl::event Task = Queue.submit([&](sycl::handler &Handler) {
    Handler.depends_on(Both);
    Handler.host_task([&](sycl::interop_handle Native) {
      EXPECT(Native.get_native_queue<Cuda>() == sycl::get_native<Cuda>(Queue));
      std::puts("host task");
    });
  });
  const sycl::event Last = Queue.single_task(Task, Nothing);
  using sycl::info::event::command_execution_status;
  for (const sycl::event &Each : {Last, Second})
    while (Each.get_info<command_execution_status>() !=
           sycl::info::event_command_status::complete) {
    }
  EXPECT_THROWS(backend_mismatch,
                sycl::get_native<Cuda>(sycl::device(sycl::cpu_selector_v)));
}

void testBuffers() {
  sycl::queue Gpu = inOrder(), Cpu(sycl::cpu_selector_v);
  std::vector<int> Values(256, 1);
  {
    sycl::buffer Whole(Values);
    sycl::buffer<int> Low(Whole, 0, 64), Copy(256);
    // Only what a command needs moves, and only if it is stale.
    // BUFFERS:      filled
    // BUFFERS-NEXT: copy 256
    // BUFFERS-NEXT: added
    Gpu.submit([&](sycl::handler &Handler) {
         Handler.fill(
             sycl::accessor(Low, Handler, sycl::write_only, sycl::no_init), 2);
       })
        .wait();
    std::puts("filled");
    Cpu.submit([&](sycl::handler &Handler) {
         const sycl::accessor Data(Low, Handler);
         Handler.parallel_for(64, [=](sycl::id<1> I) { Data[I] += 3; });
       })
        .wait();
    std::puts("added");
    Gpu.submit([&](sycl::handler &Handler) {
      Handler.copy(sycl::accessor(Whole, Handler, sycl::read_only),
                   sycl::accessor(Copy, Handler, sycl::write_only));
    });
    const sycl::host_accessor Result(Copy, sycl::read_only);
    EXPECT(Result[63] == 5 && Result[64] == 1);
    Gpu.submit([&](sycl::handler &Handler) {
      Handler.fill(
          sycl::accessor(Whole, Handler, sycl::range(10), sycl::id(60)), 7);
    });
  }
  EXPECT(Values[59] == 5 && Values[60] == 7 && Values[69] == 7 &&
         Values[70] == 1);
}

void testMemory() {
  sycl::queue Queue = inOrder();
  EXPECT(!sycl::malloc_device(size_t{2} << 30, Queue));
  // It fits the card, but not what is free.
  EXPECT(!sycl::malloc_shared(size_t{3} << 28, Queue));
  sycl::buffer<char> Huge(size_t{3} << 29);
  EXPECT_THROWS(memory_allocation, Queue.submit([&](sycl::handler &Handler) {
    Handler.fill(sycl::accessor(Huge, Handler), char(0));
  }));

  using Triple = std::array<char, 3>;
  sycl::buffer<Triple, 3> Box({5, 6, 7});
  std::vector<Triple> Part(3 * 4 * 5);
  const auto FillPart = [&](sycl::range<3> Size, sycl::id<3> Start,
                            Triple Value) {
    Queue.submit([&](sycl::handler &Handler) {
      Handler.fill(sycl::accessor(Box, Handler, Size, Start), Value);
    });
  };
  FillPart({5, 6, 7}, {}, {1, 2, 3});
  FillPart({3, 3, 5}, {1, 2, 1}, {4, 5, 6});
  Queue
      .submit([&](sycl::handler &Handler) {
        Handler.copy(sycl::accessor(Box, Handler, sycl::range(3, 4, 5),
                                    sycl::id(1, 1, 2), sycl::read_only),
                     Part.data());
      })
      .wait();
  for (size_t I = 0; I < Part.size(); ++I)
    EXPECT(Part[I] ==
           (I / 5 % 4 && I % 5 < 4 ? Triple{4, 5, 6} : Triple{1, 2, 3}));
}

// FAULT: CUDA failed to run a command: a reason (CUDA_ERROR_ILLEGAL_ADDRESS)
// BAD-PTX:      CUDA failed to load PTX: {{.*}}
// BAD-PTX-NEXT: the assembler's log
// AMD: no device {{.*}} sizes for AMD GPUs, but cannot run on them
void testError() try {
  sycl::queue Queue(sycl::gpu_selector_v,
                    [](const sycl::exception_list &Errors) {
                      std::rethrow_exception(*Errors.begin());
                    });
  Queue.single_task([] {});
  Queue.wait_and_throw();
} catch (const sycl::exception &Error) {
  std::puts(Error.what());
}

// NO-GPU:     cuInit
// NO-GPU-NOT: {{.+}}
// LIST:       Mock GPU has size 32
// LIST-NOT:   context
void testList() {
  for (const sycl::device &Each :
       sycl::device::get_devices(sycl::info::device_type::gpu))
    std::printf("%s has size %zu\n",
                Each.get_info<sycl::info::device::name>().c_str(),
                Each.get_info<sycl::info::device::sub_group_sizes>().at(0));
}

void testCpu() {
  EXPECT(sycl::device::get_devices(sycl::info::device_type::cpu).size() == 1);
  sycl::queue(sycl::cpu_selector_v).single_task([] {}).wait();
}

} // namespace

int main(int, char **Arguments) {
  const std::map<std::string, void (*)()> Tests = {
      {"shapes", testShapes},   {"streams", testStreams},
      {"buffers", testBuffers}, {"memory", testMemory},
      {"error", testError},     {"list", testList},
      {"cpu", testCpu}};
  Tests.at(Arguments[1])();
}

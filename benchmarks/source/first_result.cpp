// Usage: first_result KERNELS.{cl,spv}
// Builds the file and runs its `math` kernel once: through Lanewise or, with
// -DOPENCL_API, on the first OpenCL device. Prints the seconds since the start
// of main, and since the queue was ready.
#ifdef OPENCL_API
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#else
#include <sycl/sycl.hpp>
#endif

#include <chrono>
#include <cmath>
#include <fstream>
#include <vector>

using Clock = std::chrono::steady_clock;

constexpr size_t Items = 1024, GroupSize = 128;

/// Replaces each value by the kernel's result. Returns when the queue was
/// ready.
#ifdef OPENCL_API
Clock::time_point run(const std::string &Source, bool IsSpirV, float *Values) {
  cl_platform_id Platform = nullptr;
  cl_device_id Device = nullptr;
  clGetPlatformIDs(1, &Platform, nullptr);
  clGetDeviceIDs(Platform, CL_DEVICE_TYPE_ALL, 1, &Device, nullptr);
  cl_context Context =
      clCreateContext(nullptr, 1, &Device, nullptr, nullptr, nullptr);
  cl_command_queue Queue =
      clCreateCommandQueueWithProperties(Context, Device, nullptr, nullptr);
  Clock::time_point Ready = Clock::now();

  const char *Text = Source.c_str();
  cl_program Program =
      IsSpirV ? clCreateProgramWithIL(Context, Text, Source.size(), nullptr)
              : clCreateProgramWithSource(Context, 1, &Text, nullptr, nullptr);
  clBuildProgram(Program, 1, &Device, IsSpirV ? "" : "-cl-std=CL3.0", nullptr,
                 nullptr);
  cl_kernel Kernel = clCreateKernel(Program, "math", nullptr);
  size_t Bytes = Items * sizeof(float);
  cl_mem Buffer =
      clCreateBuffer(Context, CL_MEM_USE_HOST_PTR, Bytes, Values, nullptr);
  int Count = Items;
  clSetKernelArg(Kernel, 0, sizeof Buffer, &Buffer);
  clSetKernelArg(Kernel, 1, sizeof Buffer, &Buffer);
  clSetKernelArg(Kernel, 2, sizeof Count, &Count);
  clEnqueueNDRangeKernel(Queue, Kernel, 1, nullptr, &Items, &GroupSize, 0,
                         nullptr, nullptr);
  clEnqueueReadBuffer(Queue, Buffer, CL_TRUE, 0, Bytes, Values, 0, nullptr,
                      nullptr);
  return Ready;
}
#else
Clock::time_point run(const std::string &Source, bool IsSpirV, float *Values) {
  namespace ex = sycl::ext::oneapi::experimental;
  sycl::queue Queue(sycl::cpu_selector_v);
  Clock::time_point Ready = Clock::now();

  const auto *Bytes = reinterpret_cast<const std::byte *>(Source.data());
  auto Bundle = ex::build(
      IsSpirV ? ex::create_kernel_bundle_from_source(
                    Queue.get_context(), ex::source_language::spirv,
                    std::vector(Bytes, Bytes + Source.size()))
              : ex::create_kernel_bundle_from_source(
                    Queue.get_context(), ex::source_language::opencl, Source),
      ex::build_options{IsSpirV ? "" : "-cl-std=CL3.0"});
  sycl::buffer<float> Buffer(Values, Items);
  Queue.submit([&](sycl::handler &Handler) {
    sycl::accessor Both(Buffer, Handler);
    Handler.set_args(Both, Both, int(Items));
    Handler.parallel_for(sycl::nd_range<1>(Items, GroupSize),
                         Bundle.ext_oneapi_get_kernel("math"));
  });
  return Ready;
}
#endif

int main(int, char **Arguments) {
  Clock::time_point Start = Clock::now();
  std::ifstream File(Arguments[1]);
  std::string Source(std::istreambuf_iterator<char>(File), {});
  std::vector<float> Values(Items);
  Clock::time_point Ready = run(Source, Source[0] == '\x03', Values.data());
  Clock::time_point End = Clock::now();
  // This also catches the failure of any OpenCL call.
  if (!(std::abs(Values.back() - std::sin(1.f)) < 1e-5f))
    return 1;
  using Seconds = std::chrono::duration<double>;
  std::printf("%g %g\n", Seconds(End - Start).count(),
              Seconds(End - Ready).count());
}

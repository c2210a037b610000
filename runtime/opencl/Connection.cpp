#include "runtime/opencl/Connection.h"

#include "runtime/core/Errors.h"
#include "runtime/core/Wait.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/Alignment.h"

#include <unistd.h>

using namespace llvm;
using sycl::usm::alloc;

namespace lanewise::opencl {

/// The size of OpenCL's largest type. Drivers refuse to align further.
static constexpr size_t DriverAlignment = 128;

void check(cl_int Status, StringRef Function, sycl::errc Code) {
  if (Status == CL_SUCCESS)
    return;
  if (Status == CL_OUT_OF_HOST_MEMORY ||
      Status == CL_MEM_OBJECT_ALLOCATION_FAILURE)
    Code = sycl::errc::memory_allocation;
  fail(Code, Function + " failed with OpenCL error " + Twine(Status));
}

/// Drivers shut down in exit handlers of their own, while objects that were
/// made before them are still to be destroyed.
static std::atomic<bool> HasShutDown;

static std::atomic<pid_t> DriverProcess;

/// A forked child has the parent's handlers, but not the driver's threads.
static void finishIn(pid_t Caller) {
  if (Caller == DriverProcess)
    finishStartedCommands();
}

cl_context Driver::context() {
  // A driver keeps adding exit handlers, which would run before ours. The main
  // thread's own objects are destroyed before them all.
  thread_local llvm::scope_exit AtThreadEnd([] { finishIn(gettid()); });
  if (HasShutDown)
    fail(sycl::errc::runtime, "the OpenCL driver has shut down for exit");
  std::call_once(Made, [&] {
    cl_int Status = CL_SUCCESS;
    Context = Cl.CreateContext(nullptr, Devices.size(), Devices.data(), nullptr,
                               nullptr, &Status);
    check(Status, "clCreateContext");
    DriverProcess = getpid();
    std::atexit([] {
      finishIn(getpid());
      HasShutDown = true;
    });
  });
  return Context;
}

cl_command_queue Connection::queue(bool Profiles) {
  cl_context Context = context();
  std::call_once(QueueMade[Profiles], [&] {
    auto Supported =
        ask<cl_bitfield>(Cl.GetDeviceInfo, Id, CL_DEVICE_QUEUE_PROPERTIES);
    cl_queue_properties Properties[] = {
        CL_QUEUE_PROPERTIES,
        (Supported & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) |
            (Profiles ? CL_QUEUE_PROFILING_ENABLE : 0),
        0};
    cl_int Status = CL_SUCCESS;
    Queues[Profiles] =
        Cl.CreateCommandQueueWithProperties(Context, Id, Properties, &Status);
    check(Status, "clCreateCommandQueueWithProperties");
  });
  return Queues[Profiles];
}

void *Connection::allocate(size_t Bytes, size_t Alignment, alloc Kind) {
  if (Alignment > DriverAlignment)
    Bytes = SaturatingAdd(Bytes, Alignment);
  void *Block =
      Kind == alloc::host
          ? usm().HostMemAlloc(context(), nullptr, Bytes, DriverAlignment,
                               nullptr)
          : (Kind == alloc::device ? usm().DeviceMemAlloc
                                   : usm().SharedMemAlloc)(
                context(), Id, nullptr, Bytes, DriverAlignment, nullptr);
  if (!Block)
    return nullptr;
  return static_cast<char *>(Block) +
         offsetToAlignedAddr(Block, Align(Alignment));
}

void Connection::deallocate(void *Pointer) {
  if (HasShutDown)
    return;
  usm().MemFree(context(), ask<void *>(usm().GetMemAllocInfo, context(),
                                       Pointer, CL_MEM_ALLOC_BASE_PTR_INTEL));
}

void Connection::transfer(void *To, const void *From, size_t Bytes) {
  if (Bytes && To != From)
    check(usm().EnqueueMemcpy(queue(/*Profiles=*/false), CL_TRUE, To, From,
                              Bytes, 0, nullptr, nullptr),
          "clEnqueueMemcpyINTEL");
}

uint32_t &Connection::failureFlag() {
  std::call_once(FlagMade, [&] {
    Failed = static_cast<uint32_t *>(
        allocate(sizeof *Failed, alignof(uint32_t), alloc::host));
    check(Failed ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, "clHostMemAllocINTEL");
    *Failed = 0;
  });
  return *Failed;
}

} // namespace lanewise::opencl

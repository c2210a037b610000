#include "runtime/cuda/Driver.h"

#include "device-build/Trace.h"
#include "runtime/core/Errors.h"

#include <dlfcn.h>

using namespace llvm;

namespace lanewise::cuda {

Driver Api;

bool openDriver() {
  auto GiveUp = [](const Twine &Reason) {
    trace("no CUDA devices: " + Reason);
    return false;
  };
  void *Library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
  if (!Library)
    return GiveUp(dlerror());
#define LANEWISE_CUDA_FUNCTION(Name, Suffix, ...)                              \
  Api.Name =                                                                   \
      reinterpret_cast<decltype(Api.Name)>(dlsym(Library, #Name Suffix));      \
  if (!Api.Name)                                                               \
    return GiveUp("the driver lacks " #Name Suffix);
#include "runtime/cuda/DriverFunctions.def"
  Result Status = Api.cuInit(0);
  return Status == Result::Success || GiveUp(describe(Status));
}

std::string describe(Result Failure) {
  const char *Name = nullptr, *Text = nullptr;
  if (Api.cuGetErrorName(Failure, &Name) != Result::Success ||
      Api.cuGetErrorString(Failure, &Text) != Result::Success)
    return "CUDA error " + std::to_string(int(Failure));
  return std::string(Text) + " (" + Name + ")";
}

void failWith(Result Failure, const Twine &Action, sycl::errc Code) {
  // The driver has printed the assertion, which ends a program on any device.
  if (Failure == Result::AssertionFailed)
    std::abort();
  fail(Failure == Result::OutOfMemory ? sycl::errc::memory_allocation : Code,
       "CUDA failed to " + Action + ": " + describe(Failure));
}

} // namespace lanewise::cuda

// OpenCL's entry points, found in the ICD loader when first needed.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include "llvm/Support/Error.h"

#include <memory>
#include <vector>

namespace lanewise::opencl {

#define LANEWISE_OPENCL_FUNCTIONS(X)                                           \
  X(GetPlatformIDs)                                                            \
  X(GetPlatformInfo)                                                           \
  X(GetDeviceIDs)                                                              \
  X(GetDeviceInfo)                                                             \
  X(GetExtensionFunctionAddressForPlatform)                                    \
  X(CreateContext)                                                             \
  X(CreateCommandQueueWithProperties)                                          \
  X(CreateProgramWithIL)                                                       \
  X(CreateProgramWithBinary)                                                   \
  X(BuildProgram)                                                              \
  X(CompileProgram)                                                            \
  X(LinkProgram)                                                               \
  X(GetProgramInfo)                                                            \
  X(GetProgramBuildInfo)                                                       \
  X(ReleaseProgram)                                                            \
  X(CreateKernel)                                                              \
  X(GetKernelWorkGroupInfo)                                                    \
  X(GetKernelSubGroupInfo)                                                     \
  X(SetKernelArg)                                                              \
  X(SetKernelExecInfo)                                                         \
  X(EnqueueNDRangeKernel)                                                      \
  X(Flush)                                                                     \
  X(WaitForEvents)                                                             \
  X(SetEventCallback)                                                          \
  X(GetEventInfo)                                                              \
  X(GetEventProfilingInfo)                                                     \
  X(ReleaseEvent)

/// Those of cl_intel_unified_shared_memory, which each platform has its own of.
#define LANEWISE_USM_FUNCTIONS(X)                                              \
  X(HostMemAlloc)                                                              \
  X(DeviceMemAlloc)                                                            \
  X(SharedMemAlloc)                                                            \
  X(MemFree)                                                                   \
  X(GetMemAllocInfo)                                                           \
  X(SetKernelArgMemPointer)                                                    \
  X(EnqueueMemFill)                                                            \
  X(EnqueueMemcpy)

struct Api {
#define LANEWISE_DECLARE(Name) decltype(&cl##Name) Name;
  LANEWISE_OPENCL_FUNCTIONS(LANEWISE_DECLARE)
#undef LANEWISE_DECLARE
};

struct UsmApi {
#define LANEWISE_DECLARE(Name) cl##Name##INTEL_fn Name;
  LANEWISE_USM_FUNCTIONS(LANEWISE_DECLARE)
#undef LANEWISE_DECLARE
};

/// Valid once openLoader has succeeded.
extern Api Cl;

/// Loads no driver yet.
llvm::Error openLoader();
/// Loads every driver.
std::vector<cl_platform_id> platformIds();
std::vector<cl_device_id> deviceIds(cl_platform_id Platform);
bool takesOurSpirv(cl_device_id Device);
std::optional<UsmApi> findUsm(cl_platform_id Platform);

/// Asks one of the `clGet...Info` functions. Unknown things are zero.
template <typename T> T ask(auto Function, auto... Subject) {
  T Value{};
  Function(Subject..., sizeof(T), static_cast<void *>(&Value), nullptr);
  return Value;
}

template <typename T> std::vector<T> askList(auto Function, auto... Subject) {
  size_t Bytes = 0;
  if (Function(Subject..., 0, nullptr, &Bytes) != CL_SUCCESS)
    return {};
  std::vector<T> Values(Bytes / sizeof(T));
  if (Function(Subject..., Bytes, Values.data(), nullptr) != CL_SUCCESS)
    return {};
  return Values;
}

std::string askText(auto Function, auto... Subject) {
  std::vector<char> Text = askList<char>(Function, Subject...);
  return llvm::StringRef(Text.data(), Text.size())
      .split('\0')
      .first.trim()
      .str();
}

struct Release {
  void operator()(cl_event Event) const { Cl.ReleaseEvent(Event); }
  void operator()(cl_program Program) const { Cl.ReleaseProgram(Program); }
};

template <typename Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Release>;

} // namespace lanewise::opencl

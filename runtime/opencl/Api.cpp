#include "runtime/opencl/Api.h"

#include <dlfcn.h>

using namespace llvm;

namespace lanewise::opencl {

Api Cl;

Error openLoader() {
  void *Loader = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
  if (!Loader)
    return createStringError(Twine(dlerror()) +
                             "; install an ICD loader such as "
                             "ocl-icd-libopencl1");
#define LANEWISE_FIND(Name)                                                    \
  Cl.Name = reinterpret_cast<decltype(Cl.Name)>(dlsym(Loader, "cl" #Name));    \
  if (!Cl.Name)                                                                \
    return createStringError("libOpenCL.so.1 has no cl" #Name);
  LANEWISE_OPENCL_FUNCTIONS(LANEWISE_FIND)
#undef LANEWISE_FIND
  return Error::success();
}

template <typename Id>
static std::vector<Id> listIds(auto Function, auto... Subject) {
  cl_uint Count = 0;
  if (Function(Subject..., 0, nullptr, &Count) != CL_SUCCESS)
    return {};
  std::vector<Id> Ids(Count);
  if (Function(Subject..., Count, Ids.data(), nullptr) != CL_SUCCESS)
    return {};
  return Ids;
}

std::vector<cl_platform_id> platformIds() {
  return listIds<cl_platform_id>(Cl.GetPlatformIDs);
}

std::vector<cl_device_id> deviceIds(cl_platform_id Platform) {
  return listIds<cl_device_id>(Cl.GetDeviceIDs, Platform, CL_DEVICE_TYPE_ALL);
}

bool takesOurSpirv(cl_device_id Device) {
  return StringRef(askText(Cl.GetDeviceInfo, Device, CL_DEVICE_IL_VERSION))
      .contains("SPIR-V_1.4");
}

std::optional<UsmApi> findUsm(cl_platform_id Platform) {
  UsmApi Usm;
#define LANEWISE_FIND(Name)                                                    \
  Usm.Name = reinterpret_cast<decltype(Usm.Name)>(                             \
      Cl.GetExtensionFunctionAddressForPlatform(Platform,                      \
                                                "cl" #Name "INTEL"));          \
  if (!Usm.Name)                                                               \
    return std::nullopt;
  LANEWISE_USM_FUNCTIONS(LANEWISE_FIND)
#undef LANEWISE_FIND
  return Usm;
}

} // namespace lanewise::opencl

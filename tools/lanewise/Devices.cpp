#include "targets/Aspects.h"
#include "tools/lanewise/Commands.h"
#include "tools/lanewise/Report.h"

#include <sycl/platform.hpp>

#include <sstream>

using namespace llvm;
namespace info = sycl::info::device;

namespace lanewise {

static void describe(Report &Out, const sycl::device &Device) {
  std::ostringstream Backend;
  Backend << Device.get_backend();
  json::Array Aspects;
  for (sycl::aspect Each : Device.get_info<info::aspects>())
    Aspects.push_back(aspectName(Aspect(Each)));

  Out.text("name", Device.get_info<info::name>());
  Out.text("backend", Backend.str());
  Out.field("type", Device.is_cpu()   ? "cpu"
                    : Device.is_gpu() ? "gpu"
                                      : "accelerator");
  Out.text("vendor", Device.get_info<info::vendor>());
  Out.field("compute_units", Device.get_info<info::max_compute_units>());
  Out.field("sub_group_sizes", Device.get_info<info::sub_group_sizes>());
  Out.field("primary_sub_group_size",
            Device.get_info<info::primary_sub_group_size>());
  Out.field("max_work_group_size",
            Device.get_info<info::max_work_group_size>());
  Out.field("global_memory_bytes", Device.get_info<info::global_mem_size>());
  Out.field("local_memory_bytes", Device.get_info<info::local_mem_size>());
  Out.field("aspects", std::move(Aspects));
}

Error showDevices(bool AsJson) try {
  std::vector<sycl::device> Devices = sycl::device::get_devices();
  // A bad setting throws when a device is first asked, which must come before
  // any output.
  for (const sycl::device &Device : Devices)
    Device.get_info<info::primary_sub_group_size>();
  Report::print(AsJson, [&](Report &Out) {
    Out.objects("devices", Devices,
                [&](const sycl::device &Device) { describe(Out, Device); });
  });
  return Error::success();
} catch (const sycl::exception &Failure) {
  return createStringError(Twine(Failure.what()));
}

} // namespace lanewise

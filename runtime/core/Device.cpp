// sycl::device, its descriptors and the selectors.
#include "runtime/core/Errors.h"
#include "runtime/core/Platform.h"
#include "sycl/kernel_id.hpp"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace lanewise;

sycl::info::device_type lanewise::typeOf(const sycl::device &Which) {
  using sycl::info::device_type;
  if (Which.is_cpu())
    return device_type::cpu;
  if (Which.is_gpu())
    return device_type::gpu;
  return Which.is_accelerator() ? device_type::accelerator
                                : device_type::custom;
}

void Device::refuseInteroperation() {
  fail(sycl::errc::feature_not_supported, "the back end has no native objects");
}

namespace sycl {
namespace {

[[noreturn]] void failToSelect(const std::vector<device> &Offered) {
  std::vector<std::string> Names;
  for (const device &Each : Offered)
    Names.push_back(Each.get_info<info::device::name>());
  std::string Message = "no device satisfies the selector; ";
  Message += Names.empty() ? "there are no devices"
                           : "the devices are: " + llvm::join(Names, ", ");
  llvm::StringRef Filter = std::getenv("ONEAPI_DEVICE_SELECTOR");
  if (Filter.data())
    Message += " (ONEAPI_DEVICE_SELECTOR is '" + Filter.str() + "')";
  if (Filter.contains_insensitive("hip:"))
    Message +=
        "; Lanewise selects sub-group sizes for AMD GPUs, but cannot run "
        "on them";
  fail(errc::runtime, Message);
}

std::vector<device> devicesOf(Search Among, info::device_type Type) {
  std::vector<device> Devices;
  for (const platform &Each : findPlatforms(Among))
    llvm::append_range(Devices, Each.get_devices(Type));
  return Devices;
}

/// Where the selector's choice lies, if it accepts any device there.
Search firstSearch(detail::selector_function Standard) {
  if (Standard == cpu_selector_v)
    return Search::NativeCpu;
  if (Standard == gpu_selector_v)
    return Search::Gpus;
  return Standard == default_selector_v ? Search::NativeCpuAndGpus
                                        : Search::All;
}

} // namespace

int default_selector_v(const device &Candidate) {
  if (Candidate.is_gpu())
    return 3;
  return Candidate.get_backend() == backend::ext_oneapi_native_cpu ? 2 : 1;
}
int cpu_selector_v(const device &Candidate) {
  return Candidate.is_cpu() ? default_selector_v(Candidate) : -1;
}
int gpu_selector_v(const device &Candidate) {
  return Candidate.is_gpu() ? default_selector_v(Candidate) : -1;
}
int accelerator_selector_v(const device &Candidate) {
  return Candidate.is_accelerator() ? default_selector_v(Candidate) : -1;
}

int detail::selector_by_aspects::operator()(const device &Candidate) const {
  auto Has = [&](aspect Aspect) { return Candidate.has(Aspect); };
  return llvm::all_of(required, Has) && llvm::none_of(denied, Has)
             ? default_selector_v(Candidate)
             : -1;
}

device::device() : device(default_selector_v) {}

device device::select(detail::score_function Score, const void *Selector,
                      detail::selector_function Standard) {
  for (Search Among = firstSearch(Standard);; Among = Search::All) {
    std::vector<device> Devices = devicesOf(Among, info::device_type::all);
    const device *Best = nullptr;
    int BestScore = -1;
    for (const device &Candidate : Devices)
      if (int Value = Score(Selector, Candidate); Value > BestScore) {
        Best = &Candidate;
        BestScore = Value;
      }
    if (Best)
      return *Best;
    if (Among == Search::All)
      failToSelect(Devices);
  }
}

std::vector<device> device::get_devices(info::device_type Type) {
  if (Type == info::device_type::automatic)
    return {device()};
  return devicesOf(Type == info::device_type::cpu ? Search::Cpus : Search::All,
                   Type);
}

backend device::get_backend() const noexcept {
  return impl_of(*this)->platform().Backend;
}
platform device::get_platform() const {
  return platform(impl_of(*this)->platform());
}
bool device::has(aspect Aspect) const { return impl_of(*this)->has(Aspect); }
bool device::has_extension(const std::string &Name) const {
  return llvm::is_contained(impl_of(*this)->info().extensions, Name);
}

void device::refuse_partition() {
  fail(errc::feature_not_supported, "the device cannot be partitioned");
}

namespace info::device {

#define LANEWISE_DEVICE_INFO(Name, Type)                                       \
  Type Name::query(const sycl::device &Source) {                               \
    return impl_of(Source)->info().Name;                                       \
  }
#include "sycl/info/device.def"

sycl::platform platform::query(const sycl::device &Source) {
  return Source.get_platform();
}

sycl::device parent_device::query(const sycl::device &) {
  fail(errc::invalid, "the device is not a sub-device");
}

std::vector<kernel_id> built_in_kernel_ids::query(const sycl::device &) {
  return {};
}

range<1> max_work_item_sizes<1>::query(const sycl::device &Source) {
  return {impl_of(Source)->limits().WorkItemSizes[0]};
}
range<2> max_work_item_sizes<2>::query(const sycl::device &Source) {
  const auto &Sizes = impl_of(Source)->limits().WorkItemSizes;
  return {Sizes[1], Sizes[0]};
}
range<3> max_work_item_sizes<3>::query(const sycl::device &Source) {
  const auto &Sizes = impl_of(Source)->limits().WorkItemSizes;
  return {Sizes[2], Sizes[1], Sizes[0]};
}

} // namespace info::device
} // namespace sycl

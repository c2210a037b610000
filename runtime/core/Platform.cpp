#include "runtime/core/Platform.h"

#include "runtime/core/DeviceFilter.h"
#include "runtime/core/Errors.h"

#include "llvm/ADT/STLExtras.h"

#include <ostream>

using namespace lanewise;

namespace sycl {
namespace {

constexpr std::pair<backend, std::vector<Platform *> (*)()> Backends[] = {
    {backend::ext_oneapi_native_cpu, openNativeCpuPlatforms}};

DeviceFilter filterFromEnvironment() {
  auto Filter = DeviceFilter::parse(std::getenv("ONEAPI_DEVICE_SELECTOR"));
  if (!Filter)
    fail(errc::invalid,
         "ONEAPI_DEVICE_SELECTOR: " + toString(Filter.takeError()));
  return *Filter;
}

std::vector<platform> openPlatforms() {
  DeviceFilter Filter = filterFromEnvironment();
  std::vector<platform> Opened;
  for (auto [Backend, Open] : Backends) {
    if (!Filter.mayAllow(Backend))
      continue;
    unsigned Index = 0;
    for (Platform *Each : Open()) {
      llvm::erase_if(Each->Devices, [&](const device &Candidate) {
        return !Filter.allows(Backend, typeOf(Candidate), Index++);
      });
      if (Each->Devices.empty())
        continue;
      Each->DefaultContext.emplace(Each->Devices);
      Opened.emplace_back(*Each);
    }
  }
  return Opened;
}

} // namespace

std::ostream &operator<<(std::ostream &Out, backend Backend) {
  return Out << std::string_view(backendName(Backend));
}

std::vector<platform> platform::get_platforms() {
  static const auto *Platforms = new std::vector<platform>(openPlatforms());
  return *Platforms;
}

platform::platform() : platform(device().get_platform()) {}

backend platform::get_backend() const noexcept {
  return impl_of(*this)->Backend;
}

std::vector<device> platform::get_devices(info::device_type Type) const {
  std::vector<device> Devices = impl_of(*this)->Devices;
  if (Type == info::device_type::automatic)
    return {*llvm::max_element(Devices, [](const device &A, const device &B) {
      return default_selector_v(A) < default_selector_v(B);
    })};
  if (Type != info::device_type::all)
    llvm::erase_if(Devices,
                   [&](const device &Each) { return typeOf(Each) != Type; });
  return Devices;
}

bool platform::has(aspect Aspect) const {
  return llvm::all_of(impl_of(*this)->Devices,
                      [&](const device &Each) { return Each.has(Aspect); });
}

bool platform::has_extension(const std::string &Name) const {
  return llvm::is_contained(impl_of(*this)->Extensions, Name);
}

context platform::khr_get_default_context() const {
  return *impl_of(*this)->DefaultContext;
}
context platform::ext_oneapi_get_default_context() const {
  return khr_get_default_context();
}

namespace info::platform {

std::string name::query(const sycl::platform &Source) {
  return impl_of(Source)->Name;
}
std::string vendor::query(const sycl::platform &Source) {
  return impl_of(Source)->Vendor;
}
std::string version::query(const sycl::platform &Source) {
  return impl_of(Source)->Version;
}
std::string profile::query(const sycl::platform &Source) {
  return impl_of(Source)->Devices.front().get_info<device::profile>();
}
std::vector<std::string> extensions::query(const sycl::platform &Source) {
  return impl_of(Source)->Extensions;
}

} // namespace info::platform
} // namespace sycl

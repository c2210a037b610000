#include "runtime/core/Platform.h"

#include "runtime/core/DeviceFilter.h"
#include "runtime/core/Errors.h"

#include "llvm/ADT/STLExtras.h"

#include <mutex>
#include <ostream>

using namespace lanewise;

namespace {

struct Backend {
  sycl::backend Name;
  std::vector<Platform *> (*Open)();
  /// A quick test that loads no driver.
  bool (*MayHaveGpu)();
};

constexpr Backend Backends[] = {
    {sycl::backend::ext_oneapi_native_cpu, openNativeCpuPlatforms,
     [] { return false; }},
    {sycl::backend::ext_oneapi_cuda, openCudaPlatforms, mayHaveCudaGpu},
    {sycl::backend::opencl, openOpenClPlatforms, mayHaveOpenClGpu},
};

DeviceFilter filterFromEnvironment() {
  auto Filter = DeviceFilter::parse(std::getenv("ONEAPI_DEVICE_SELECTOR"));
  if (!Filter)
    fail(sycl::errc::invalid,
         "ONEAPI_DEVICE_SELECTOR: " + toString(Filter.takeError()));
  return *Filter;
}

std::vector<sycl::platform> open(const Backend &Which,
                                 const DeviceFilter &Filter) {
  std::vector<sycl::platform> Opened;
  unsigned Index = 0;
  for (Platform *Each : Which.Open()) {
    llvm::erase_if(Each->Devices, [&](const sycl::device &Candidate) {
      return !Filter.allows(Which.Name, typeOf(Candidate), Index++);
    });
    if (Each->Devices.empty())
      continue;
    Each->DefaultContext.emplace(Each->Devices);
    Opened.emplace_back(*Each);
  }
  return Opened;
}

/// Opens each back end at most once, and only when a search needs it.
class Platforms {
public:
  std::vector<sycl::platform> find(Search Among) {
    std::lock_guard Guard(Lock);
    std::vector<sycl::platform> Found;
    for (auto [Which, State] : llvm::zip(Backends, States)) {
      if (!Filter.mayAllow(Which.Name) || !isSearched(Which, State, Among))
        continue;
      if (!State.Opened)
        State.Opened = open(Which, Filter);
      llvm::append_range(Found, *State.Opened);
    }
    return Found;
  }

private:
  struct BackendState {
    std::optional<bool> MayHaveGpu;
    std::optional<std::vector<sycl::platform>> Opened;
  };

  static bool isSearched(const Backend &Which, BackendState &State,
                         Search Among) {
    if (Which.Name == sycl::backend::ext_oneapi_native_cpu)
      return Among != Search::Gpus;
    if (Among == Search::Cpus)
      return Which.Name != sycl::backend::ext_oneapi_cuda;
    if (Among == Search::All || Among == Search::NativeCpu)
      return Among == Search::All;
    if (!State.MayHaveGpu)
      State.MayHaveGpu = Which.MayHaveGpu();
    return *State.MayHaveGpu;
  }

  const DeviceFilter Filter = filterFromEnvironment();
  std::mutex Lock;
  BackendState States[std::size(Backends)];
};

} // namespace

std::vector<sycl::platform> lanewise::findPlatforms(Search Among) {
  static auto *Known = new Platforms;
  return Known->find(Among);
}

namespace sycl {

std::ostream &operator<<(std::ostream &Out, backend Backend) {
  return Out << std::string_view(backendName(Backend));
}

std::vector<platform> platform::get_platforms() {
  return findPlatforms(Search::All);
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

#include "runtime/core/Context.h"

#include "runtime/core/Errors.h"

using namespace lanewise;

namespace sycl {
namespace {

Context *makeContext(const std::vector<device> &Devices, async_handler Handler,
                     const property_list &Properties) {
  if (Devices.empty())
    fail(errc::invalid, "a context needs at least one device");
  for (const device &Each : Devices)
    if (Each.get_platform() != Devices.front().get_platform())
      fail(errc::invalid, "the devices of a context must share a platform");
  return new Context(Devices, std::move(Handler), Properties);
}

/// The values of a device descriptor that all the context's devices have.
template <typename Descriptor> auto commonValues(const context &Source) {
  const std::vector<device> &Devices = impl_of(Source)->Devices;
  auto Common = Devices.front().get_info<Descriptor>();
  for (const device &Each : llvm::drop_begin(Devices))
    llvm::erase_if(Common, [Own = Each.get_info<Descriptor>()](auto Value) {
      return !llvm::is_contained(Own, Value);
    });
  return Common;
}

} // namespace

context::context(const property_list &Properties)
    : context(device(), Properties) {}
context::context(async_handler Handler, const property_list &Properties)
    : context(device(), std::move(Handler), Properties) {}
context::context(const device &Only, const property_list &Properties)
    : context(Only, async_handler(), Properties) {}
context::context(const device &Only, async_handler Handler,
                 const property_list &Properties)
    : context(std::vector{Only}, std::move(Handler), Properties) {}
context::context(const platform &Whole, const property_list &Properties)
    : context(Whole, async_handler(), Properties) {}
context::context(const platform &Whole, async_handler Handler,
                 const property_list &Properties)
    : context(Whole.get_devices(), std::move(Handler), Properties) {}
context::context(const std::vector<device> &Devices,
                 const property_list &Properties)
    : context(Devices, async_handler(), Properties) {}
context::context(const std::vector<device> &Devices, async_handler Handler,
                 const property_list &Properties)
    : handle(makeContext(Devices, std::move(Handler), Properties)) {}

backend context::get_backend() const noexcept {
  return get_platform().get_backend();
}
platform context::get_platform() const {
  return impl_of(*this)->Devices.front().get_platform();
}
std::vector<device> context::get_devices() const {
  return impl_of(*this)->Devices;
}
const property_list &context::properties() const noexcept {
  return impl_of(*this)->Properties;
}

namespace info::context {

sycl::platform platform::query(const sycl::context &Source) {
  return Source.get_platform();
}
std::vector<sycl::device> devices::query(const sycl::context &Source) {
  return Source.get_devices();
}

#define COMMON_TO_DEVICES(Name)                                                \
  Name::return_type Name::query(const sycl::context &Source) {                 \
    return commonValues<device::Name>(Source);                                 \
  }
COMMON_TO_DEVICES(atomic_memory_order_capabilities)
COMMON_TO_DEVICES(atomic_fence_order_capabilities)
COMMON_TO_DEVICES(atomic_memory_scope_capabilities)
COMMON_TO_DEVICES(atomic_fence_scope_capabilities)
#undef COMMON_TO_DEVICES

} // namespace info::context
} // namespace sycl

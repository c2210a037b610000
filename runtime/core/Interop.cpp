// get_native and interop_handle.
#include "runtime/core/DeviceFilter.h"
#include "runtime/core/Errors.h"
#include "runtime/core/Memory.h"
#include "runtime/core/Queue.h"
#include "sycl/detail/accessor_storage.hpp"

using namespace lanewise;

namespace sycl {
namespace {

Device &checked(backend Wanted, const device &Source) {
  if (Source.get_backend() != Wanted)
    fail(errc::backend_mismatch, "the object's back end is " +
                                     backendName(Source.get_backend()) +
                                     ", not " + backendName(Wanted));
  return *impl_of(Source);
}

} // namespace

uintptr_t detail::native_handle(backend Wanted, const device &Object) {
  return checked(Wanted, Object).nativeDevice();
}

uintptr_t detail::native_handle(backend Wanted, const context &Object) {
  return checked(Wanted, impl_of(Object)->Devices.front()).nativeContext();
}

uintptr_t detail::native_handle(backend Wanted, const queue &Object) {
  return checked(Wanted, Object.get_device()).nativeQueue(*impl_of(Object));
}

backend interop_handle::get_backend() const noexcept {
  return device_of().get_backend();
}

const device &interop_handle::device_of() const {
  return m_task->queue()->Target;
}

const context &interop_handle::context_of() const {
  return m_task->queue()->Owner;
}

uintptr_t interop_handle::native_queue(backend Wanted) const {
  return checked(Wanted, device_of()).nativeQueue(*m_task->queue());
}

uintptr_t interop_handle::memory_of(backend Wanted,
                                    const detail::buffer_access &Access) const {
  checked(Wanted, device_of());
  for (const Requirement &Use : m_task->Uses)
    if (Use.Data == Access.memory && Use.Begin == Access.begin && Use.Where)
      return uintptr_t(Use.Data->address(Use) + Use.Begin);
  fail(errc::invalid, "the host task has no device accessor to that buffer");
}

} // namespace sycl

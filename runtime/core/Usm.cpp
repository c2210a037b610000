#include "runtime/core/Context.h"
#include "runtime/core/Device.h"
#include "runtime/core/Errors.h"
#include "runtime/core/Wait.h"

#include "llvm/Support/MathExtras.h"

#include <map>
#include <optional>

using namespace lanewise;

namespace sycl {
namespace {

struct Allocation {
  size_t Bytes;
  usm::alloc Kind;
  device Owner;
  context Scope;
};

class Allocations {
public:
  static Allocations &get() {
    static auto *Instance = new Allocations;
    return *Instance;
  }

  void add(void *Begin, Allocation New) {
    std::lock_guard Guard(Lock);
    ByAddress.emplace(uintptr_t(Begin), std::move(New));
  }

  std::optional<Allocation> remove(void *Begin) {
    std::lock_guard Guard(Lock);
    auto Node = ByAddress.extract(uintptr_t(Begin));
    if (!Node)
      return std::nullopt;
    return std::move(Node.mapped());
  }

  std::optional<Allocation> find(const void *Inside, const context &Scope) {
    std::lock_guard Guard(Lock);
    auto After = ByAddress.upper_bound(uintptr_t(Inside));
    if (After == ByAddress.begin())
      return std::nullopt;
    const auto &[Begin, Found] = *std::prev(After);
    if (uintptr_t(Inside) - Begin >= Found.Bytes || Found.Scope != Scope)
      return std::nullopt;
    return Found;
  }

private:
  std::mutex Lock;
  std::map<uintptr_t, Allocation> ByAddress;
};

device allocatingDevice(const device *Asked, const context &Scope,
                        usm::alloc Kind) {
  const Context &Owner = *impl_of(Scope);
  if (Kind == usm::alloc::host) {
    for (const device &Candidate : Owner.Devices)
      if (Candidate.has(aspect::usm_host_allocations))
        return Candidate;
    fail(errc::feature_not_supported,
         "no device of the context supports host allocations");
  }
  if (!Owner.contains(*Asked))
    fail(errc::invalid, "the device of an allocation is not in its context");
  if (!Asked->has(Kind == usm::alloc::shared ? aspect::usm_shared_allocations
                                             : aspect::usm_device_allocations))
    fail(errc::feature_not_supported,
         "the device does not support that kind of allocation");
  return *Asked;
}

} // namespace

void detail::check_usm(const device *Asked, const context &Scope,
                       usm::alloc Kind) {
  allocatingDevice(Asked, Scope, Kind);
}

void *detail::allocate_usm(size_t Alignment, size_t Count, size_t ElementSize,
                           const device *Asked, const context &Scope,
                           usm::alloc Kind) {
  device Owner = allocatingDevice(Asked, Scope, Kind);
  size_t Bytes = llvm::SaturatingMultiply(Count, ElementSize);
  if (Bytes == 0 || Kind == usm::alloc::unknown ||
      !llvm::isPowerOf2_64(Alignment))
    return nullptr;
  void *Block = impl_of(Owner)->allocate(Bytes, Alignment, Kind);
  if (Block)
    Allocations::get().add(Block, {Bytes, Kind, Owner, Scope});
  return Block;
}

void free(void *Pointer, const context &) {
  if (!Pointer)
    return;
  std::optional<Allocation> Freed = Allocations::get().remove(Pointer);
  if (!Freed)
    fail(errc::invalid, "sycl::free was given a pointer that is not the start "
                        "of a live USM allocation");
  // SYCL does not promise this wait, but programs written for GPUs rely on it.
  // A host task is ordered already, and later commands may be waiting for it.
  if (!hostTaskDepth())
    waitForUsers(Pointer, Freed->Bytes);
  impl_of(Freed->Owner)->deallocate(Pointer, Freed->Bytes, Freed->Kind);
}

void free(void *Pointer, const queue &Owner) {
  free(Pointer, Owner.get_context());
}

usm::alloc get_pointer_type(const void *Pointer, const context &Scope) {
  auto Found = Allocations::get().find(Pointer, Scope);
  return Found ? Found->Kind : usm::alloc::unknown;
}

device get_pointer_device(const void *Pointer, const context &Scope) {
  auto Found = Allocations::get().find(Pointer, Scope);
  if (!Found)
    fail(errc::invalid, "the pointer is in no USM allocation of the context");
  return Found->Kind == usm::alloc::host ? impl_of(Scope)->Devices.front()
                                         : Found->Owner;
}

} // namespace sycl

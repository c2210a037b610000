#include "runtime/core/DeviceCopies.h"

#include "runtime/core/Device.h"
#include "runtime/core/Errors.h"

#include "llvm/ADT/STLExtras.h"

#include <bit>

using namespace llvm;
using sycl::usm::alloc;

namespace lanewise {

// Even an empty buffer has an address.
DeviceCopies::DeviceCopies(size_t Bytes, size_t Alignment)
    : Bytes(std::max<size_t>(Bytes, 1)), Alignment(Alignment) {}

DeviceCopies::~DeviceCopies() {
  for (auto [Owner, Address] : Copies)
    Owner->deallocate(Address, Bytes, alloc::device);
}

size_t DeviceCopies::indexOf(Device &Target) {
  for (auto [Index, Each] : enumerate(Copies))
    if (Each.Owner == &Target)
      return Index;
  if (Copies.size() + 1 == std::numeric_limits<Places>::digits)
    fail(sycl::errc::memory_allocation, "a buffer is on too many devices");
  void *Block = Target.allocate(Bytes, Alignment, alloc::device);
  if (!Block)
    fail(sycl::errc::memory_allocation, "cannot allocate " + Twine(Bytes) +
                                            " bytes for a buffer on " +
                                            Target.info().name);
  Copies.push_back({&Target, static_cast<char *>(Block)});
  return Copies.size() - 1;
}

char *DeviceCopies::addressOn(Device &Target) {
  std::lock_guard Guard(Lock);
  return Copies[indexOf(Target)].Address;
}

DeviceCopies::Runs::iterator DeviceCopies::splitAt(size_t Position) {
  auto Within = std::prev(Current.upper_bound(Position));
  return Current.try_emplace(Position, Within->second).first;
}

void DeviceCopies::fetch(const Requirement &Use, char *Host) {
  std::lock_guard Guard(Lock);
  size_t Index = Use.Where ? indexOf(*Use.Where) : 0;
  Places Wanted = Use.Where ? Places(2) << Index : OnHost;
  auto Run = splitAt(Use.Begin), Last = splitAt(Use.End);
  for (; Run != Last; ++Run) {
    auto &[Begin, Holders] = *Run;
    size_t Count = std::next(Run)->first - Begin;
    if (Host && !Use.Discards && !(Holders & Wanted)) {
      if (!(Holders & OnHost)) {
        const Copy &Source = Copies[std::countr_zero(Holders) - 1];
        Source.Owner->transfer(Host + Begin, Source.Address + Begin, Count);
        Holders |= OnHost;
      }
      if (Use.Where)
        Use.Where->transfer(Copies[Index].Address + Begin, Host + Begin, Count);
    }
    Holders = Use.Writes ? Wanted : Holders | Wanted;
  }
}

} // namespace lanewise

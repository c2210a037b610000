#include "runtime/core/Memory.h"

#include "runtime/core/Errors.h"
#include "runtime/core/HostMemory.h"
#include "sycl/buffer.hpp"

#include <cstdio>

namespace lanewise {

Memory::Memory(size_t Bytes, size_t Alignment,
               sycl::detail::buffer_source Source,
               sycl::detail::storage_allocator Allocate,
               const sycl::property_list &Properties)
    : Bytes(Bytes), Properties(Properties), Alignment(Alignment),
      Source(std::move(Source)), Allocate(std::move(Allocate)),
      UpdatesHost(this->Source.is_writable),
      HasContents(this->Source.host_data) {}

Memory::~Memory() {
  for (const auto &Action : EndActions)
    Action(*this);
  if (UpdatesHost && tryFetchToHost(0, Bytes))
    updateHost(0, Bytes);
  delete Copies.load();
}

bool Memory::tryFetchToHost(size_t Begin, size_t End) try {
  fetch({this, Begin, End, /*Writes=*/false});
  return true;
} catch (const sycl::exception &Failure) {
  std::fprintf(stderr, "lanewise: a buffer was not written back: %s\n",
               Failure.what());
  return false;
}

DeviceCopies &Memory::copies() {
  std::lock_guard Guard(Lock);
  if (!Copies)
    Copies = new DeviceCopies(Bytes, Alignment);
  return *Copies;
}

void Memory::updateHost(size_t Begin, size_t End) {
  fetch({this, Begin, End, /*Writes=*/false});
  std::lock_guard Guard(Lock);
  if (Own && Source.host_data && Source.is_writable)
    std::memcpy(hostData() + Begin, static_cast<char *>(Own.get()) + Begin,
                End - Begin);
}

char *Memory::hostData() const {
  return static_cast<char *>(const_cast<void *>(Source.host_data));
}

void Memory::makeOwnCopy() {
  // Even an empty buffer has an address.
  size_t Size = std::max<size_t>(Bytes, 1);
  if (Allocate)
    Own = Allocate(Size);
  else if (void *Block = allocateHostMemory(Size, Alignment))
    Own.reset(Block, [Size](void *Data) { freeHostMemory(Data, Size); });
  if (!Own)
    fail(sycl::errc::memory_allocation,
         "cannot allocate " + llvm::Twine(Bytes) + " bytes for a buffer");
  if (Source.host_data)
    std::memcpy(Own.get(), Source.host_data, Bytes);
}

char *Memory::findAddress(bool Writes) {
  std::lock_guard Guard(Lock);
  bool WritesInPlace =
      UpdatesHost || wasWritten() ||
      (Source.is_writable &&
       Properties.has_property<sycl::property::buffer::use_host_ptr>());
  if (!Own && (!Source.host_data || (Writes && !WritesInPlace)))
    makeOwnCopy();
  char *Address = Own ? static_cast<char *>(Own.get()) : hostData();
  Readable.store(Address, std::memory_order_release);
  if (Writes)
    Writable.store(Address, std::memory_order_release);
  return Address;
}

void Memory::setUpdatesHost(bool Updates) {
  std::lock_guard Guard(Lock);
  UpdatesHost = Updates && Source.is_writable;
}

void Memory::atEnd(std::function<void(Memory &)> Action) {
  std::lock_guard Guard(Lock);
  EndActions.push_back(std::move(Action));
}

} // namespace lanewise

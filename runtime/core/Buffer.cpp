#include "runtime/core/Buffer.h"

#include "runtime/core/Errors.h"
#include "runtime/core/Extents.h"
#include "runtime/core/Wait.h"

using namespace lanewise;

Buffer::~Buffer() {
  bool HasFinalData =
      FinalWriter && *FinalWriter && WriteBack.value_or(memory().wasWritten());
  auto WriteFinalData = [Write = std::move(FinalWriter), Begin = Begin,
                         End = End](Memory &Contents) {
    if (Contents.tryFetchToHost(Begin, End))
      (*Write)(Contents.address(/*Writes=*/false) + Begin, End - Begin);
  };

  // The host task that held this buffer is still among its users.
  if (isDestroyingHostTask()) {
    if (HasFinalData)
      memory().atEnd(std::move(WriteFinalData));
    return;
  }
  if (HasFinalData || (memory().borrowsFromApplication() && !isSubBuffer()))
    waitForUsers(memory(), Begin, End);
  else if (memory().hasDeviceCopies())
    // The copies are freed with the last command.
    watchUsers(memory(), Begin, End);
  if (HasFinalData)
    WriteFinalData(memory());
}

void Buffer::setFinalWriter(sycl::detail::final_writer Write) {
  FinalWriter = std::move(Write);
  tellMemory();
}

void Buffer::setWriteBack(bool Enabled) {
  WriteBack = Enabled;
  tellMemory();
}

void Buffer::tellMemory() {
  if (!isSubBuffer())
    memory().setUpdatesHost(!FinalWriter && WriteBack.value_or(true));
}

namespace sycl::detail {
namespace {

Buffer *makeSubBuffer(const Ref<Buffer> &Parent, const window &Part) {
  if (impl_of(Parent)->isSubBuffer())
    fail(errc::invalid, "a sub-buffer cannot be made from a sub-buffer");
  if (!isInsideArray(Part))
    fail(errc::invalid, "the sub-buffer's offset and range exceed its buffer");
  if (!isContiguous(Part))
    fail(errc::invalid, "a sub-buffer must be a contiguous part of its buffer");
  size_t Begin = byteOffset(Part);
  return new Buffer(Parent, Begin,
                    Begin + volume(Part.size, Part.element_size));
}

} // namespace

buffer_base::buffer_base(const extents &Size, size_t ElementSize,
                         size_t Alignment, buffer_source Source,
                         storage_allocator Allocate,
                         const property_list &Properties)
    : handle(new Buffer(Ref<Memory>(
          new Memory(volume(Size, ElementSize), Alignment, std::move(Source),
                     std::move(Allocate), Properties)))) {}

buffer_base::buffer_base(const buffer_base &Parent, const window &Part)
    : handle(makeSubBuffer(Parent, Part)) {}

size_t buffer_base::byte_size() const noexcept {
  return impl_of(*this)->End - impl_of(*this)->Begin;
}
bool buffer_base::is_sub_buffer() const {
  return impl_of(*this)->isSubBuffer();
}
const property_list &buffer_base::properties() const noexcept {
  return impl_of(*this)->memory().Properties;
}

void *buffer_base::initial_contents() {
  // Filling it is no write by an accessor, and causes no write-back.
  Memory &Data = impl_of(*this)->memory();
  Data.fetch({&Data, 0, Data.Bytes, /*Writes=*/true});
  return Data.address(/*Writes=*/false);
}
void buffer_base::set_write_back(bool Enabled) {
  impl_of(*this)->setWriteBack(Enabled);
}
void buffer_base::set_final_writer(final_writer Write) {
  impl_of(*this)->setFinalWriter(std::move(Write));
}

} // namespace sycl::detail

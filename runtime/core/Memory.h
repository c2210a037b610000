// The contents of a buffer, shared with its sub-buffers and with commands.
#pragma once

#include "runtime/core/AccessHistory.h"
#include "runtime/core/DeviceCopies.h"
#include "sycl/detail/buffer_base.hpp"

namespace lanewise {

/// Uses the application's host data in place for as long as it may: always for
/// reading, and for writing if the results are to end up there.
class Memory final : public sycl::detail::ref_counted {
public:
  Memory(size_t Bytes, size_t Alignment, sycl::detail::buffer_source Source,
         sycl::detail::storage_allocator Allocate,
         const sycl::property_list &Properties);
  ~Memory() override;

  /// Where the host's copy is. It may change until it is first asked for
  /// writing.
  char *address(bool Writes) {
    char *Known =
        (Writes ? Writable : Readable).load(std::memory_order_acquire);
    return Known ? Known : findAddress(Writes);
  }

  /// Where the copy for that use is.
  char *address(const Requirement &Use) {
    return Use.Where ? copies().addressOn(*Use.Where) : address(Use.Writes);
  }

  /// Makes that copy current. The uses that conflict with this one have all
  /// completed, or have started on the same device.
  void fetch(const Requirement &Use) {
    if (DeviceCopies *Others = Copies.load(std::memory_order_acquire))
      Others->fetch(Use, HasContents ? address(/*Writes=*/false) : nullptr);
    if (Use.Writes)
      HasContents.store(true, std::memory_order_release);
  }

  bool hasDeviceCopies() const {
    return Copies.load(std::memory_order_acquire);
  }
  bool wasWritten() const { return Writable.load(std::memory_order_acquire); }
  /// Whether it uses objects that the application may destroy after the buffer.
  bool borrowsFromApplication() const { return Source.host_data || Allocate; }

  /// Says whether the results belong in the host data.
  void setUpdatesHost(bool Updates);
  /// Brings those bytes of the host data up to date, if it may be written.
  void updateHost(size_t Begin, size_t End);
  /// For destructors, which cannot throw: prints why it failed, if it does.
  bool tryFetchToHost(size_t Begin, size_t End);
  /// Runs once no command uses the memory.
  void atEnd(std::function<void(Memory &)> Action);

  const size_t Bytes;
  const sycl::property_list Properties;
  AccessHistory History;

private:
  char *findAddress(bool Writes);
  DeviceCopies &copies();
  char *hostData() const;
  void makeOwnCopy();

  const size_t Alignment;
  const sycl::detail::buffer_source Source;
  const sycl::detail::storage_allocator Allocate;

  std::mutex Lock;
  bool UpdatesHost;
  std::shared_ptr<void> Own;
  std::vector<std::function<void(Memory &)>> EndActions;
  std::atomic<char *> Readable = nullptr;
  std::atomic<char *> Writable = nullptr;
  std::atomic<bool> HasContents;
  /// Owned; null while only the host has a copy.
  std::atomic<DeviceCopies *> Copies = nullptr;
};

} // namespace lanewise

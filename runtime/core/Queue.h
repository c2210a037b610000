#pragma once

#include "runtime/core/Command.h"
#include "runtime/core/Context.h"
#include "runtime/core/Device.h"

#include "llvm/ADT/simple_ilist.h"

namespace lanewise {

class Queue final : public sycl::detail::ref_counted {
public:
  Queue(sycl::context Owner, sycl::device Target, sycl::async_handler Handler,
        const sycl::property_list &Properties);
  ~Queue() override;

  Device &device() const { return *impl_of(Target); }

  void addError(std::exception_ptr Error);
  /// Passes the errors that have come since the last call to the handler.
  void reportErrors();

  const sycl::context Owner;
  const sycl::device Target;
  const sycl::property_list Properties;
  const bool IsInOrder;
  const bool Profiles;
  /// From `Device::openQueue`.
  sycl::detail::untyped_handle DeviceState;

  // Under the graph's lock.

  /// Its incomplete commands, oldest first.
  llvm::simple_ilist<Command, OfQueue> Pending;
  /// The newest barrier, while that is incomplete.
  Command *Barrier = nullptr;

private:
  const sycl::async_handler Handler;
  std::mutex ErrorsLock;
  sycl::exception_list Errors;
};

} // namespace lanewise

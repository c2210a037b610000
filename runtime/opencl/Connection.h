// The OpenCL objects behind a device. They are made at first need, so listing
// devices stays cheap, and are never destroyed.
#pragma once

#include "runtime/opencl/Api.h"
#include "sycl/usm.hpp"

#include <mutex>

namespace lanewise::opencl {

/// Throws unless the status is success.
void check(cl_int Status, llvm::StringRef Function,
           sycl::errc Code = sycl::errc::runtime);

/// A platform's devices share one context, and so their host allocations.
class Driver {
public:
  Driver(const UsmApi &Usm, std::vector<cl_device_id> Devices)
      : Usm(Usm), Devices(std::move(Devices)) {}

  cl_context context();

  const UsmApi Usm;

private:
  const std::vector<cl_device_id> Devices;
  std::once_flag Made;
  cl_context Context = nullptr;
};

class Connection {
public:
  Connection(Driver &Owner, cl_device_id Id) : Id(Id), Owner(Owner) {}

  const UsmApi &usm() const { return Owner.Usm; }
  cl_context context() { return Owner.context(); }
  /// Out of order where the driver allows, as the runtime orders commands.
  cl_command_queue queue(bool Profiles);

  /// Null if there is no room.
  void *allocate(size_t Bytes, size_t Alignment, sycl::usm::alloc Kind);
  void deallocate(void *Pointer);
  void transfer(void *To, const void *From, size_t Bytes);

  /// In host memory. Kernels set it when an assertion fails.
  uint32_t &failureFlag();

  const cl_device_id Id;

private:
  Driver &Owner;
  std::once_flag QueueMade[2], FlagMade;
  cl_command_queue Queues[2] = {};
  uint32_t *Failed = nullptr;
};

} // namespace lanewise::opencl

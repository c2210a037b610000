// The interface that each back end implements.
#pragma once

#include "sycl/platform.hpp"
#include "sycl/usm.hpp"

namespace lanewise {

class CodeLoader;
struct Target;
struct KernelLaunch;

/// What `device::get_info` answers. A value that a back end leaves is zero.
struct DeviceInfo {
#define LANEWISE_DEVICE_INFO(Name, Type) Type Name{};
#include "sycl/info/device.def"
};

/// What launches are checked against. Unlike DeviceInfo, it is cheap to make.
struct DeviceLimits {
  size_t ComputeUnits;
  size_t WorkGroupSize;
  /// Fastest dimension first.
  std::array<size_t, 3> WorkItemSizes;
  size_t LocalMemoryBytes;
  /// Of a sub-buffer's start, in bytes.
  size_t BaseAlignment;
  /// Its kernels cannot use ordinary host memory, so buffers have a copy on it.
  bool HasOwnMemory = false;
  /// It is given a command once those of its predecessors that are also its own
  /// have started, and runs it after them.
  bool OrdersCommands = false;
  /// Each local accessor is followed by a red zone, beyond the limit.
  bool HasRedZones = false;
};

/// What holds for every device whose code Lanewise generates.
DeviceInfo commonInfo(const Target &For, const DeviceLimits &Limits);

/// Devices are never destroyed, and all their members are thread-safe.
class Device {
public:
  Device(Platform &Owner, const DeviceLimits &Limits)
      : Owner(Owner), Limits(Limits) {}

  Platform &platform() const { return Owner; }
  const DeviceLimits &limits() const { return Limits; }

  virtual bool has(sycl::aspect Aspect) const = 0;
  virtual const DeviceInfo &info() const = 0;

  /// Null if there is no room. The alignment is a power of two.
  virtual void *allocate(size_t Bytes, size_t Alignment,
                         sycl::usm::alloc Kind) = 0;
  virtual void deallocate(void *Pointer, size_t Bytes,
                          sycl::usm::alloc Kind) = 0;
  /// Copies between any of its allocations and host memory, and returns when
  /// that is done. It waits for no command.
  virtual void transfer(void *To, const void *From, size_t Bytes) = 0;

  /// What the device keeps for each of its queues.
  virtual sycl::detail::untyped_handle openQueue(const Queue &) { return {}; }

  // For `get_native`, in a back end that has `backend_traits`.
  virtual uintptr_t nativeDevice() { refuseInteroperation(); }
  virtual uintptr_t nativeContext() { refuseInteroperation(); }
  virtual uintptr_t nativeQueue(Queue &) { refuseInteroperation(); }

  virtual CodeLoader &loader() = 0;
  /// Finds or builds the code for a launch, or throws why it cannot run.
  virtual void prepare(KernelLaunch &Launch) = 0;

  // These take a command that is ready.

  /// Whether the command is sure to end soon with no help from the host, so
  /// that `submit` may wait for it.
  virtual bool isBrief(const Command &Ready) const = 0;
  /// Runs the steps of a brief command, and returns when they are done.
  virtual void run(Command &Ready) = 0;
  /// Returns at once, and passes the command to `complete` when it is done.
  virtual void start(Command &Ready) = 0;
  /// Lends the device a thread that is waiting for a started command. Returns
  /// when there is nothing for that thread to do just now.
  virtual void help(Command &Started) = 0;
  /// A device that orders commands need not notice that one has ended until it
  /// is asked to help with it or to watch it.
  virtual void watch(Command & /*Started*/) {}

protected:
  ~Device() = default;

private:
  [[noreturn]] static void refuseInteroperation();

  Platform &Owner;
  const DeviceLimits Limits;
};

} // namespace lanewise

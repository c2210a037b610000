// Gathers what a command group function asks for, checks it, and submits it as
// one command.
#pragma once

#include "runtime/core/LocalMemory.h"
#include "runtime/core/Queue.h"
#include "runtime/core/Scheduler.h"
#include "runtime/program/Kernel.h"

namespace lanewise {

class CommandGroup {
public:
  struct Argument {
    const void *Value = nullptr;
    size_t Bytes = 0;
    /// If it is an accessor, the start of its buffer.
    std::optional<void *> Buffer = {};
    /// If it is a local accessor, its size.
    std::optional<size_t> LocalBytes = {};
  };

  explicit CommandGroup(Queue &Owner);

  Queue &queue() const { return Owner; }
  Command &command() const { return *impl_of(Built); }

  /// Throws if it has been called before.
  void beginCommand();
  void dependOn(const Ref<Command> &Event);
  void require(const sycl::detail::buffer_access &Access);

  /// The group whose closure this thread is copying, if any.
  static CommandGroup *capturing();
  /// Points an accessor at its memory, and notes that it must be required.
  void capture(sycl::detail::buffer_access &Access);
  void capture(sycl::detail::local_block &Block) {
    HasCapturedLocalAccessor = true;
    Local.capture(Block);
  }

  /// Copies an object into the command, capturing the accessors in it.
  const void *store(const void *Object, size_t Bytes, size_t Alignment,
                    sycl::detail::closure_copier Copier);

  /// Without a closure, the kernel takes the arguments that are set.
  void addKernel(KernelDescriptor &Descriptor,
                 const sycl::detail::launch_shape &Shape, const void *Closure,
                 size_t Bytes);
  void addKernel(const sycl::kernel &Object,
                 const sycl::detail::launch_shape &Shape);
  void setArgument(int Index, const void *Stored, size_t Bytes);
  /// One that has been set.
  Argument &argument(int Index) { return Arguments[Index]; }
  /// A task that takes an interop_handle gets the device's copies of buffers.
  void addHostTask(sycl::detail::host_function *(*Make)(const void *),
                   const void *Callable, bool TakesHandle);

  Ref<Command> submit();

  sycl::handler Handler;
  LocalMemory Local;
  Ordering Order;
  Ref<Bundle> UsedBundle;
  SpecializationValues Constants;

private:
  /// A kernel is looked up last, since the calls that choose its code or give
  /// its arguments may follow the launch.
  struct PendingKernel {
    size_t StepIndex;
    sycl::detail::launch_shape Shape;
    KernelDescriptor *Descriptor;
    Ref<KernelObject> Object;
  };

  Requirement useOf(const sycl::detail::buffer_access &Access) const;
  void placeBuffers();
  void addLaunch(PendingKernel Kernel, const void *Closure, size_t Bytes);
  Kernel &findKernel(const PendingKernel &Pending);
  void packArguments(KernelLaunch &Launch, const PendingKernel &Pending);
  void packArgument(const KernelRecord &Record, size_t Index, char *Closure);
  /// Returns whether there is anything to run.
  bool resolve(const PendingKernel &Pending);
  void checkCaptures() const;
  void runUnderMutexes();

  Queue &Owner;
  Ref<Command> Built;
  /// The device whose copies of buffers it uses; null for the host's.
  Device *BufferPlace;
  bool HasCommand = false;
  bool HasCapturedLocalAccessor = false;
  llvm::SmallVector<Requirement, 8> Captured;
  llvm::SmallVector<PendingKernel, 2> Kernels;
  llvm::SmallVector<Argument, 16> Arguments;
  llvm::SmallVector<std::mutex *, 0> Mutexes;
};

} // namespace lanewise

#include "runtime/core/CommandGroup.h"

#include "runtime/core/Errors.h"
#include "runtime/core/LaunchShape.h"
#include "runtime/core/Memory.h"
#include "runtime/core/Wait.h"
#include "runtime/program/Launch.h"
#include "sycl/buffer.hpp"
#include "sycl/kernel.hpp"

#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using sycl::errc;
using sycl::detail::launch_shape;

namespace lanewise {
namespace {

thread_local CommandGroup *Capturing;

constexpr int MaxArguments = 1 << 16;

KernelForm formOf(const launch_shape &Shape) {
  if (Shape.kind == launch_shape::single)
    return KernelForm::SingleTask;
  return Shape.kind == launch_shape::plain ? KernelForm::Range
                                           : KernelForm::NdRange;
}

} // namespace

CommandGroup::CommandGroup(Queue &Owner)
    : Handler(*this), Local(Owner.device().limits()), Owner(Owner),
      Built(Command::create(&Owner)),
      BufferPlace(Owner.device().limits().HasOwnMemory ? &Owner.device()
                                                       : nullptr) {}

void CommandGroup::beginCommand() {
  if (std::exchange(HasCommand, true))
    fail(errc::invalid, "a command group can hold only one command");
}

void CommandGroup::dependOn(const Ref<Command> &Event) {
  if (impl_of(Event))
    Order.Events.push_back(Event);
}

Requirement
CommandGroup::useOf(const sycl::detail::buffer_access &Access) const {
  return {Access.memory,   Access.begin,
          Access.end,      Access.writes,
          Access.discards, Access.targets_host_task ? nullptr : BufferPlace};
}

void CommandGroup::require(const sycl::detail::buffer_access &Access) {
  using namespace sycl::property::buffer;
  Memory *Data = Access.memory;
  if (!Data)
    return;
  size_t Alignment = Owner.device().limits().BaseAlignment;
  if (Access.begin & (Alignment - 1))
    fail(errc::invalid, "a sub-buffer starts at byte " + Twine(Access.begin) +
                            " of its buffer, and the device needs a multiple "
                            "of " +
                            Twine(Alignment));
  const sycl::property_list &Properties = Data->Properties;
  if (Properties.has_property<use_mutex>())
    Mutexes.push_back(Properties.get_property<use_mutex>().get_mutex_ptr());

  // Allocates now, where a failure can be thrown.
  Data->address(Access.writes);
  Order.Requirements.push_back(useOf(Access));
  command().Memories.emplace_back(Data);
}

CommandGroup *CommandGroup::capturing() { return Capturing; }

void CommandGroup::capture(sycl::detail::buffer_access &Access) {
  Captured.push_back(useOf(Access));
  try {
    Access.address = Access.memory->address(Captured.back()) + Access.first;
  } catch (...) {
    // A copy constructor is no place to throw. Either `require` or `submit`
    // will meet the same failure, or `submit` will refuse the accessor.
    Access.address = nullptr;
  }
}

const void *CommandGroup::store(const void *Object, size_t Bytes,
                                size_t Alignment,
                                sycl::detail::closure_copier Copier) {
  void *Stored = command().allocate(Bytes, Alignment);
  if (!Copier)
    return std::memcpy(Stored, Object, Bytes);
  SaveAndRestore Scope(Capturing, this);
  Copier(Stored, Object);
  return Stored;
}

void CommandGroup::addLaunch(PendingKernel Kernel, const void *Closure,
                             size_t Bytes) {
  KernelForm Form = formOf(Kernel.Shape);
  if (std::exchange(HasCapturedLocalAccessor, false) &&
      Form != KernelForm::NdRange)
    fail(errc::kernel_argument,
         "a local accessor needs work-groups, so it cannot be used in "
         "single_task or in parallel_for over a plain range");
  Kernel.StepIndex = command().Steps.size();
  command().Steps.push_back(KernelLaunch{Form, {}, Closure, Bytes});
  Kernels.push_back(std::move(Kernel));
}

void CommandGroup::addKernel(KernelDescriptor &Descriptor,
                             const launch_shape &Shape, const void *Closure,
                             size_t Bytes) {
  addLaunch({0, Shape, &Descriptor, {}}, Closure, Bytes);
}

void CommandGroup::addKernel(const sycl::kernel &Object,
                             const launch_shape &Shape) {
  if (Object.get_context() != Owner.Owner)
    fail(errc::invalid, "the kernel belongs to another context than the queue");
  launch_shape Launched = Shape;
  // To OpenCL, a single task is one work-group of one work-item.
  if (Shape.kind == launch_shape::single &&
      kernelOf(*impl_of(Object)).record().IsImported)
    Launched.kind = launch_shape::grouped;
  addLaunch({0, Launched, nullptr, Object}, nullptr, 0);
}

void CommandGroup::setArgument(int Index, const void *Stored, size_t Bytes) {
  if (Index < 0 || Index >= MaxArguments)
    fail(errc::kernel_argument, "no kernel has an argument " + Twine(Index));
  if (size_t(Index) >= Arguments.size())
    Arguments.resize(Index + 1);
  Arguments[Index] = {Stored, Bytes};
}

void CommandGroup::addHostTask(
    sycl::detail::host_function *(*Make)(const void *), const void *Callable,
    bool TakesHandle) {
  if (!TakesHandle)
    BufferPlace = nullptr;
  SaveAndRestore Scope(Capturing, this);
  command().HostTask.reset(Make(Callable));
  command().IsHostTask = true;
  if (HasCapturedLocalAccessor)
    fail(errc::kernel_argument, "a host task cannot use a local accessor");
}

Kernel &CommandGroup::findKernel(const PendingKernel &Pending) {
  if (!Pending.Descriptor)
    return kernelOf(*impl_of(Pending.Object));
  if (const Bundle *Used = impl_of(UsedBundle))
    return kernelOf(*Pending.Descriptor, *Used);
  if (!Constants.empty())
    return kernelOf(*Pending.Descriptor, Constants);
  return kernelOf(*Pending.Descriptor);
}

bool CommandGroup::resolve(const PendingKernel &Pending) {
  auto &Launch = std::get<KernelLaunch>(command().Steps[Pending.StepIndex]);
  Launch.Which = &findKernel(Pending);
  if (!Launch.Closure)
    packArguments(Launch, Pending);
  Local.check();
  Launch.LocalBytes = Local.bytes();
  Launch.LocalAccessors = Local.Captured;
  if (size_t Count = Local.RedZones.size())
    Launch.RedZones = {static_cast<const size_t *>(
                           store(Local.RedZones.data(), Count * sizeof(size_t),
                                 alignof(size_t), nullptr)),
                       Count};
  try {
    Launch.Shape =
        resolveShape(Pending.Shape, Launch.Which->record(), Owner.device());
  } catch (const sycl::exception &) {
    // If no range would do, that is the error to report.
    Launch.Which->checkSupported(Owner.device());
    throw;
  }
  if (is_contained(Launch.Shape.GlobalSize, 0))
    return false;
  Owner.device().prepare(Launch);
  return true;
}

void CommandGroup::checkCaptures() const {
  for (const Requirement &Use : Captured)
    if (none_of(Order.Requirements, [&](const Requirement &Held) {
          return Held.Data == Use.Data && Held.Begin <= Use.Begin &&
                 Use.End <= Held.End && (Held.Writes || !Use.Writes);
        }))
      fail(errc::kernel_argument,
           "the command uses an accessor that its command group does not "
           "require; pass a placeholder to handler::require");
}

void CommandGroup::placeBuffers() {
  if (command().Steps.empty() && !command().IsHostTask)
    return;
  for (Requirement Use : Order.Requirements) {
    if (!BufferPlace)
      Use.Where = nullptr;
    command().Uses.push_back(Use);
    if (!Use.Where)
      continue;
    // Allocates now, where a failure can be thrown.
    Use.Data->address(Use);
    // The application may read or change the host data while it has the mutex.
    if (Use.Data->Properties.has_property<sycl::property::buffer::use_mutex>())
      command().After.push_back([Use] {
        Use.Data->fetch({Use.Data, Use.Begin, Use.End, /*Writes=*/true});
      });
  }
}

/// A mutex must be unlocked by the thread that locked it, and locking may
/// block. So the command becomes a host task that runs the real one.
void CommandGroup::runUnderMutexes() {
  // One order for all commands, so that two cannot deadlock.
  sort(Mutexes);
  Mutexes.erase(unique(Mutexes), Mutexes.end());
  auto Run = [Inner = Built, Mutexes = std::move(Mutexes)] {
    SmallVector<std::unique_lock<std::mutex>> Guards;
    for (std::mutex *Each : Mutexes)
      Guards.emplace_back(*Each);
    Ordering Nested;
    Nested.IsNested = true;
    lanewise::submit(*impl_of(Inner), Nested);
    waitFor(*impl_of(Inner));
  };
  Built = Command::create(&Owner);
  command().IsHostTask = true;
  command().HostTask =
      std::make_unique<sycl::detail::host_function_of<decltype(Run)>>(
          std::move(Run));
}

Ref<Command> CommandGroup::submit() {
  checkCaptures();
  // Last first, so that removing an empty launch moves none still to come.
  for (const PendingKernel &Pending : reverse(Kernels))
    if (!resolve(Pending))
      command().Steps.erase(command().Steps.begin() + Pending.StepIndex);
  placeBuffers();
  if (!Mutexes.empty())
    runUnderMutexes();
  lanewise::submit(command(), Order);
  return std::move(Built);
}

} // namespace lanewise

// sycl::handler's members, which fill in a CommandGroup.
#include "runtime/core/CommandGroup.h"
#include "runtime/core/Errors.h"
#include "runtime/core/Extents.h"
#include "runtime/core/Memory.h"
#include "runtime/program/DeviceGlobals.h"
#include "runtime/program/Launch.h"

using namespace lanewise;
using sycl::detail::memory_operand;

namespace sycl {
namespace {

size_t bytesOf(const memory_operand &Operand) {
  return volume(Operand.part.size, Operand.part.element_size);
}

/// The operand is not empty.
Region regionOf(const memory_operand &Operand, CommandGroup &Group) {
  auto *First = static_cast<char *>(const_cast<void *>(Operand.pointer));
  if (Operand.access) {
    detail::buffer_access Access = *Operand.access;
    Group.capture(Access);
    First = static_cast<char *>(Access.address);
  } else if (!First) {
    fail(errc::invalid, "a copy or fill was given a null pointer");
  }
  const detail::window &Part = Operand.part;
  if (isContiguous(Part))
    return {First, bytesOf(Operand)};
  size_t RowPitch = Part.array_size[2] * Part.element_size;
  return {First, Part.size[2] * Part.element_size, Part.size[1], RowPitch,
          Part.array_size[1] * RowPitch};
}

void addFill(CommandGroup &Group, const memory_operand &To, const void *Pattern,
             size_t PatternBytes) {
  if (size_t Bytes = bytesOf(To))
    Group.command().Steps.push_back(
        Fill{regionOf(To, Group), Bytes,
             Group.store(Pattern, PatternBytes, 1, nullptr), PatternBytes});
}

void refuseConstantsWithBundle() {
  fail(errc::invalid, "a command group that uses a kernel bundle takes its "
                      "specialization constants from that bundle");
}

} // namespace

void handler::begin_command() { m_group.beginCommand(); }

void handler::require(const detail::buffer_access &Access) {
  m_group.require(Access);
}

void handler::depends_on(const event &Event) { m_group.dependOn(Event); }

void handler::depends_on(const std::vector<event> &Events) {
  for (const event &Event : Events)
    m_group.dependOn(Event);
}

void handler::add_kernel(KernelDescriptor &Descriptor,
                         const detail::launch_shape &Shape, const void *Closure,
                         size_t Bytes, size_t Alignment,
                         detail::closure_copier Copier) {
  m_group.addKernel(Descriptor, Shape,
                    m_group.store(Closure, Bytes, Alignment, Copier), Bytes);
}

void handler::add_kernel(const kernel &Object,
                         const detail::launch_shape &Shape) {
  m_group.addKernel(Object, Shape);
}

void handler::single_task(const kernel &Object) {
  begin_command();
  add_kernel(Object, {});
}

void handler::set_argument(int Index, const void *Value, size_t Bytes,
                           detail::closure_copier Copier) {
  m_group.setArgument(Index, m_group.store(Value, Bytes, 1, Copier), Bytes);
}

void handler::note_buffer(int Index, const detail::buffer_access &Access) {
  detail::buffer_access Whole = Access;
  Whole.first = Whole.begin;
  if (Whole.memory)
    m_group.capture(Whole);
  m_group.argument(Index).Buffer = Whole.address;
}

void handler::note_local_memory(int Index, size_t Bytes) {
  m_group.argument(Index).LocalBytes = Bytes;
}

void handler::use_bundle(const detail::handle<Bundle> &Used) {
  if (contextOf(*impl_of(Used)) != m_group.queue().Owner)
    fail(errc::invalid,
         "the kernel bundle belongs to another context than the queue");
  if (!m_group.Constants.empty())
    refuseConstantsWithBundle();
  m_group.UsedBundle = Used;
}

void handler::set_constant(const void *Name, const void *Value, size_t Bytes) {
  if (object_of(m_group.UsedBundle))
    refuseConstantsWithBundle();
  llvm::erase_if(m_group.Constants,
                 [&](const auto &Entry) { return Entry.first == Name; });
  m_group.Constants.emplace_back(
      Name, std::string(static_cast<const char *>(Value), Bytes));
}

void handler::get_constant(const void *Name, void *Value) const {
  if (object_of(m_group.UsedBundle))
    refuseConstantsWithBundle();
  for (const auto &[Key, Bytes] : m_group.Constants)
    if (Key == Name)
      Bytes.copy(static_cast<char *>(Value), Bytes.size());
}

void handler::add_host_task(detail::host_function *(*Make)(const void *),
                            const void *Callable, bool TakesHandle) {
  begin_command();
  m_group.addHostTask(Make, Callable, TakesHandle);
}

void handler::add_copy(const memory_operand &From, const memory_operand &To) {
  begin_command();
  size_t Bytes = bytesOf(From);
  if (Bytes > bytesOf(To))
    fail(errc::invalid, "cannot copy " + llvm::Twine(Bytes) +
                            " bytes to an accessor of " +
                            llvm::Twine(bytesOf(To)));
  if (Bytes)
    m_group.command().Steps.push_back(
        Copy{regionOf(From, m_group), regionOf(To, m_group), Bytes});
}

void handler::add_fill(const memory_operand &To, const void *Pattern,
                       size_t PatternBytes) {
  begin_command();
  addFill(m_group, To, Pattern, PatternBytes);
}

void handler::prefetch(const void *Data, size_t Bytes) {
  begin_command();
  m_group.command().Prefetched = {static_cast<const char *>(Data), Bytes};
}

void handler::add_host_update(const detail::buffer_access &Access) {
  begin_command();
  if (!Access.memory)
    return;
  detail::buffer_access Captured = Access;
  m_group.capture(Captured);
  m_group.command().After.push_back(
      [Access] { Access.memory->updateHost(Access.begin, Access.end); });
}

void *handler::global_storage(const void *Variable, size_t Bytes) {
  return deviceGlobalOn(m_group.queue().device(), Variable, Bytes);
}

void handler::keep_alive(std::shared_ptr<const void> Object) {
  m_group.command().KeptAlive.push_back(std::move(Object));
}

void handler::ext_oneapi_barrier() {
  ext_oneapi_barrier({});
  m_group.Order.FollowsQueue = true;
}

void handler::ext_oneapi_barrier(const std::vector<event> &Events) {
  begin_command();
  depends_on(Events);
  m_group.Order.IsBarrier = true;
}

namespace detail {

void handler_access::launch_free_function(handler &Handler,
                                          KernelDescriptor &Descriptor,
                                          const launch_shape &Shape) {
  Handler.begin_command();
  group_of(Handler).addKernel(Descriptor, Shape, nullptr, 0);
}

void *handler_access::temporary(handler &Handler, size_t Bytes,
                                size_t Alignment) {
  return group_of(Handler).command().allocateOnDevice(
      std::max<size_t>(Bytes, 1), Alignment);
}

void handler_access::zero(handler &Handler, void *Memory, size_t Bytes) {
  const char Zero = 0;
  addFill(group_of(Handler), {Memory, Bytes}, &Zero, 1);
}

void handler_access::after(handler &Handler, std::function<void()> Action) {
  group_of(Handler).command().After.push_back(std::move(Action));
}

size_t handler_access::compute_units(handler &Handler) {
  return group_of(Handler).queue().device().limits().ComputeUnits;
}

device handler_access::device_of(handler &Handler) {
  return group_of(Handler).queue().Target;
}

} // namespace detail
} // namespace sycl

#include "runtime/core/Errors.h"
#include "runtime/core/Queue.h"
#include "runtime/core/Scheduler.h"
#include "runtime/core/Wait.h"

using namespace lanewise;

namespace sycl {
namespace {

/// Null for an event that was default-constructed or moved from.
Command *submitted(const event &Event) {
  Command *Source = impl_of(Event);
  return Source && Source->queue() ? Source : nullptr;
}

const Command &profiled(const event &Event) {
  const Command *Source = submitted(Event);
  if (!Source || !Source->queue()->Profiles)
    fail(errc::invalid, "profiling needs an event from a queue that has the "
                        "enable_profiling property");
  return *Source;
}

/// The event is complete.
void reportErrors(const event &Event) {
  if (Command *Source = submitted(Event)) {
    for (const Ref<Queue> &Failed : Source->FailedQueues)
      impl_of(Failed)->reportErrors();
    Source->queue()->reportErrors();
  }
}

} // namespace

// It has a command of its own so that it equals only its copies.
event::event() : handle(Command::create(nullptr)) {
  impl_of(*this)->Current.store(Command::State::Complete,
                                std::memory_order_relaxed);
}

backend event::get_backend() const noexcept {
  const Command *Source = submitted(*this);
  return (Source ? Source->queue()->Target : device()).get_backend();
}

std::vector<event> event::get_wait_list() const {
  std::vector<event> Events;
  if (Command *Source = impl_of(*this))
    for (const Ref<Command> &Earlier : predecessorsOf(*Source))
      if (!impl_of(Earlier)->isHostAccess())
        Events.emplace_back(Earlier);
  return Events;
}

void event::wait() const {
  if (Command *Source = impl_of(*this))
    waitFor(*Source);
}

void event::wait_and_throw() const {
  wait();
  reportErrors(*this);
}

void event::wait(const std::vector<event> &Events) {
  for (const event &Event : Events)
    Event.wait();
}

void event::wait_and_throw(const std::vector<event> &Events) {
  wait(Events);
  llvm::for_each(Events, reportErrors);
}

info::event_command_status
info::event::command_execution_status::query(const sycl::event &Event) {
  Command *Source = impl_of(Event);
  if (Source)
    watch(*Source);
  switch (Source ? Source->state() : Command::State::Complete) {
  case Command::State::Complete:
    return event_command_status::complete;
  case Command::State::Running:
    return event_command_status::running;
  default:
    return event_command_status::submitted;
  }
}

namespace info::event_profiling {

uint64_t command_submit::query(const sycl::event &Event) {
  return profiled(Event).SubmitTime;
}

uint64_t command_start::query(const sycl::event &Event) {
  const Command &Source = profiled(Event);
  Event.wait();
  return Source.StartTime;
}

uint64_t command_end::query(const sycl::event &Event) {
  const Command &Source = profiled(Event);
  Event.wait();
  return Source.EndTime;
}

} // namespace info::event_profiling
} // namespace sycl

#include "runtime/core/Queue.h"

#include "runtime/core/CommandGroup.h"
#include "runtime/core/Errors.h"
#include "runtime/core/Wait.h"

#include <cstdio>

using namespace lanewise;

namespace {

void print(const std::exception_ptr &Error) {
  try {
    std::rethrow_exception(Error);
  } catch (const std::exception &Known) {
    std::fprintf(stderr, "lanewise: unhandled asynchronous error: %s\n",
                 Known.what());
  } catch (...) {
    std::fputs("lanewise: unhandled asynchronous error\n", stderr);
  }
}

Queue *makeQueue(const sycl::context &Owner, const sycl::device &Target,
                 const sycl::async_handler &Handler,
                 const sycl::property_list &Properties) {
  if (!impl_of(Owner)->contains(Target))
    fail(sycl::errc::invalid, "the queue's device is not in its context");
  using namespace sycl::ext::oneapi::property::queue;
  if (Properties.has_property<priority_low>() +
          Properties.has_property<priority_normal>() +
          Properties.has_property<priority_high>() >
      1)
    fail(sycl::errc::invalid, "a queue can have only one priority");
  return new Queue(Owner, Target, Handler ? Handler : impl_of(Owner)->Handler,
                   Properties);
}

} // namespace

Queue::Queue(sycl::context Owner, sycl::device Target,
             sycl::async_handler Handler, const sycl::property_list &Properties)
    : Owner(std::move(Owner)), Target(Target), Properties(Properties),
      IsInOrder(Properties.has_property<sycl::property::queue::in_order>()),
      Profiles(
          Properties.has_property<sycl::property::queue::enable_profiling>()),
      Handler(std::move(Handler)) {
  DeviceState = device().openQueue(*this);
}

Queue::~Queue() {
  try {
    reportErrors();
  } catch (...) {
    // Handlers commonly rethrow, and a destructor must not.
    print(std::current_exception());
  }
}

void Queue::addError(std::exception_ptr Error) {
  std::lock_guard Guard(ErrorsLock);
  Errors.m_errors.push_back(std::move(Error));
}

void Queue::reportErrors() {
  sycl::exception_list Taken;
  {
    std::lock_guard Guard(ErrorsLock);
    std::swap(Taken, Errors);
  }
  if (Taken.m_errors.empty())
    return;
  if (Handler)
    return Handler(std::move(Taken));
  llvm::for_each(Taken, print);
  std::terminate();
}

namespace sycl {

queue::queue(const property_list &Properties) : queue(device(), Properties) {}
queue::queue(const async_handler &Handler, const property_list &Properties)
    : queue(device(), Handler, Properties) {}
queue::queue(const device &Target, const property_list &Properties)
    : queue(Target, async_handler(), Properties) {}
queue::queue(const device &Target, const async_handler &Handler,
             const property_list &Properties)
    : queue(Target.get_platform().khr_get_default_context(), Target, Handler,
            Properties) {}
queue::queue(const context &Owner, const device &Target,
             const property_list &Properties)
    : queue(Owner, Target, async_handler(), Properties) {}
queue::queue(const context &Owner, const device &Target,
             const async_handler &Handler, const property_list &Properties)
    : handle(makeQueue(Owner, Target, Handler, Properties)) {}

backend queue::get_backend() const noexcept {
  return get_device().get_backend();
}
context queue::get_context() const { return impl_of(*this)->Owner; }
device queue::get_device() const { return impl_of(*this)->Target; }
bool queue::is_in_order() const { return impl_of(*this)->IsInOrder; }
const property_list &queue::properties() const noexcept {
  return impl_of(*this)->Properties;
}

context info::queue::context::query(const sycl::queue &Source) {
  return Source.get_context();
}
device info::queue::device::query(const sycl::queue &Source) {
  return Source.get_device();
}

event queue::enqueue(dependencies Events, void (*Describe)(void *, handler &),
                     void *Function) {
  CommandGroup Group(*impl_of(*this));
  for (const event &Each : Events)
    Group.dependOn(Each);
  Describe(Function, Group.Handler);
  return event(Group.submit());
}

void queue::wait() { waitFor(*impl_of(*this)); }
void queue::throw_asynchronous() { impl_of(*this)->reportErrors(); }
void queue::wait_and_throw() {
  wait();
  throw_asynchronous();
}
bool queue::khr_empty() const { return isIdle(*impl_of(*this)); }

event queue::memcpy(void *To, const void *From, size_t Bytes,
                    dependencies Events) {
  return submit_after(Events, [&](handler &H) { H.memcpy(To, From, Bytes); });
}
event queue::memset(void *To, int Value, size_t Bytes, dependencies Events) {
  return submit_after(Events, [&](handler &H) { H.memset(To, Value, Bytes); });
}
event queue::prefetch(const void *Data, size_t Bytes, dependencies Events) {
  return submit_after(Events, [&](handler &H) { H.prefetch(Data, Bytes); });
}
event queue::mem_advise(const void *Data, size_t Bytes, int Advice,
                        dependencies Events) {
  return submit_after(Events,
                      [&](handler &H) { H.mem_advise(Data, Bytes, Advice); });
}

event queue::ext_oneapi_submit_barrier() {
  return submit([](handler &H) { H.ext_oneapi_barrier(); });
}
event queue::ext_oneapi_submit_barrier(const std::vector<event> &Events) {
  return submit([&](handler &H) { H.ext_oneapi_barrier(Events); });
}

} // namespace sycl

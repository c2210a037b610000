// Holds commands back until the test lets them go, so that a test of ordering
// depends on no timing.
#pragma once

#include <sycl/sycl.hpp>

#include <future>

class Gate {
public:
  /// Submits a host task that ends when the gate opens.
  explicit Gate(sycl::queue &Queue)
      : Event(Queue.submit([&](sycl::handler &H) {
          H.host_task([Opened = Signal.get_future()] { Opened.wait(); });
        })) {}

  void open() { Signal.set_value(); }

private:
  std::promise<void> Signal;

public:
  const sycl::event Event;
};

inline bool isComplete(const sycl::event &Event) {
  return Event.get_info<sycl::info::event::command_execution_status>() ==
         sycl::info::event_command_status::complete;
}

using AtomicInt = sycl::atomic_ref<int, sycl::memory_order::acq_rel,
                                   sycl::memory_scope::system>;

// Commands wait for exactly what SYCL says they depend on.
// RUN: %cxx %s -o %t && timeout 60 %t
#include <sycl/sycl.hpp>

#include "check.h"
#include "gate.h"

#include <thread>

template <sycl::access_mode Mode>
sycl::event touch(sycl::queue &Q, sycl::buffer<int> &Buffer,
                  sycl::event After = {}) {
  return Q.submit([&](sycl::handler &H) {
    H.depends_on(After);
    Buffer.get_access<Mode>(H);
  });
}
constexpr auto Read = sycl::access_mode::read;
constexpr auto Write = sycl::access_mode::write;

void testQueues() {
  sycl::queue InOrder{sycl::property::queue::in_order()}, OutOfOrder;
  EXPECT(InOrder.is_in_order() && !OutOfOrder.is_in_order());
  auto Nothing = [](sycl::handler &) {};
  Gate First(InOrder), Second(OutOfOrder);
  sycl::event Held = InOrder.submit(Nothing);
  OutOfOrder.submit(Nothing).wait();
  EXPECT(!isComplete(Held) && !InOrder.khr_empty());
  EXPECT(Held.get_wait_list() == std::vector{First.Event});
  First.open();
  InOrder.wait();
  EXPECT(isComplete(Held) && InOrder.khr_empty());

  sycl::event Barrier = OutOfOrder.ext_oneapi_submit_barrier();
  sycl::event Later = OutOfOrder.submit(Nothing);
  InOrder.ext_oneapi_submit_barrier({Held}).wait();
  EXPECT(!isComplete(Barrier) && !isComplete(Later));
  Second.open();
  Later.wait();
  EXPECT(isComplete(Barrier) && isComplete(Second.Event));
}

void testHazards(sycl::queue &Q) {
  sycl::buffer<int> Buffer(64);
  Gate Closed(Q);
  sycl::event HeldRead = touch<Read>(Q, Buffer, Closed.Event);
  touch<Read>(Q, Buffer).wait();
  sycl::event WriteAfterRead = touch<Write>(Q, Buffer);
  sycl::event WriteAfterWrite = touch<Write>(Q, Buffer);
  sycl::event ReadAfterWrite = touch<Read>(Q, Buffer);
  EXPECT(WriteAfterRead.get_wait_list() == std::vector{HeldRead});
  EXPECT(WriteAfterWrite.get_wait_list() == std::vector{WriteAfterRead});
  EXPECT(ReadAfterWrite.get_wait_list() == std::vector{WriteAfterWrite});
  Closed.open();
  ReadAfterWrite.wait();
}

void testSubBuffers(sycl::queue &Q) {
  sycl::buffer<int> Whole(64);
  sycl::buffer<int> Low(Whole, 0, 32), High(Whole, 32, 32);
  Gate Closed(Q);
  sycl::event Held = touch<Write>(Q, Low, Closed.Event);
  touch<Write>(Q, High).wait();
  EXPECT(touch<Read>(Q, Whole).get_wait_list() == std::vector{Held});
  Closed.open();
  Q.wait();
}

void testHostAccessors(sycl::queue &Q) {
  sycl::buffer<int> Buffer(1);
  sycl::event Doubling;
  {
    sycl::host_accessor First(Buffer);
    Doubling = Q.submit([&](sycl::handler &H) {
      sycl::accessor Data(Buffer, H);
      H.single_task([=] { Data[0] *= 2; });
    });
    First[0] = 21;
    EXPECT(!isComplete(Doubling));
  }
  sycl::host_accessor Result(Buffer, sycl::read_only);
  EXPECT(Result[0] == 42 && isComplete(Doubling));
  // One thread may hold several.
  sycl::host_accessor Again(Buffer);
  EXPECT(&Again[0] == &Result[0]);
}

void testHostTasks(sycl::queue &Q) {
  int Result = 0;
  {
    sycl::buffer<int> Buffer(&Result, 1);
    Q.submit([&](sycl::handler &H) {
      sycl::accessor Data(Buffer, H, sycl::write_only_host_task);
      H.host_task([Data, Only = std::make_unique<int>(7)](
                      sycl::interop_handle) { Data[0] = *Only; });
    });
  }
  EXPECT(Result == 7);

  // The task holds the last copy of a buffer that a later command uses.
  Gate Closed(Q);
  {
    sycl::buffer<int> Buffer(1);
    Buffer.set_final_data(&Result);
    Q.submit([&](sycl::handler &H) {
      H.depends_on(Closed.Event);
      sycl::accessor Data(Buffer, H, sycl::write_only_host_task);
      H.host_task([Data, Buffer] { Data[0] = Buffer.size(); });
    });
    Q.submit([&](sycl::handler &H) {
      sycl::accessor Data(Buffer, H);
      H.single_task([=] { Data[0] += 10; });
    });
  }
  Closed.open();
  Q.wait();
  EXPECT(Result == 11);
}

void testFreeWaitsForUsers(sycl::queue &Q) {
  int *Device = sycl::malloc_device<int>(1, Q);
  int Host = 0;
  Gate Closed(Q);
  Q.copy(Device, &Host, 1, Q.fill(Device, 5, 1, Closed.Event));
  std::thread Opener([&] { Closed.open(); });
  sycl::free(Device, Q);
  EXPECT(Host == 5);
  Opener.join();
}

void testProfiling(sycl::queue &Plain) {
  using namespace sycl::info::event_profiling;
  sycl::queue Q{sycl::property::queue::enable_profiling()};
  Gate Closed(Q);
  sycl::event Event = Q.single_task(Closed.Event, [] {});
  uint64_t Submitted = Event.get_profiling_info<command_submit>();
  Closed.open();
  uint64_t Started = Event.get_profiling_info<command_start>();
  EXPECT(Submitted < Closed.Event.get_profiling_info<command_end>());
  EXPECT(Closed.Event.get_profiling_info<command_end>() <= Started);
  EXPECT(Started <= Event.get_profiling_info<command_end>());
  EXPECT_THROWS(
      invalid,
      Plain.submit([](sycl::handler &) {}).get_profiling_info<command_end>());
  EXPECT_THROWS(invalid, sycl::event().get_profiling_info<command_end>());
}

int main() {
  sycl::queue Q;
  EXPECT(isComplete(sycl::event()) && sycl::event() != sycl::event());
  testQueues();
  testHazards(Q);
  testSubBuffers(Q);
  testHostAccessors(Q);
  testHostTasks(Q);
  testFreeWaitsForUsers(Q);
  testProfiling(Q);
}

// No update is lost among lanes, work-groups or threads.
// RUN: %cxx %s -o %t && %t

#include <sycl/sycl.hpp>

#include "Inputs/kernel_check.h"

constexpr int Count = 4000;

template <typename T, sycl::addrspace Space = sycl::addrspace_generic>
using Atomic = sycl::atomic_ref<T, sycl::memory_order::acq_rel,
                                sycl::memory_scope::device, Space>;

static_assert(Atomic<int>::default_read_order == sycl::memory_order::acquire);
static_assert(Atomic<int>::default_write_order == sycl::memory_order::release);

template <typename T> static void checkArithmetic() {
  T *Values = shared<T>(5, T(100));
  runGroups<1>(Count, 50, [=](sycl::nd_item<1> Item) {
    const T Own = Item.get_global_id(0);
    Atomic<T>(Values[0]).fetch_add(3);
    Atomic<T>{Values[0]} -= 1;
    Atomic<T>(Values[1]).fetch_min(Own + 5);
    Atomic<T>(Values[2]).fetch_max(Own, sycl::memory_order::relaxed);
    const Atomic<T> Swapped(Values[3]);
    T Old = Swapped;
    while (!Swapped.compare_exchange_weak(Old, Old + 1)) {
    }
  });
  EXPECT(Values[0] == 100 + 2 * Count && Values[1] == 5);
  EXPECT(Values[2] == Count - 1 && Values[3] == 100 + Count);
}

/// Lanes that compare on one address act as if in some order: a strong exchange
/// fails only on a value that it did not expect, and one winner takes a slot.
static void checkContendedExchange() {
  constexpr int Count = 150;
  int *Slots = shared<int>(2), *Wins = shared<int>(Count);
  runGroups<1>(Count, 50, [=](sycl::nd_item<1> Item) {
    const int Own = Item.get_global_id(0);
    int Expected = Own % 2;
    const bool Kept =
        Atomic<int>(Slots[0]).compare_exchange_strong(Expected, 0);
    assert(Kept == (Own % 2 == 0) && Expected == 0);
    if (Own % 50 > 2) {
      Wins[Own] = Atomic<int>(Slots[1]).compare_exchange_strong(Expected, Own);
      assert(Expected == (Wins[Own] ? 0 : Atomic<int>(Slots[1]).load()));
    }
  });
  EXPECT(std::count(Wins, Wins + Count, 1) == 1 && Wins[Slots[1]] == 1);
}

/// The work-item that arrives last sees what each of the others wrote.
static void checkFences() {
  int *Values = shared<int>(Count + 1);
  queue().parallel_for(Count, [=](size_t Own) {
    Values[Own] = 1;
    sycl::atomic_fence(sycl::memory_order::release, sycl::memory_scope::device);
    if (Atomic<int>(Values[Count]).fetch_add(1, sycl::memory_order::relaxed) !=
        Count - 1)
      return;
    sycl::atomic_fence(sycl::memory_order::acquire, sycl::memory_scope::device);
    Values[Count] = -std::count(Values, Values + Count, 1);
  });
  queue().wait_and_throw();
  EXPECT(Values[Count] == -Count);
}

int main() {
  checkContendedExchange();
  checkFences();
  checkArithmetic<int>();
  checkArithmetic<unsigned long long>();
  checkArithmetic<float>();
  checkArithmetic<double>();

  // Each work-item takes a different slot, by three means.
  int *Taken = shared<int>(3 * Count + 1);
  int **Next = shared<int *>(1, Taken);
  int *Counters = shared<int>(2, Count);
  unsigned *Bits = shared<unsigned>(3, 0xf0);
#ifndef DEVICE_LACKS_FP16
  sycl::half *Half = shared<sycl::half>(1, 0);
#endif
  runGroups<1>(Count, 50, [=](sycl::nd_item<1> Item) {
    const int Own = Item.get_global_id(0);
    ++*Atomic<int *>(*Next)++;
    ++Taken[sycl::atomic_fetch_add(
        sycl::atomic<int>(sycl::global_ptr<int>(Counters)), 1)];
    ++Taken[Count + Atomic<int>(Counters[1]).exchange(Count + 1 + Own)];
    Atomic<unsigned>{Bits[0]} |= 1U << Own % 4;
    Atomic<unsigned>{Bits[1]} &= ~(0x10U << Own % 3);
    Atomic<unsigned>{Bits[2]} ^= Own == 77;
#ifndef DEVICE_LACKS_FP16
    if (Own < 1000)
      Atomic<sycl::half>{ *Half} += 0.5f;
#endif

    const auto Local =
        sycl::ext::oneapi::group_local_memory<int>(Item.get_group());
    ++Atomic<int, sycl::addrspace_local>(*Local);
    sycl::group_barrier(Item.get_group());
    assert(*Local == 50);
  });
  ++Taken[Count + Counters[1]];
  EXPECT(std::count(Taken, Taken + 3 * Count + 1, 1) == 3 * Count + 1);
  EXPECT(Bits[0] == 0xff && Bits[1] == 0x80 && Bits[2] == 0xf1);
#ifndef DEVICE_LACKS_FP16
  EXPECT(*Half == 500);
#endif
}

// Sums an array with a kernel that names its sub-group size instead of giving a
// number, so the same code fills the vectors of any device.

#include <sycl/sycl.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <numeric>

namespace syclex = sycl::ext::oneapi::experimental;

constexpr size_t Count = 1 << 24;
constexpr size_t GroupSize = 64;
constexpr size_t PerWorkItem = 1024;

struct Result {
  uint64_t Sum;
  uint32_t SubGroupSize;
};

static void sum(sycl::queue &Queue, const uint32_t *Values, Result *Out) {
  *Out = {};
  const sycl::nd_range<1> Space(Count / PerWorkItem, GroupSize);
  const syclex::properties Primary{syclex::sub_group_size_primary};
  Queue.parallel_for(Space, Primary, [=](sycl::nd_item<1> Item) {
    const sycl::sub_group Lanes = Item.get_sub_group();
    // A constant, once the kernel is compiled for a device.
    const size_t Size = Lanes.get_max_local_range()[0];
    const size_t Leader =
        Item.get_group(0) * GroupSize + Lanes.get_group_linear_id() * Size;
    const uint32_t *Block = Values + Leader * PerWorkItem;

    // Neighbouring work-items read neighbouring values: one vector load.
    uint32_t Partial = 0;
    for (size_t I = 0; I < PerWorkItem; ++I)
      Partial += Block[I * Size + Lanes.get_local_linear_id()];

    const uint32_t Total = reduce_over_group(Lanes, Partial, sycl::plus<>());
    if (Lanes.leader())
      sycl::atomic_ref<uint64_t, sycl::memory_order::relaxed,
                       sycl::memory_scope::device>(Out->Sum) += Total;
    if (Item.get_global_id(0) == 0)
      Out->SubGroupSize = Size;
  });
  Queue.wait_and_throw();
}

int main() {
  sycl::queue Queue;
  const sycl::device Device = Queue.get_device();
  std::cout << "Device:          "
            << Device.get_info<sycl::info::device::name>()
            << "\nSub-group sizes:";
  for (size_t Size : Device.get_info<sycl::info::device::sub_group_sizes>())
    std::cout << ' ' << Size;
  std::cout << "\nPrimary size:    "
            << Device.get_info<sycl::info::device::primary_sub_group_size>()
            << '\n';

  auto *Values = sycl::malloc_shared<uint32_t>(Count, Queue);
  auto *Out = sycl::malloc_shared<Result>(1, Queue);
  for (size_t I = 0; I < Count; ++I)
    Values[I] = I % 1000;

  // The first run also builds the kernel for this device, or finds it cached.
  using Clock = std::chrono::steady_clock;
  auto Best = Clock::duration::max();
  for (int Run = 0; Run < 10; ++Run) {
    const auto Start = Clock::now();
    sum(Queue, Values, Out);
    Best = std::min(Best, Clock::now() - Start);
  }

  const double Seconds = std::chrono::duration<double>(Best).count();
  const bool Right =
      Out->Sum == std::accumulate(Values, Values + Count, uint64_t{0});
  std::cout.precision(3);
  std::cout << "Kernel's size:   " << Out->SubGroupSize
            << "\nSum:             " << Out->Sum
            << (Right ? " (correct)" : " (WRONG)")
            << "\nSpeed:           " << Count << " values in " << Seconds * 1e3
            << " ms, " << Count * sizeof(*Values) / Seconds / 1e9 << " GB/s\n";

  sycl::free(Values, Queue);
  sycl::free(Out, Queue);
  return Right ? 0 : 1;
}

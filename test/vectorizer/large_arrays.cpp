// Kernels and copies that outgrow the caches write past them. They must still
// write exactly their part, wherever it starts and ends.
// RUN: %cxx %s -o %t && %t

#include <sycl/sycl.hpp>

#include "check.h"

#include <algorithm>

int main() {
  sycl::queue Queue{sycl::property::queue::in_order()};
  const size_t Cores =
      Queue.get_device().get_info<sycl::info::device::max_compute_units>();
  const int Count = static_cast<int>(std::max<size_t>(Cores, 8) << 20) + 13;
  const size_t Padded = Count + 32;
  int *In = sycl::malloc_shared<int>(Padded, Queue);
  int *Out = sycl::malloc_shared<int>(Padded, Queue);
  Queue.parallel_for(Padded, [=](sycl::id<1> I) { In[I] = I; });

  for (const int Start : {0, 3}) {
    const auto Check = [&](auto Submit, auto Expected) {
      Queue.fill(Out, -1, Padded);
      Submit(Out + Start);
      Queue.wait_and_throw();
      for (int I = -Start; I < Count + 16; ++I)
        EXPECT(Out[Start + I] == (I >= 0 && I < Count ? Expected(I) : -1));
    };
    Check([&](int *To) { Queue.copy(In + 1, To, Count); },
          [](int I) { return I + 1; });
    Check(
        [&](int *To) {
          const sycl::nd_range<1> Space((Count + 255UL) / 256 * 256, 256);
          Queue.parallel_for(Space, [=](sycl::nd_item<1> It) {
            const int I = It.get_global_id(0);
            if (I < Count && I % 1000 != 0)
              To[I] = 2 * In[I];
          });
        },
        [](int I) { return I % 1000 != 0 ? 2 * I : -1; });
  }
  sycl::free(In, Queue);
  sycl::free(Out, Queue);
}

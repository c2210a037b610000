// Sixteen threads submit to shared queues and buffers.
// RUN: %cxx %s -o %t && %t
#include <sycl/sycl.hpp>

#include "check.h"

#include <thread>

int main() {
  sycl::queue Shared;
  constexpr int Threads = 16, Rounds = 500;
  std::array<sycl::buffer<int>, 3> Buffers = {sycl::range(64), sycl::range(64),
                                              sycl::range(64)};
  for (auto &Buffer : Buffers)
    Shared.fill(sycl::accessor(Buffer), 0);
  std::vector<std::thread> Submitters;
  for (int T = 0; T < Threads; ++T)
    Submitters.emplace_back([&, T] {
      sycl::queue Own{sycl::property::queue::in_order()};
      sycl::queue &Q = T % 2 ? Own : Shared;
      for (int Round = T; Round < T + Rounds; ++Round) {
        sycl::event Event = Q.submit([&](sycl::handler &H) {
          sycl::accessor A(Buffers[Round % 3], H);
          sycl::accessor B(Buffers[(Round + 1) % 3], H);
          // The first kind runs inside submit, and the second on workers.
          if (Round % 4)
            H.parallel_for(64, [=](sycl::id<1> I) { ++A[I], ++B[I]; });
          else
            H.parallel_for(64, [=](sycl::id<1> I) {
              for (size_t J = I; J < A.size(); J += 64)
                ++A[J], ++B[J];
            });
        });
        if (Round % 50 == 0)
          Event.wait();
        if (Round % 70 == 0) {
          sycl::host_accessor Seen(Buffers[0], sycl::read_only);
          EXPECT(Seen[0] == Seen[63]);
        }
      }
    });
  for (std::thread &Each : Submitters)
    Each.join();
  int Total = 0;
  for (auto &Buffer : Buffers)
    Total += sycl::host_accessor(Buffer)[17];
  EXPECT(Total == 2 * Threads * Rounds);
}

// An atomic that would change nothing only reads. Exactly one work-item must
// still see each change.
// RUN: %cxx %s -o %t && at-each-size %t
#include <sycl/sycl.hpp>

#include "check.h"

template <typename T>
using Atomic = sycl::atomic_ref<T, sycl::memory_order::relaxed,
                                sycl::memory_scope::device>;

struct Shared {
  unsigned Bits[8] = {}, Cleared = ~0U, Winners = 0;
  long Least[5] = {}, Drops = 0;
  float Most[3] = {};
};

int main() {
  sycl::queue Queue;
  Shared *S = new (sycl::malloc_shared<Shared>(1, Queue)) Shared;
  Queue
      .parallel_for(
          9999,
          [=](size_t Id) {
            if (Id % 11 == 0)
              return;
            const unsigned Drawn = Id * 2654435761U, Bit = 1U << Drawn % 32;
            const bool Sets =
                !(Atomic<unsigned>(S->Bits[Drawn >> 29]).fetch_or(Bit) & Bit);
            const bool Clears =
                Atomic<unsigned>(S->Cleared).fetch_and(~Bit) & Bit;
            Atomic<unsigned>(S->Winners) += Sets + Clears;
            const long Own = -long(Id % 1000),
                       Before = Atomic<long>(S->Least[Id % 5]).fetch_min(Own);
            Atomic<long>(S->Drops) += std::max(Before - Own, 0L);
            Atomic<float>(S->Most[Id % 3]).fetch_max(float(Id % 300));
          })
      .wait();
  EXPECT(S->Winners == 8 * 32 + 32 && S->Cleared == 0);
  EXPECT(S->Drops == 995 + 996 + 997 + 998 + 999);
  EXPECT(S->Most[0] == 297 && S->Most[1] == 298 && S->Most[2] == 299);
}

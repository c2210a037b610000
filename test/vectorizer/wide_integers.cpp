// 64-bit division by a common divisor, and 128-bit products, which x86 has only
// for scalars.
// RUN: %cxx %s -o %t && %t
// RUN: env LANEWISE_CPU=x86-64 %t
// RUN: %if avx2 %{ env LANEWISE_CPU=x86-64-v3 %t %}
#include <sycl/sycl.hpp>

#include "check.h"

#include <random>

constexpr int Count = 999;

template <typename T> static std::array<T, 9> compute(T X, T Y, T Common) {
  using Long =
      std::conditional_t<std::is_signed_v<T>, __int128, unsigned __int128>;
  const Long Product = Long(X) * Y;
  return {X / Common,
          Y % Common,
          X / 1000000007,
          Y % T(-10),
          X / 4096,
          T(Product),
          T(Product >> 64),
          sycl::mul_hi(X, T(-7)),
          T((Long(Y) * Y) >> 61)};
}

template <typename T> static void check() {
  using Limits = std::numeric_limits<T>;
  sycl::queue Queue;
  T *In = sycl::malloc_shared<T>(Count + 1, Queue);
  auto *Out = sycl::malloc_shared<std::array<T, 9>>(Count, Queue);
  std::mt19937_64 Random(1);
  for (int Round = 0; Round != 200; ++Round) {
    const T Edges[] = {
        1, 2, 3, T(-2), Limits::max(), T(1ULL << 63), T(1ULL << 32)};
    const T Common =
        Round < 7 ? Edges[Round] : (T(Random()) >> Round % 62 | 2) & ~4;
    for (int I = 0; I <= Count; ++I) {
      // Half of them lie at a multiple of the divisor, or next to one.
      const T Drawn = T(Random()) >> I / 2 % 64;
      In[I] = I < 7   ? Edges[I]
              : I % 2 ? Drawn
                      : T(uint64_t(Drawn / Common * Common) + I % 3 - 1);
    }
    Queue
        .parallel_for(sycl::nd_range<1>(Count, Count),
                      [=](sycl::nd_item<1> Item)
                          [[sycl::reqd_sub_group_size(16)]] {
                            const size_t I = Item.get_global_id(0);
                            Out[I] = compute(In[I], In[I + 1], Common);
                          })
        .wait();
    for (int I = 0; I != Count; ++I)
      EXPECT(Out[I] == compute(In[I], In[I + 1], Common));
  }
}

int main() {
  check<uint64_t>();
  check<int64_t>();
}

// Shapes that ported applications have, and that plain loops do not.
#pragma once

#include "bench.h"

/// A sigmoid gate behind a bounds check, on arrays that outgrow the caches.
inline void activation(Bench &B) {
  const int N = B.size(1 << 24, 1003);
  const float *In = B.random(N);
  float *Out = B.zeros<float>(N);
  const auto Gate = [](float X) { return X / (1 + sycl::exp(-X)); };
  B.time([&](sycl::queue &Q) {
    const sycl::nd_range<1> Space(roundUp(N, 256), 256);
    Q.parallel_for(Space, [=](sycl::nd_item<1> It) {
      const int I = It.get_global_id(0);
      if (I < N)
        Out[I] = Gate(In[I]);
    });
  });
  for (int I = 0; I < N; I += B.checkStep())
    B.expect(Out[I], Gate(In[I]), 1e-6);
}

/// Fields of one byte, read and written one by one.
inline void swapChannels(Bench &B) {
  struct Pixel {
    uint8_t Red, Green, Blue, Alpha;
  };
  const int N = B.size(1 << 21, 1003);
  const auto *In = B.array<Pixel>(
      N, [](size_t I) { return sycl::bit_cast<Pixel>(scramble(I)); });
  auto *Out = B.zeros<Pixel>(N);
  B.time([&](sycl::queue &Q) {
    const sycl::nd_range<1> Space(roundUp(N, 256), 256);
    Q.parallel_for(Space, [=](sycl::nd_item<1> It) {
      const int I = It.get_global_id(0);
      if (I >= N)
        return;
      Out[I].Red = In[I].Blue;
      Out[I].Green = In[I].Green / 2;
      Out[I].Blue = In[I].Red;
      Out[I].Alpha = 255 - In[I].Alpha;
    });
  });
  for (int I = 0; I < N; ++I)
    B.expect(Out[I].Red + Out[I].Alpha, In[I].Blue + 255 - In[I].Alpha);
}

/// Splits an index by sizes that a captured structure holds.
inline void permute(Bench &B) {
  struct Shape {
    int Rank, Sizes[4], Strides[4];
  };
  const int Side = B.size(40, 5), N = Side * Side * Side * 32;
  const Shape Tensor{
      4, {32, Side, Side, Side}, {1, 32 * Side * Side, 32, 32 * Side}};
  const float *In = B.random(N);
  float *Out = B.zeros<float>(N);
  const auto Source = [](Shape Of, int Index) {
    int Offset = 0;
    for (int D = 0; D < Of.Rank; Index /= Of.Sizes[D++])
      Offset += Index % Of.Sizes[D] * Of.Strides[D];
    return Offset;
  };
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(N, [=](sycl::id<1> I) { Out[I] = In[Source(Tensor, I)]; });
  });
  for (int I = 0; I < N; I += B.checkStep())
    B.expect(Out[I], In[Source(Tensor, I)]);
}

/// Hierarchical parallelism: reverses each work-group's part.
inline void reverseGroups(Bench &B) {
  constexpr size_t Size = 256;
  const size_t Groups = B.size(1 << 13, 3);
  const float *In = B.random(Groups * Size);
  float *Out = B.zeros<float>(Groups * Size);
  B.time([&](sycl::queue &Q) {
    Q.submit([&](sycl::handler &H) {
      H.parallel_for_work_group(
          sycl::range<1>(Groups), sycl::range<1>(Size), [=](sycl::group<1> G) {
            float Shared[Size];
            G.parallel_for_work_item([&](sycl::h_item<1> It) {
              Shared[It.get_local_id(0)] = In[It.get_global_id(0)];
            });
            G.parallel_for_work_item([&](sycl::h_item<1> It) {
              Out[It.get_global_id(0)] = Shared[Size - 1 - It.get_local_id(0)];
            });
          });
    });
  });
  for (size_t I = 0; I < Groups * Size; ++I)
    B.expect(Out[I], In[I ^ (Size - 1)]);
}

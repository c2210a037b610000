// Kernels whose work-items cooperate through barriers and collectives.
#pragma once

#include "bench.h"

#include <numeric>

inline constexpr size_t GroupSize = 256;

/// Submits `Kernel(Item, LocalArray)` over work-groups of GroupSize.
template <typename T, typename Function>
void withLocalArray(sycl::queue &Q, size_t WorkItems, Function Kernel) {
  Q.submit([&](sycl::handler &H) {
    const sycl::local_accessor<T> Local(GroupSize, H);
    H.parallel_for(sycl::nd_range<1>(WorkItems, GroupSize),
                   [=](sycl::nd_item<1> It) { Kernel(It, Local); });
  });
}

inline void treeSum(Bench &B) {
  const size_t N = B.size(1 << 21, 1024);
  const int *In = B.array<int>(N, [](size_t I) { return scramble(I) % 1000; });
  int *Sums = B.zeros<int>(N / GroupSize);
  B.time([&](sycl::queue &Q) {
    withLocalArray<int>(Q, N, [=](sycl::nd_item<1> It, const auto &Local) {
      const int Own = It.get_local_id(0);
      Local[Own] = In[It.get_global_id(0)];
      for (int Half = It.get_local_range(0) / 2; Half > 0; Half /= 2) {
        sycl::group_barrier(It.get_group());
        if (Own < Half)
          Local[Own] += Local[Own + Half];
      }
      if (Own == 0)
        Sums[It.get_group(0)] = Local[0];
    });
  });
  for (const int *First = In; First < In + N; First += GroupSize)
    B.expect(*Sums++, std::accumulate(First, First + GroupSize, 0));
}

inline void transpose(Bench &B) {
  constexpr size_t Tile = 16;
  const size_t N = B.size(1600, 48);
  const float *In = B.random(N * N);
  float *Out = B.zeros<float>(N * N);
  B.time([&](sycl::queue &Q) {
    Q.submit([&](sycl::handler &H) {
      const sycl::local_accessor<float, 2> Local({Tile, Tile + 1}, H);
      const sycl::nd_range<2> Space({N, N}, {Tile, Tile});
      H.parallel_for(Space, [=](sycl::nd_item<2> It) {
        const size_t Y = It.get_local_id(0), X = It.get_local_id(1);
        const size_t Top = It.get_group(0) * Tile,
                     Left = It.get_group(1) * Tile;
        Local[Y][X] = In[(Top + Y) * N + Left + X];
        sycl::group_barrier(It.get_group());
        Out[(Left + Y) * N + Top + X] = Local[X][Y];
      });
    });
  });
  for (size_t I = 0; I < N * N; ++I)
    B.expect(Out[I], In[I % N * N + I / N]);
}

/// Sorts each work-group's keys.
inline void bitonicSort(Bench &B) {
  const size_t N = B.size(1 << 18, 512);
  uint32_t *In = B.array<uint32_t>(N, scramble);
  uint32_t *Out = B.zeros<uint32_t>(N);
  B.time([&](sycl::queue &Q) {
    withLocalArray<uint32_t>(Q, N, [=](sycl::nd_item<1> It, const auto &Keys) {
      const uint32_t Own = It.get_local_id(0);
      Keys[Own] = In[It.get_global_id(0)];
      sycl::group_barrier(It.get_group());
      for (uint32_t Run = 2; Run <= GroupSize; Run *= 2)
        for (uint32_t Gap = Run / 2; Gap > 0; Gap /= 2) {
          const uint32_t Other = Own ^ Gap;
          if (Other > Own && (Keys[Own] > Keys[Other]) == ((Own & Run) == 0))
            std::swap(Keys[Own], Keys[Other]);
          sycl::group_barrier(It.get_group());
        }
      Out[It.get_global_id(0)] = Keys[Own];
    });
  });
  for (size_t I = 0; I < N; I += GroupSize)
    std::sort(In + I, In + I + GroupSize);
  for (size_t I = 0; I < N; ++I)
    B.expect(Out[I], In[I]);
}

/// A prefix sum within each work-group.
inline void scan(Bench &B) {
  const size_t N = B.size(1 << 21, 1024);
  const int *In = B.array<int>(N, [](size_t I) { return scramble(I) % 1000; });
  int *Out = B.zeros<int>(N);
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(sycl::nd_range<1>(N, GroupSize), [=](sycl::nd_item<1> It) {
      const size_t I = It.get_global_id(0);
      Out[I] = sycl::inclusive_scan_over_group(It.get_group(), In[I],
                                               sycl::plus<>());
    });
  });
  for (size_t I = 0; I < N; ++I)
    B.expect(Out[I], In[I] + (I % GroupSize ? Out[I - 1] : 0));
}

/// A row for each sub-group, combined by butterfly shuffles.
inline void softmax(Bench &B) {
  constexpr int RowsPerGroup = 64;
  const int Rows = B.size(8192, 128), Width = B.size(256, 70);
  const size_t N = static_cast<size_t>(Rows) * Width;
  const float *In = B.random(N);
  float *Out = B.zeros<float>(N);
  B.time([&](sycl::queue &Q) {
    const sycl::nd_range<1> Space(Rows, RowsPerGroup);
    Q.parallel_for(Space, [=](sycl::nd_item<1> It) {
      const sycl::sub_group Lanes = It.get_sub_group();
      const int Size = Lanes.get_max_local_range()[0];
      const int Lane = Lanes.get_local_linear_id();
      const auto Butterfly = [&](float X, auto Combine) {
        for (int Mask = Size / 2; Mask > 0; Mask /= 2)
          X = Combine(X, sycl::permute_group_by_xor(Lanes, X, Mask));
        return X;
      };
      for (int Row = Lanes.get_group_linear_id(); Row < RowsPerGroup;
           Row += Lanes.get_group_linear_range()) {
        const size_t Start = (It.get_group(0) * RowsPerGroup + Row) * Width;
        float Highest = 0, Sum = 0;
        for (int I = Lane; I < Width; I += Size)
          Highest = sycl::fmax(Highest, In[Start + I]);
        Highest = Butterfly(Highest, sycl::maximum<float>());
        for (int I = Lane; I < Width; I += Size)
          Sum += Out[Start + I] = sycl::exp(In[Start + I] - Highest);
        Sum = Butterfly(Sum, sycl::plus<float>());
        for (int I = Lane; I < Width; I += Size)
          Out[Start + I] /= Sum;
      }
    });
  });
  for (size_t Start = 0; Start < N; Start += Width) {
    double Sum = 0;
    for (int I = 0; I < Width; ++I)
      Sum += std::exp(In[Start + I]);
    for (int I = 0; I < Width; I += B.checkStep())
      B.expect(Out[Start + I] * Sum, std::exp(In[Start + I]), 1e-5);
  }
}

/// Counts in local memory, then adds each work-group's counts to the total.
inline void histogram(Bench &B) {
  const size_t N = B.size(1 << 21, 1 << 13), PerWorkItem = 32;
  const uint8_t *In = B.array<uint8_t>(N, scramble);
  uint32_t *Counts = B.zeros<uint32_t>(GroupSize);
  using LocalCounter =
      sycl::atomic_ref<uint32_t, sycl::memory_order::relaxed,
                       sycl::memory_scope::work_group,
                       sycl::access::address_space::local_space>;
  using Counter = sycl::atomic_ref<uint32_t, sycl::memory_order::relaxed,
                                   sycl::memory_scope::device>;
  B.time([&](sycl::queue &Q) {
    Q.fill(Counts, 0U, GroupSize);
    withLocalArray<uint32_t>(
        Q, N / PerWorkItem, [=](sycl::nd_item<1> It, const auto &Local) {
          const size_t Own = It.get_local_id(0);
          const size_t Start = It.get_group(0) * GroupSize * PerWorkItem;
          Local[Own] = 0;
          sycl::group_barrier(It.get_group());
          for (size_t I = 0; I < PerWorkItem; ++I)
            LocalCounter(Local[In[Start + I * GroupSize + Own]]).fetch_add(1);
          sycl::group_barrier(It.get_group());
          Counter(Counts[Own]).fetch_add(Local[Own]);
        });
  });
  std::vector<uint32_t> Expected(GroupSize);
  for (size_t I = 0; I < N; ++I)
    ++Expected[In[I]];
  for (size_t I = 0; I < GroupSize; ++I)
    B.expect(Counts[I], Expected[I]);
}

/// A work-group strides along each long row, then reduces.
inline void rowNorm(Bench &B) {
  const int Rows = B.size(1024, 3), Width = B.size(8192, 700);
  const float *In = B.random(static_cast<size_t>(Rows) * Width);
  float *Out = B.zeros<float>(Rows);
  B.time([&](sycl::queue &Q) {
    const sycl::nd_range<1> Space(Rows * GroupSize, GroupSize);
    Q.parallel_for(Space, [=](sycl::nd_item<1> It) {
      const float *Row = In + It.get_group(0) * Width;
      float Sum = 0;
      for (int I = It.get_local_id(0); I < Width; I += It.get_local_range(0))
        Sum += Row[I] * Row[I];
      Sum = sycl::reduce_over_group(It.get_group(), Sum, sycl::plus<>());
      if (It.get_local_id(0) == 0)
        Out[It.get_group(0)] = sycl::sqrt(Sum);
    });
  });
  for (int Row = 0; Row < Rows; ++Row, In += Width)
    B.expect(Out[Row], std::sqrt(std::inner_product(In, In + Width, In, 0.0)),
             1e-5);
}

// Kernels whose work-items take different paths or scattered addresses.
#pragma once

#include "bench.h"

#include <numeric>

inline void mandelbrot(Bench &B) {
  const size_t N = B.size(512, 43);
  int *Out = B.zeros<int>(N * N);
  // With explicit fma, the result does not depend on what a compiler contracts,
  // even under fast math.
  const auto Escape = [Step = 2.5f / static_cast<float>(N)](int Y, int X) {
#pragma clang fp reassociate(off)
    const float CRe = __builtin_fmaf(static_cast<float>(X), Step, -2.0f);
    const float CIm = __builtin_fmaf(static_cast<float>(Y), Step, -1.25f);
    float Re = 0, Im = 0;
    int Count = 0;
    for (; Count < 256 && __builtin_fmaf(Re, Re, Im * Im) <= 4; ++Count) {
      const float Next = __builtin_fmaf(Re, Re, __builtin_fmaf(-Im, Im, CRe));
      Im = __builtin_fmaf(2 * Re, Im, CIm);
      Re = Next;
    }
    return Count;
  };
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(sycl::range<2>(N, N), [=](sycl::item<2> It) {
      Out[It.get_linear_id()] = Escape(It[0], It[1]);
    });
  });
  for (size_t I = 0; I < N * N; I += B.checkStep())
    B.expect(Out[I], Escape(I / N, I % N));
}

/// Unequal trip counts, and a branch that splits every sub-group.
inline void collatz(Bench &B) {
  const size_t N = B.size(1 << 17, 301);
  int *Out = B.zeros<int>(N);
  const auto Length = [](uint64_t X) {
    int Steps = 0;
    for (; X != 1; ++Steps)
      X = X % 2 ? 3 * X + 1 : X / 2;
    return Steps;
  };
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(N, [=](sycl::id<1> I) { Out[I] = Length(I[0] + 1); });
  });
  for (size_t I = 0; I < N; I += B.checkStep())
    B.expect(Out[I], Length(I + 1));
}

/// A compressed-row sparse matrix times a vector, a row for each work-item.
inline void spmv(Bench &B) {
  const int Rows = B.size(1 << 16, 301);
  int *Starts = B.array<int>(
      Rows + 1, [](size_t I) { return I == 0 ? 0 : 4 + scramble(I) % 24; });
  std::partial_sum(Starts, Starts + Rows + 1, Starts);
  const int *Columns =
      B.array<int>(Starts[Rows], [=](size_t I) { return scramble(I) % Rows; });
  const float *Values = B.random(Starts[Rows]), *X = B.random(Rows);
  float *Out = B.zeros<float>(Rows);
  const auto RowProduct = [=](int Row) {
    float Sum = 0;
    for (int I = Starts[Row]; I < Starts[Row + 1]; ++I)
      Sum += Values[I] * X[Columns[I]];
    return Sum;
  };
  B.time([&](sycl::queue &Q) {
    const sycl::nd_range<1> Space(roundUp(Rows, 128), 128);
    Q.parallel_for(Space, [=](sycl::nd_item<1> It) {
      const int Row = It.get_global_id(0);
      if (Row < Rows)
        Out[Row] = RowProduct(Row);
    });
  });
  for (int Row = 0; Row < Rows; ++Row)
    B.expect(Out[Row], RowProduct(Row), 1e-5);
}

inline void binarySearch(Bench &B) {
  const int N = B.size(1 << 18, 301), TableSize = B.size(1 << 16, 100);
  float *Table = B.random(TableSize);
  std::sort(Table, Table + TableSize);
  const float *Keys = B.random(N);
  int *Out = B.zeros<int>(N);
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(sycl::range<1>(N), [=](sycl::id<1> I) {
      int Low = 0, High = TableSize;
      while (Low < High) {
        const int Middle = (Low + High) / 2;
        if (Table[Middle] < Keys[I])
          Low = Middle + 1;
        else
          High = Middle;
      }
      Out[I] = Low;
    });
  });
  for (int I = 0; I < N; I += B.checkStep())
    B.expect(Out[I],
             std::lower_bound(Table, Table + TableSize, Keys[I]) - Table);
}

/// Floating-point atomics on scattered global addresses.
inline void scatterAdd(Bench &B) {
  const size_t N = B.size(1 << 19, 1003), Bins = B.size(1 << 16, 37);
  const uint32_t *Targets =
      B.array<uint32_t>(N, [=](size_t I) { return scramble(I) % Bins; });
  const float *Values = B.random(N);
  float *Sums = B.zeros<float>(Bins);
  using Sum = sycl::atomic_ref<float, sycl::memory_order::relaxed,
                               sycl::memory_scope::device>;
  B.time([&](sycl::queue &Q) {
    Q.fill(Sums, 0.0f, Bins);
    Q.parallel_for(
        N, [=](sycl::id<1> I) { Sum(Sums[Targets[I]]).fetch_add(Values[I]); });
  });
  std::vector<double> Expected(Bins);
  for (size_t I = 0; I < N; ++I)
    Expected[Targets[I]] += Values[I];
  for (size_t I = 0; I < Bins; ++I)
    B.expect(Sums[I], Expected[I], 1e-5);
}

/// A recursive filter along each row, so that neighbouring work-items are a
/// power of two apart.
inline void rowFilter(Bench &B) {
  const int N = B.size(1024, 45);
  const float *In = B.random(static_cast<size_t>(N) * N);
  float *Out = B.zeros<float>(static_cast<size_t>(N) * N);
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(sycl::range<1>(N), [=](sycl::id<1> Row) {
      float Level = 0;
      for (int Column = 0; Column < N; ++Column)
        Out[Row * N + Column] = Level = In[Row * N + Column] - 0.25f * Level;
    });
  });
  for (int I = 0; I < N * N; I += B.checkStep())
    B.expect(Out[I], In[I] - (I % N ? 0.25f * Out[I - 1] : 0), 1e-6);
}

/// Rounds of look-ups in a table of bytes, as in a block cipher.
inline void substitution(Bench &B) {
  const size_t N = B.size(1 << 18, 301);
  const uint8_t *Box = B.array<uint8_t>(256, scramble);
  const uint8_t *In = B.array<uint8_t>(N, scramble);
  uint8_t *Out = B.zeros<uint8_t>(N);
  const auto Encode = [=](uint8_t Byte) {
    for (uint8_t Round = 0; Round < 16; ++Round)
      Byte = Box[Byte ^ Round];
    return Byte;
  };
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(N, [=](sycl::id<1> I) { Out[I] = Encode(In[I]); });
  });
  for (size_t I = 0; I < N; I += B.checkStep())
    B.expect(Out[I], Encode(In[I]));
}

// Kernels whose shape or layout suits a GPU, or no device at all.
#pragma once

#include "bench.h"

/// Each work-item reads along a row of its own.
inline void rowDistance(Bench &B) {
  const int Rows = B.size(1 << 14, 203), Columns = B.size(100, 21);
  const float *Points = B.random(size_t(Rows) * Columns);
  const float *Query = B.random(Columns);
  float *Out = B.zeros<float>(Rows);
  const auto Distance = [=](int Row) {
    float Sum = 0;
    for (int Column = 0; Column < Columns; ++Column) {
      const float Gap = Points[Row * Columns + Column] - Query[Column];
      Sum += Gap * Gap;
    }
    return Sum;
  };
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(Rows, [=](sycl::id<1> I) { Out[I] = Distance(int(I)); });
  });
  for (int I = 0; I < Rows; I += B.checkStep())
    B.expect(Out[I], Distance(I), 1e-5);
}

/// The first dimension is the one along a row, in groups of 8 x 8.
inline void turnedImage(Bench &B) {
  const int Side = B.size(1000, 136);
  const float *In = B.random(size_t(Side) * Side + 1);
  float *Out = B.zeros<float>(size_t(Side) * Side);
  B.time([&](sycl::queue &Q) {
    const sycl::nd_range<2> Space(sycl::range<2>(Side, Side), {8, 8});
    Q.parallel_for(Space, [=](sycl::nd_item<2> It) {
      const int I = int(It.get_global_id(1)) * Side + int(It.get_global_id(0));
      Out[I] = In[I + 1] - In[I];
    });
  });
  for (int I = 0; I < Side * Side; I += B.checkStep())
    B.expect(Out[I], In[I + 1] - In[I]);
}

/// Reads whole records through an index.
inline void records(Bench &B) {
  struct Body {
    float Fields[12];
  };
  const int N = B.size(1 << 18, 1003), Bodies = B.size(1 << 12, 77);
  const auto *In =
      reinterpret_cast<const Body *>(B.random(size_t(Bodies) * 12));
  const int *Which =
      B.array<int>(N, [&](size_t I) { return scramble(I) % Bodies; });
  float *Out = B.zeros<float>(N);
  const auto Energy = [](const Body &Of) {
    float Sum = 0;
    for (const float Field : Of.Fields)
      Sum += Field * Field;
    return Sum;
  };
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(N, [=](sycl::id<1> I) { Out[I] = Energy(In[Which[I]]); });
  });
  for (int I = 0; I < N; I += B.checkStep())
    B.expect(Out[I], Energy(In[Which[I]]), 1e-5);
}

/// 64-bit remainders, by a modulus that is known only at run time.
inline void modularPower(Bench &B) {
  const int N = B.size(1 << 15, 1003);
  const uint64_t Modulus = 4294967291U - 2 * N;
  auto *Out = B.zeros<uint32_t>(N);
  const auto Power = [=](uint64_t Base) {
    for (int Step = 0; Step < 16; ++Step)
      Base = Base * Base % Modulus;
    return static_cast<uint32_t>(Base);
  };
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(N, [=](sycl::id<1> I) { Out[I] = Power(I); });
  });
  for (int I = 0; I < N; I += B.checkStep())
    B.expect(Out[I], Power(I));
}

inline void gammaCurve(Bench &B) {
  const int N = B.size(1 << 20, 1003);
  const float *In = B.random(N);
  float *Out = B.zeros<float>(N);
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(N, [=](sycl::id<1> I) { Out[I] = sycl::pow(In[I], 2.2f); });
  });
  for (int I = 0; I < N; I += B.checkStep())
    B.expect(Out[I], std::pow(In[I], 2.2f), 1e-6);
}

// Kernels that are bound by arithmetic.
#pragma once

#include "bench.h"

/// Times `Out[I] = Compute(In[I])`, and checks it against the host.
template <typename T, typename Function>
void mapKernel(Bench &B, const T *In, size_t N, double Tolerance,
               Function Compute) {
  auto *Out = B.zeros<decltype(Compute(*In))>(N);
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(N, [=](sycl::id<1> I) { Out[I] = Compute(In[I]); });
  });
  for (size_t I = 0; I < N; I += B.checkStep())
    B.expect(Out[I], Compute(In[I]), Tolerance);
}

/// The count is known only at run time. It should be near `fmaUnrolled`.
inline void fmaLoop(Bench &B) {
  const size_t N = B.size(1 << 17, 203);
  const int *Steps = B.array<int>(1, [](size_t) { return 512; });
  B.Operations = 2.0 * 512 * static_cast<double>(N);

  mapKernel(B, B.random(N), N, 1e-4, [Count = *Steps](float X) {
    float Sum = X;
    for (int I = 0; I < Count; ++I)
      Sum = Sum * 0.99f + X;
    return Sum;
  });
}

inline void fmaUnrolled(Bench &B) {
  const size_t N = B.size(1 << 17, 203);
  B.Operations = 2.0 * 512 * static_cast<double>(N);
  mapKernel(B, B.random(N), N, 1e-4, [](float X) {
    float Sum = X;
#pragma unroll
    for (int I = 0; I < 512; ++I)
      Sum = Sum * 0.99f + X;
    return Sum;
  });
}

inline void blackScholes(Bench &B) {
  const size_t N = B.size(1 << 19, 203);
  mapKernel(B, B.random(N), N, 1e-4, [](float X) {
    const float Price = 5 + 25 * X, Strike = 20, Years = 0.25f + 4 * X;
    const float Rate = 0.02f, Volatility = 0.3f;
    const auto Normal = [](float D) {
      return 0.5f + 0.5f * sycl::erf(D * 0.70710678f);
    };
    const float Spread = Volatility * sycl::sqrt(Years);
    const float D =
        (sycl::log(Price / Strike) + Rate * Years) / Spread + Spread / 2;
    return Price * Normal(D) -
           Strike * sycl::exp(-Rate * Years) * Normal(D - Spread);
  });
}

/// Great-circle distances, in double precision.
inline void haversine(Bench &B) {
  const size_t N = B.size(1 << 18, 203);
  mapKernel(B, B.random(N), N, 1e-12, [](float X) {
    const double Latitude = 3.0 * X - 1.5, Longitude = 6.0 * X;
    const double North = sycl::sin((Latitude - 0.9) / 2);
    const double East = sycl::sin(Longitude / 2);
    return 2 * sycl::asin(sycl::sqrt(North * North +
                                     0.62 * East * East * sycl::cos(Latitude)));
  });
}

/// Rounds of integer mixing on a private array.
inline void hash(Bench &B) {
  const size_t N = B.size(1 << 18, 203);
  mapKernel(B, B.array<uint32_t>(N, scramble), N, 0, [](uint32_t Key) {
    uint32_t State[4] = {Key, ~Key, Key * 3, 0x9e3779b9};
    for (uint32_t Round = 0; Round < 20; ++Round)
      for (uint32_t I = 0; I < 4; ++I) {
        State[I] += State[(I + 1) % 4] + Round;
        State[(I + 3) % 4] = sycl::rotate(State[(I + 3) % 4] ^ State[I], 7 + I);
      }
    return State[0] ^ State[1] ^ State[2] ^ State[3];
  });
}

inline void nbody(Bench &B) {
  const int N = B.size(4096, 101);
  B.Operations = 23.0 * N * N;

  const auto *Bodies = B.array<sycl::float4>(N, [](size_t I) {
    return sycl::float4(noise(4 * I), noise(4 * I + 1), noise(4 * I + 2), 1.0f);
  });
  auto *Forces = B.zeros<sycl::float4>(N);
  const auto ForceOn = [=](sycl::float4 Own) {
    sycl::float4 Sum(0.0f);
    for (int J = 0; J < N; ++J) {
      const sycl::float4 Apart = Bodies[J] - Own;
      const float Inverse = sycl::rsqrt(sycl::dot(Apart, Apart) + 0.01f);
      Sum += Apart * (Bodies[J].w() * Inverse * Inverse * Inverse);
    }
    return Sum / static_cast<float>(N);
  };
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(sycl::range<1>(N),
                   [=](sycl::id<1> I) { Forces[I] = ForceOn(Bodies[I]); });
  });
  for (int I = 0; I < N; I += B.checkStep())
    B.expect(sycl::distance(Forces[I], ForceOn(Bodies[I])), 0, 1e-3);
}

/// Times `Submit(Queue, N, A, X, Product)`, which multiplies square matrices.
template <typename Function> void matrixProduct(Bench &B, Function Submit) {
  const int N = B.size(512, 48);
  B.Operations = 2.0 * N * N * N;
  const size_t Elements = static_cast<size_t>(N) * N;
  const float *A = B.random(Elements), *X = B.random(Elements);
  float *Product = B.zeros<float>(Elements);
  B.time([&](sycl::queue &Q) { Submit(Q, N, A, X, Product); });
  for (int I = 0; I < N * N; I += B.checkStep()) {
    double Sum = 0;
    for (int K = 0; K < N; ++K)
      Sum += A[I / N * N + K] * X[K * N + I % N];
    B.expect(Product[I], Sum, 1e-4);
  }
}

inline void matmul(Bench &B) {
  matrixProduct(B, [](sycl::queue &Q, int N, const float *A, const float *X,
                      float *Product) {
    Q.parallel_for(sycl::range<2>(N, N), [=](sycl::id<2> I) {
      const int Row = I[0], Column = I[1];
      float Sum = 0;
      for (int K = 0; K < N; ++K)
        Sum += A[Row * N + K] * X[K * N + Column];
      Product[Row * N + Column] = Sum;
    });
  });
}

inline void matmulTiled(Bench &B) {
  matrixProduct(B, [](sycl::queue &Q, int N, const float *A, const float *X,
                      float *Product) {
    constexpr int Tile = 16;
    Q.submit([&](sycl::handler &H) {
      const sycl::range<2> TileExtent(Tile, Tile);
      const sycl::local_accessor<float, 2> ATile(TileExtent, H);
      const sycl::local_accessor<float, 2> XTile(TileExtent, H);
      const sycl::nd_range<2> Space(sycl::range<2>(N, N), TileExtent);
      H.parallel_for(Space, [=](sycl::nd_item<2> It) {
        const int Row = It.get_global_id(0), Column = It.get_global_id(1);
        const int Down = It.get_local_id(0), Across = It.get_local_id(1);
        float Sum = 0;
        for (int Start = 0; Start < N; Start += Tile) {
          ATile[Down][Across] = A[Row * N + Start + Across];
          XTile[Down][Across] = X[(Start + Down) * N + Column];
          sycl::group_barrier(It.get_group());
          for (int K = 0; K < Tile; ++K)
            Sum += ATile[Down][K] * XTile[K][Across];
          sycl::group_barrier(It.get_group());
        }
        Product[Row * N + Column] = Sum;
      });
    });
  });
}

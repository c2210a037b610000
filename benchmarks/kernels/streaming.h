// Kernels that do little with each byte they move.
#pragma once

#include "bench.h"

inline void triad(Bench &B) {
  const size_t N = B.size(1 << 23, 1003);
  const float *X = B.random(N), *Y = B.random(N);
  float *Out = B.zeros<float>(N);
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(N, [=](sycl::id<1> I) { Out[I] = X[I] + 3 * Y[I]; });
  });
  for (size_t I = 0; I < N; ++I)
    B.expect(Out[I], X[I] + 3 * Y[I], 1e-6);
}

/// As ported from CUDA: int indices, a bounds check and a grid-stride loop.
inline void gridStride(Bench &B) {
  const int N = B.size(1 << 21, 5003);
  const size_t Threads = B.size(1 << 19, 512);
  const float *X = B.random(N);
  float *Out = B.zeros<float>(N);
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(sycl::nd_range<1>(Threads, 256), [=](sycl::nd_item<1> It) {
      const int Stride = It.get_local_range(0) * It.get_group_range(0);
      for (int I = It.get_global_id(0); I < N; I += Stride)
        Out[I] = X[I] > 0.5f ? X[I] : 0.1f * X[I];
    });
  });
  for (int I = 0; I < N; ++I)
    B.expect(Out[I], X[I] > 0.5f ? X[I] : 0.1f * X[I]);
}

inline void dot(Bench &B) {
  const size_t N = B.size(1 << 23, 5003);
  const float *X = B.random(N), *Y = B.random(N);
  float *Sum = B.zeros<float>(1);
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(
        sycl::range<1>(N),
        sycl::reduction(Sum, sycl::plus<float>(),
                        sycl::property::reduction::initialize_to_identity()),
        [=](sycl::id<1> I, auto &Partial) { Partial += X[I] * Y[I]; });
  });
  double Expected = 0;
  for (size_t I = 0; I < N; ++I)
    Expected += X[I] * Y[I];
  B.expect(*Sum, Expected, 1e-3);
}

inline void stencil(Bench &B) {
  const size_t N = B.size(1024, 45);
  const float *In = B.random(N * N);
  float *Out = B.zeros<float>(N * N);
  const auto Relax = [=](size_t Y, size_t X) {
    const size_t I = Y * N + X;
    if (X == 0 || Y == 0 || X == N - 1 || Y == N - 1)
      return In[I];
    return 0.2f * (In[I] + In[I - 1] + In[I + 1] + In[I - N] + In[I + N]);
  };
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(sycl::range<2>(N, N), [=](sycl::id<2> I) {
      Out[I[0] * N + I[1]] = Relax(I[0], I[1]);
    });
  });
  for (size_t I = 0; I < N * N; ++I)
    B.expect(Out[I], Relax(I / N, I % N), 1e-6);
}

/// A 5 x 5 blur with clamped edges, through buffers and accessors.
inline void convolution(Bench &B) {
  const int N = B.size(1024, 37);
  B.Operations = 50.0 * N * N;

  const float *Pixels = B.random(static_cast<size_t>(N) * N);
  const sycl::range<2> Extent(N, N);
  sycl::buffer<float, 2> Source(Pixels, Extent);
  sycl::buffer<float, 2> Blurred(B.zeros<float>(Extent.size()), Extent);
  const auto Blur = [N](const auto &Image, int Y, int X) {
    float Sum = 0;
    for (int DY = -2; DY <= 2; ++DY)
      for (int DX = -2; DX <= 2; ++DX)
        Sum += Image[sycl::clamp(Y + DY, 0, N - 1)]
                    [sycl::clamp(X + DX, 0, N - 1)] *
               static_cast<float>(9 - DX * DX - DY * DY);
    return Sum / 125;
  };
  B.time([&](sycl::queue &Q) {
    Q.submit([&](sycl::handler &H) {
      const sycl::accessor In(Source, H, sycl::read_only);
      const sycl::accessor Out(Blurred, H, sycl::write_only, sycl::no_init);
      H.parallel_for(Extent,
                     [=](sycl::id<2> I) { Out[I] = Blur(In, I[0], I[1]); });
    });
  });
  const sycl::host_accessor In(Source, sycl::read_only);
  const sycl::host_accessor Out(Blurred, sycl::read_only);
  for (int I = 0; I < N * N; I += B.checkStep())
    B.expect(Out[I / N][I % N], Blur(In, I / N, I % N), 1e-5);
}

/// An array of structures, so that neighbouring work-items are 28 bytes apart.
inline void particles(Bench &B) {
  struct Particle {
    float Position[3], Velocity[3], Mass;
  };
  const size_t N = B.size(1 << 19, 1003);
  const Particle *In = B.array<Particle>(N, [](size_t I) {
    return Particle{{noise(I), noise(2 * I), noise(3 * I)},
                    {noise(5 * I), -noise(7 * I), 1},
                    1 + noise(11 * I)};
  });
  Particle *Out = B.zeros<Particle>(N);
  const auto Advance = [](Particle P) {
    for (int D = 0; D < 3; ++D) {
      P.Velocity[D] -= P.Position[D] / P.Mass;
      P.Position[D] += 0.25f * P.Velocity[D];
    }
    return P;
  };
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(N, [=](sycl::id<1> I) { Out[I] = Advance(In[I]); });
  });
  for (size_t I = 0; I < N; ++I)
    for (int D = 0; D < 3; ++D)
      B.expect(Out[I].Position[D], Advance(In[I]).Position[D], 1e-5);
}

inline void grayscale(Bench &B) {
  const size_t N = B.size(1 << 22, 1003);
  const auto *Pixels = B.array<sycl::uchar4>(
      N, [](size_t I) { return sycl::bit_cast<sycl::uchar4>(scramble(I)); });
  auto *Gray = B.zeros<uint8_t>(N);
  const auto Luma = [](sycl::uchar4 P) {
    return (77 * P.x() + 150 * P.y() + 29 * P.z()) >> 8;
  };
  B.time([&](sycl::queue &Q) {
    Q.parallel_for(N, [=](sycl::id<1> I) { Gray[I] = Luma(Pixels[I]); });
  });
  for (size_t I = 0; I < N; ++I)
    B.expect(Gray[I], Luma(Pixels[I]));
}

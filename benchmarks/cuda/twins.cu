// Each twin has its kernel's algorithm and types. A plain range becomes what a
// CUDA programmer writes first: a thread for each item, in blocks of 256. The
// reductions and the scan are CUB's.
#include "twins.h"

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_reduce.cuh>
#include <cuda.h>
#include <thrust/iterator/counting_iterator.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace {

constexpr int Block = 256;

void check(cudaError_t Status) {
  if (Status == cudaSuccess)
    return;
  std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(Status));
  std::exit(1);
}

template <typename Function> __global__ void run(Function Body) { Body(); }

template <typename Function>
void launch(const Problem &P, dim3 Blocks, dim3 Threads, Function Body) {
  run<<<Blocks, Threads, 0, P.Stream>>>(Body);
}

__device__ int threadX() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ int threadY() { return blockIdx.y * blockDim.y + threadIdx.y; }

template <typename Function> void forEach(const Problem &P, Function Body) {
  const int N = P.Sizes[0];
  launch(P, (N + Block - 1) / Block, Block, [=] __device__ {
    if (const int I = threadX(); I < N)
      Body(I);
  });
}

template <typename Function> void forSquare(const Problem &P, Function Body) {
  const int N = P.Sizes[0];
  launch(P, dim3((N + 31) / 32, (N + 7) / 8), dim3(32, 8), [=] __device__ {
    if (const int X = threadX(), Y = threadY(); X < N && Y < N)
      Body(Y, X);
  });
}

struct Product {
  __device__ float operator()(int I) const { return X[I] * Y[I]; }
  const float *X, *Y;
};

struct Particle {
  float Position[3], Velocity[3], Mass;
};

__device__ float normal(float D) { return 0.5f + 0.5f * erff(D * 0.70710678f); }

__global__ void holdUp(long long Cycles) {
  for (const long long Start = clock64(); clock64() - Start < Cycles;) {
  }
}

__global__ void addOne(int *Counts) { ++Counts[threadX()]; }

} // namespace

void twin::triad(const Problem &P) {
  const float *X = P.array<float>(0), *Y = P.array<float>(1);
  float *Out = P.array<float>(2);
  forEach(P, [=] __device__(int I) { Out[I] = X[I] + 3 * Y[I]; });
}

void twin::gridStride(const Problem &P) {
  const int N = P.Sizes[0];
  const float *X = P.array<float>(0);
  float *Out = P.array<float>(1);
  launch(P, P.Sizes[1] / Block, Block, [=] __device__ {
    const int Stride = blockDim.x * gridDim.x;
    for (int I = threadX(); I < N; I += Stride)
      Out[I] = X[I] > 0.5f ? X[I] : 0.1f * X[I];
  });
}

void twin::dot(const Problem &P) {
  size_t Bytes = 1 << 20;
  static void *Scratch = nullptr;
  if (!Scratch)
    check(cudaMalloc(&Scratch, Bytes));
  check(cub::DeviceReduce::TransformReduce(
      Scratch, Bytes, thrust::counting_iterator<int>(0), P.array<float>(2),
      P.Sizes[0], cuda::std::plus<float>(),
      Product{P.array<float>(0), P.array<float>(1)}, 0.0f, P.Stream));
}

void twin::stencil(const Problem &P) {
  const int N = P.Sizes[0];
  const float *In = P.array<float>(0);
  float *Out = P.array<float>(1);
  forSquare(P, [=] __device__(int Y, int X) {
    const int I = Y * N + X;
    Out[I] =
        X == 0 || Y == 0 || X == N - 1 || Y == N - 1
            ? In[I]
            : 0.2f * (In[I] + In[I - 1] + In[I + 1] + In[I - N] + In[I + N]);
  });
}

void twin::convolution(const Problem &P) {
  const int N = P.Sizes[0];
  const float *In = P.array<float>(0);
  float *Out = P.array<float>(1);
  forSquare(P, [=] __device__(int Y, int X) {
    float Sum = 0;
    for (int DY = -2; DY <= 2; ++DY)
      for (int DX = -2; DX <= 2; ++DX)
        Sum += In[min(max(Y + DY, 0), N - 1) * N + min(max(X + DX, 0), N - 1)] *
               static_cast<float>(9 - DX * DX - DY * DY);
    Out[Y * N + X] = Sum / 125;
  });
}

void twin::particles(const Problem &P) {
  const Particle *In = P.array<Particle>(0);
  Particle *Out = P.array<Particle>(1);
  forEach(P, [=] __device__(int I) {
    Particle Own = In[I];
    for (int D = 0; D < 3; ++D) {
      Own.Velocity[D] -= Own.Position[D] / Own.Mass;
      Own.Position[D] += 0.25f * Own.Velocity[D];
    }
    Out[I] = Own;
  });
}

void twin::grayscale(const Problem &P) {
  const uchar4 *Pixels = P.array<uchar4>(0);
  uint8_t *Gray = P.array<uint8_t>(1);
  forEach(P, [=] __device__(int I) {
    const uchar4 Own = Pixels[I];
    Gray[I] = (77 * Own.x + 150 * Own.y + 29 * Own.z) >> 8;
  });
}

void twin::fmaLoop(const Problem &P) {
  const float *In = P.array<float>(1);
  float *Out = P.array<float>(2);
  static const int Steps = *P.array<int>(0);
  forEach(P, [=, Count = Steps] __device__(int I) {
    const float X = In[I];
    float Sum = X;
    for (int Step = 0; Step < Count; ++Step)
      Sum = Sum * 0.99f + X;
    Out[I] = Sum;
  });
}

void twin::fmaUnrolled(const Problem &P) {
  const float *In = P.array<float>(0);
  float *Out = P.array<float>(1);
  forEach(P, [=] __device__(int I) {
    const float X = In[I];
    float Sum = X;
#pragma unroll
    for (int Step = 0; Step < 512; ++Step)
      Sum = Sum * 0.99f + X;
    Out[I] = Sum;
  });
}

void twin::blackScholes(const Problem &P) {
  const float *In = P.array<float>(0);
  float *Out = P.array<float>(1);
  forEach(P, [=] __device__(int I) {
    const float X = In[I];
    const float Price = 5 + 25 * X, Strike = 20, Years = 0.25f + 4 * X;
    const float Rate = 0.02f, Volatility = 0.3f;
    const float Spread = Volatility * sqrtf(Years);
    const float D = (logf(Price / Strike) + Rate * Years) / Spread + Spread / 2;
    Out[I] =
        Price * normal(D) - Strike * expf(-Rate * Years) * normal(D - Spread);
  });
}

void twin::haversine(const Problem &P) {
  const float *In = P.array<float>(0);
  double *Out = P.array<double>(1);
  forEach(P, [=] __device__(int I) {
    const double Latitude = 3.0 * In[I] - 1.5, Longitude = 6.0 * In[I];
    const double North = sin((Latitude - 0.9) / 2), East = sin(Longitude / 2);
    Out[I] = 2 * asin(sqrt(North * North + 0.62 * East * East * cos(Latitude)));
  });
}

void twin::hash(const Problem &P) {
  const uint32_t *In = P.array<uint32_t>(0);
  uint32_t *Out = P.array<uint32_t>(1);
  forEach(P, [=] __device__(int Item) {
    const uint32_t Key = In[Item];
    uint32_t State[4] = {Key, ~Key, Key * 3, 0x9e3779b9};
    for (uint32_t Round = 0; Round < 20; ++Round)
      for (uint32_t I = 0; I < 4; ++I) {
        State[I] += State[(I + 1) % 4] + Round;
        const uint32_t Mixed = State[(I + 3) % 4] ^ State[I];
        State[(I + 3) % 4] = __funnelshift_l(Mixed, Mixed, 7 + I);
      }
    Out[Item] = State[0] ^ State[1] ^ State[2] ^ State[3];
  });
}

void twin::nbody(const Problem &P) {
  const int N = P.Sizes[0];
  const float4 *Bodies = P.array<float4>(0);
  float4 *Forces = P.array<float4>(1);
  forEach(P, [=] __device__(int I) {
    const float4 Own = Bodies[I];
    float4 Sum = {};
    for (int J = 0; J < N; ++J) {
      const float4 Other = Bodies[J];
      const float X = Other.x - Own.x, Y = Other.y - Own.y;
      const float Z = Other.z - Own.z, W = Other.w - Own.w;
      const float Inverse = rsqrtf(X * X + Y * Y + Z * Z + W * W + 0.01f);
      const float Scale = Other.w * Inverse * Inverse * Inverse;
      Sum = {Sum.x + X * Scale, Sum.y + Y * Scale, Sum.z + Z * Scale,
             Sum.w + W * Scale};
    }
    Forces[I] = {Sum.x / N, Sum.y / N, Sum.z / N, Sum.w / N};
  });
}

void twin::matmul(const Problem &P) {
  const int N = P.Sizes[0];
  const float *A = P.array<float>(0), *X = P.array<float>(1);
  float *Out = P.array<float>(2);
  forSquare(P, [=] __device__(int Row, int Column) {
    float Sum = 0;
    for (int K = 0; K < N; ++K)
      Sum += A[Row * N + K] * X[K * N + Column];
    Out[Row * N + Column] = Sum;
  });
}

void twin::matmulTiled(const Problem &P) {
  constexpr int Tile = 16;
  const int N = P.Sizes[0];
  const float *A = P.array<float>(0), *X = P.array<float>(1);
  float *Out = P.array<float>(2);
  launch(P, dim3(N / Tile, N / Tile), dim3(Tile, Tile), [=] __device__ {
    __shared__ float ATile[Tile][Tile], XTile[Tile][Tile];
    const int Row = threadY(), Column = threadX();
    const int Down = threadIdx.y, Across = threadIdx.x;
    float Sum = 0;
    for (int Start = 0; Start < N; Start += Tile) {
      ATile[Down][Across] = A[Row * N + Start + Across];
      XTile[Down][Across] = X[(Start + Down) * N + Column];
      __syncthreads();
      for (int K = 0; K < Tile; ++K)
        Sum += ATile[Down][K] * XTile[K][Across];
      __syncthreads();
    }
    Out[Row * N + Column] = Sum;
  });
}

void twin::treeSum(const Problem &P) {
  const int *In = P.array<int>(0);
  int *Sums = P.array<int>(1);
  launch(P, P.Sizes[0] / Block, Block, [=] __device__ {
    __shared__ int Local[Block];
    const int Own = threadIdx.x;
    Local[Own] = In[threadX()];
    for (int Half = blockDim.x / 2; Half > 0; Half /= 2) {
      __syncthreads();
      if (Own < Half)
        Local[Own] += Local[Own + Half];
    }
    if (Own == 0)
      Sums[blockIdx.x] = Local[0];
  });
}

void twin::transpose(const Problem &P) {
  constexpr int Tile = 16;
  const int N = P.Sizes[0];
  const float *In = P.array<float>(0);
  float *Out = P.array<float>(1);
  launch(P, dim3(N / Tile, N / Tile), dim3(Tile, Tile), [=] __device__ {
    __shared__ float Local[Tile][Tile + 1];
    const int Y = threadIdx.y, X = threadIdx.x;
    const int Top = blockIdx.y * Tile, Left = blockIdx.x * Tile;
    Local[Y][X] = In[(Top + Y) * N + Left + X];
    __syncthreads();
    Out[(Left + Y) * N + Top + X] = Local[X][Y];
  });
}

void twin::bitonicSort(const Problem &P) {
  const uint32_t *In = P.array<uint32_t>(0);
  uint32_t *Out = P.array<uint32_t>(1);
  launch(P, P.Sizes[0] / Block, Block, [=] __device__ {
    __shared__ uint32_t Keys[Block];
    const uint32_t Own = threadIdx.x;
    Keys[Own] = In[threadX()];
    __syncthreads();
    for (uint32_t Run = 2; Run <= Block; Run *= 2)
      for (uint32_t Gap = Run / 2; Gap > 0; Gap /= 2) {
        const uint32_t Other = Own ^ Gap;
        if (Other > Own && (Keys[Own] > Keys[Other]) == ((Own & Run) == 0))
          cuda::std::swap(Keys[Own], Keys[Other]);
        __syncthreads();
      }
    Out[threadX()] = Keys[Own];
  });
}

void twin::scan(const Problem &P) {
  const int *In = P.array<int>(0);
  int *Out = P.array<int>(1);
  launch(P, P.Sizes[0] / Block, Block, [=] __device__ {
    using Scan = cub::BlockScan<int, Block, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ typename Scan::TempStorage Local;
    Scan(Local).InclusiveSum(In[threadX()], Out[threadX()]);
  });
}

void twin::softmax(const Problem &P) {
  constexpr int RowsPerBlock = 64, Warp = 32;
  const int Width = P.Sizes[1];
  const float *In = P.array<float>(0);
  float *Out = P.array<float>(1);
  launch(P, P.Sizes[0] / RowsPerBlock, RowsPerBlock, [=] __device__ {
    const int Lane = threadIdx.x % Warp;
    for (int Row = threadIdx.x / Warp; Row < RowsPerBlock;
         Row += blockDim.x / Warp) {
      const size_t Start = (size_t{blockIdx.x} * RowsPerBlock + Row) * Width;
      float Highest = 0, Sum = 0;
      for (int I = Lane; I < Width; I += Warp)
        Highest = fmaxf(Highest, In[Start + I]);
      for (int Mask = Warp / 2; Mask > 0; Mask /= 2)
        Highest = fmaxf(Highest, __shfl_xor_sync(~0U, Highest, Mask));
      for (int I = Lane; I < Width; I += Warp)
        Sum += Out[Start + I] = expf(In[Start + I] - Highest);
      for (int Mask = Warp / 2; Mask > 0; Mask /= 2)
        Sum += __shfl_xor_sync(~0U, Sum, Mask);
      for (int I = Lane; I < Width; I += Warp)
        Out[Start + I] /= Sum;
    }
  });
}

void twin::rowNorm(const Problem &P) {
  const int Width = P.Sizes[1];
  const float *In = P.array<float>(0);
  float *Out = P.array<float>(1);
  launch(P, P.Sizes[0], Block, [=] __device__ {
    using Reduce = cub::BlockReduce<float, Block>;
    __shared__ typename Reduce::TempStorage Local;
    const float *Row = In + size_t{blockIdx.x} * Width;
    float Sum = 0;
    for (int I = threadIdx.x; I < Width; I += blockDim.x)
      Sum += Row[I] * Row[I];
    Sum = Reduce(Local).Sum(Sum);
    if (threadIdx.x == 0)
      Out[blockIdx.x] = sqrtf(Sum);
  });
}

void twin::histogram(const Problem &P) {
  constexpr int PerThread = 32;
  const uint8_t *In = P.array<uint8_t>(0);
  uint32_t *Counts = P.array<uint32_t>(1);
  check(cudaMemsetAsync(Counts, 0, Block * sizeof *Counts, P.Stream));
  launch(P, P.Sizes[0] / PerThread / Block, Block, [=] __device__ {
    __shared__ uint32_t Local[Block];
    const int Own = threadIdx.x, Start = blockIdx.x * Block * PerThread;
    Local[Own] = 0;
    __syncthreads();
    for (int I = 0; I < PerThread; ++I)
      atomicAdd(&Local[In[Start + I * Block + Own]], 1);
    __syncthreads();
    atomicAdd(&Counts[Own], Local[Own]);
  });
}

void twin::mandelbrot(const Problem &P) {
  const int N = P.Sizes[0];
  const float Step = 2.5f / static_cast<float>(N);
  int *Out = P.array<int>(0);
  forSquare(P, [=] __device__(int Y, int X) {
    const float CRe = fmaf(X, Step, -2.0f), CIm = fmaf(Y, Step, -1.25f);
    float Re = 0, Im = 0;
    int Count = 0;
    for (; Count < 256 && fmaf(Re, Re, Im * Im) <= 4; ++Count) {
      const float Next = fmaf(Re, Re, fmaf(-Im, Im, CRe));
      Im = fmaf(2 * Re, Im, CIm);
      Re = Next;
    }
    Out[Y * N + X] = Count;
  });
}

void twin::collatz(const Problem &P) {
  int *Out = P.array<int>(0);
  forEach(P, [=] __device__(int I) {
    int Steps = 0;
    for (uint64_t X = I + 1; X != 1; ++Steps)
      X = X % 2 ? 3 * X + 1 : X / 2;
    Out[I] = Steps;
  });
}

void twin::spmv(const Problem &P) {
  const int Rows = P.Sizes[0];
  const int *Starts = P.array<int>(0), *Columns = P.array<int>(1);
  const float *Values = P.array<float>(2), *X = P.array<float>(3);
  float *Out = P.array<float>(4);
  launch(P, (Rows + 127) / 128, 128, [=] __device__ {
    const int Row = threadX();
    if (Row >= Rows)
      return;
    float Sum = 0;
    for (int I = Starts[Row]; I < Starts[Row + 1]; ++I)
      Sum += Values[I] * X[Columns[I]];
    Out[Row] = Sum;
  });
}

void twin::binarySearch(const Problem &P) {
  const int TableSize = P.Sizes[1];
  const float *Table = P.array<float>(0), *Keys = P.array<float>(1);
  int *Out = P.array<int>(2);
  forEach(P, [=] __device__(int I) {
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
}

void twin::scatterAdd(const Problem &P) {
  const uint32_t *Targets = P.array<uint32_t>(0);
  const float *Values = P.array<float>(1);
  float *Sums = P.array<float>(2);
  check(cudaMemsetAsync(Sums, 0, P.Sizes[1] * sizeof *Sums, P.Stream));
  forEach(P,
          [=] __device__(int I) { atomicAdd(&Sums[Targets[I]], Values[I]); });
}

void twin::rowFilter(const Problem &P) {
  const int N = P.Sizes[0];
  const float *In = P.array<float>(0);
  float *Out = P.array<float>(1);
  forEach(P, [=] __device__(int Row) {
    float Level = 0;
    for (int Column = 0; Column < N; ++Column)
      Out[Row * N + Column] = Level = In[Row * N + Column] - 0.25f * Level;
  });
}

void twin::substitution(const Problem &P) {
  const uint8_t *Box = P.array<uint8_t>(0), *In = P.array<uint8_t>(1);
  uint8_t *Out = P.array<uint8_t>(2);
  forEach(P, [=] __device__(int I) {
    uint8_t Byte = In[I];
    for (uint8_t Round = 0; Round < 16; ++Round)
      Byte = Box[Byte ^ Round];
    Out[I] = Byte;
  });
}

double twin::timeOnDevice(cudaStream_t Stream, void (*Enqueue)(void *),
                          void *Context) {
  cudaEvent_t Start, End;
  check(cudaEventCreate(&Start));
  check(cudaEventCreate(&End));
  holdUp<<<1, 1, 0, Stream>>>(2'000'000);
  check(cudaEventRecord(Start, Stream));
  Enqueue(Context);
  check(cudaEventRecord(End, Stream));
  check(cudaEventSynchronize(End));
  check(cudaGetLastError());
  float Milliseconds = 0;
  check(cudaEventElapsedTime(&Milliseconds, Start, End));
  check(cudaEventDestroy(Start));
  check(cudaEventDestroy(End));
  return Milliseconds / 1e3;
}

void twin::increment(int *Counts, cudaStream_t Stream) {
  static const CUfunction Function = [] {
    cudaFunction_t Found;
    check(cudaGetFuncBySymbol(&Found, reinterpret_cast<void *>(addOne)));
    return Found;
  }();
  void *Arguments[] = {&Counts};
  check(cudaError_t(cuLaunchKernel(Function, 1, 1, 1, Block, 1, 1, 0, Stream,
                                   Arguments, nullptr)));
}

void twin::synchronize(cudaStream_t Stream) {
  check(cudaError_t(cuStreamSynchronize(Stream)));
}

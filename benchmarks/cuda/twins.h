// The kernels of ../kernels/, written in CUDA.
#pragma once

#include <cstddef>

struct CUstream_st;

/// What a benchmark has set up, in the order in which it asked its `Bench`.
struct Problem {
  void *const *Arrays;
  const int *Sizes;
  CUstream_st *Stream;

  template <typename T> T *array(int Index) const {
    return static_cast<T *>(Arrays[Index]);
  }
};

/// X(name, function, by how much the large input multiplies the first size)
#define FOR_EACH_TWIN(X)                                                       \
  X("triad", triad, 16)                                                        \
  X("grid-stride", gridStride, 32)                                             \
  X("dot", dot, 16)                                                            \
  X("stencil", stencil, 8)                                                     \
  X("convolution", convolution, 6)                                             \
  X("particles", particles, 16)                                                \
  X("grayscale", grayscale, 16)                                                \
  X("fma-loop", fmaLoop, 64)                                                   \
  X("fma-unrolled", fmaUnrolled, 64)                                           \
  X("black-scholes", blackScholes, 64)                                         \
  X("haversine", haversine, 64)                                                \
  X("hash", hash, 64)                                                          \
  X("nbody", nbody, 16)                                                        \
  X("matmul", matmul, 4)                                                       \
  X("matmul-tiled", matmulTiled, 4)                                            \
  X("tree-sum", treeSum, 32)                                                   \
  X("transpose", transpose, 4)                                                 \
  X("bitonic-sort", bitonicSort, 32)                                           \
  X("scan", scan, 32)                                                          \
  X("softmax", softmax, 16)                                                    \
  X("row-norm", rowNorm, 16)                                                   \
  X("histogram", histogram, 64)                                                \
  X("mandelbrot", mandelbrot, 8)                                               \
  X("collatz", collatz, 64)                                                    \
  X("spmv", spmv, 32)                                                          \
  X("binary-search", binarySearch, 32)                                         \
  X("scatter-add", scatterAdd, 32)                                             \
  X("row-filter", rowFilter, 4)                                                \
  X("substitution", substitution, 64)

namespace twin {

#define DECLARE_TWIN(Name, Function, Scale) void Function(const Problem &);
FOR_EACH_TWIN(DECLARE_TWIN)
#undef DECLARE_TWIN

/// Holds the stream up while `Enqueue(Context)` runs, and returns the seconds
/// that the GPU then takes for what it enqueued.
double timeOnDevice(CUstream_st *Stream, void (*Enqueue)(void *),
                    void *Context);

/// With `cuLaunchKernel`: 256 threads, each adding 1 to its count.
void increment(int *Counts, CUstream_st *Stream);
void synchronize(CUstream_st *Stream);

} // namespace twin

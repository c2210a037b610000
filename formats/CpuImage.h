// The interface between the runtime and native CPU code.
//
// A native CPU image is an ELF shared object. It exports one CpuKernel for each
// kernel, under the kernel's name with CpuKernelSymbolPrefix in front.
#pragma once

#include <cstddef>
#include <cstdint>

namespace lanewise {

inline constexpr uint32_t CpuImageVersion = 1;
inline constexpr char CpuKernelSymbolPrefix[] = "lanewise.kernel.";

/// An image that is built for fast linking also has a function for each export,
/// and a `void *` slot for each import, to be set to such a function. Their
/// symbols are the prefix, the sub-group size, a dot and the function's name.
/// There is none for an export that needs its whole work-group, static local
/// memory or a large stack.
inline constexpr char CpuExportSymbolPrefix[] = "lanewise.export.";
inline constexpr char CpuImportSymbolPrefix[] = "lanewise.import.";

/// For each `device_global` that it uses, an image has a `void *` slot under
/// this prefix, to be set to the host's variable.
inline constexpr char CpuGlobalSymbolPrefix[] = "lanewise.global.";

/// The alignment of the local memory and scratch that a kernel is given.
inline constexpr size_t CpuMemoryAlignment = 128;
inline constexpr size_t CpuCacheLineBytes = 64;
inline constexpr uint64_t CpuMaxWorkGroupSize = 8192;
/// The most work-items that a kernel built without `--wide-ids` can run.
inline constexpr uint64_t CpuNarrowIdLimit = INT32_MAX - 64;

/// Dimension 0 varies fastest. Dimensions that a launch lacks have size 1 and
/// offset 0. Only nd-range kernels read LocalSize and GroupCount.
struct CpuLaunch {
  uint64_t GlobalSize[3];
  uint64_t GlobalOffset[3];
  uint64_t LocalSize[3];
  uint64_t GroupCount[3];
  /// A kernel whose arrays take more lines than this may write past the caches.
  /// The caller of Run then orders those stores with `sfence`.
  uint32_t CacheLines = UINT32_MAX;

  /// Ordinary code assumes that ids fit in an int and start at 0.
  bool needsWideIds() const {
    return (GlobalOffset[0] | GlobalOffset[1] | GlobalOffset[2]) != 0 ||
           GlobalSize[0] * GlobalSize[1] * GlobalSize[2] > CpuNarrowIdLimit;
  }
};

struct CpuKernel {
  /// Runs the units [Begin, End), which is not empty. A unit is a linear
  /// work-group id in an nd-range kernel and a linear work-item id otherwise;
  /// there, multiples of VectorWidth keep the vectors full. Threads may
  /// share the closure, but not local memory or scratch.
  void (*Run)(const void *Closure, const CpuLaunch *Launch, uint64_t Begin,
              uint64_t End, void *LocalMemory, void *Scratch);
  uint32_t SubGroupSize;
  /// How many work-items run at once. It may differ from SubGroupSize where
  /// the kernel cannot tell.
  uint32_t VectorWidth;
  /// Static local memory and large private arrays.
  uint64_t FixedScratchBytes;
  /// What each vector of work-items keeps across barriers.
  uint64_t ScratchBytesPerVector;
  /// A bound on the work of one vector of work-items, as a number of simple
  /// instructions, or 0 if none is proved.
  uint64_t WorkBound;

  uint64_t scratchBytes(const CpuLaunch &Launch) const {
    const uint64_t *Local = Launch.LocalSize;
    uint64_t VectorsPerRow = (Local[0] + VectorWidth - 1) / VectorWidth;
    return FixedScratchBytes +
           ScratchBytesPerVector * VectorsPerRow * Local[1] * Local[2];
  }
};

} // namespace lanewise

#include "runtime/cuda/Launch.h"

#include "formats/PtxImage.h"
#include "runtime/core/Errors.h"
#include "runtime/core/LocalLayout.h"
#include "runtime/cuda/Loader.h"
#include "runtime/program/Kernel.h"

#include "llvm/Support/MathExtras.h"

#include <bit>

using namespace llvm;

namespace lanewise::cuda {
namespace {

using Extent = std::array<uint64_t, 3>;

constexpr uint64_t WarpSize = 32;
constexpr uint64_t MaxBlockDepth = 64;
/// A kernel gets more only if it asks.
constexpr size_t DefaultSharedBytes = 48 << 10;

uint64_t product(const uint64_t (&Size)[3]) {
  return Size[0] * Size[1] * Size[2];
}

/// A small range gets small blocks, so that every multiprocessor has some. Rows
/// get a tile each, since neighbours in both directions often share data.
Extent blockForRange(const uint64_t (&Size)[3], const Gpu &Hardware) {
  uint64_t Threads = std::clamp<uint64_t>(
      std::bit_floor(product(Size) / Hardware.Multiprocessors), WarpSize,
      PtxMaxRangeBlockSize);
  uint64_t Rows =
      std::bit_floor(std::min(Size[1] * Size[2], Threads / WarpSize));
  // A warp may span rows, so a short row needs no padding.
  uint64_t X =
      Size[0] <= Threads / 2 ? Size[0] : std::min(Size[0], Threads / Rows);
  uint64_t Y = std::min(Size[1], Threads / X);
  return {X, Y, std::min({Size[2], Threads / (X * Y), MaxBlockDepth})};
}

/// From here on a range has work-groups too, which are its blocks.
void divideRange(CpuLaunch &Shape, const Gpu &Hardware) {
  copy(blockForRange(Shape.GlobalSize, Hardware), Shape.LocalSize);
  for (int D = 0; D < 3; ++D)
    Shape.GroupCount[D] = divideCeil(Shape.GlobalSize[D], Shape.LocalSize[D]);
}

bool needsWideIds(const CpuLaunch &Shape, const Gpu &Hardware) {
  for (int D = 0; D < 3; ++D)
    if (Shape.GlobalOffset[D] || Shape.GlobalSize[D] > PtxNarrowIdLimit ||
        Shape.GroupCount[D] > Hardware.MaxGridSize[D])
      return true;
  return false;
}

/// Coarse threads must still fill the GPU, and their blocks fit the rows.
bool prefersCoarse(const CpuLaunch &Shape, const Gpu &Hardware) {
  uint64_t Resident =
      uint64_t(Hardware.Multiprocessors) * Hardware.ThreadsPerMultiprocessor;
  return product(Shape.GlobalSize) >= Resident * PtxCoarseness / 2 &&
         Shape.GroupCount[0] >= 2 * uint64_t(PtxCoarseness);
}

/// Asks for all there is, since another thread may be launching with more.
void allowMoreSharedMemory(const Entry &Code, size_t Bytes, const Device &Owner,
                           Gpu &Hardware) {
  size_t Left = Owner.limits().LocalMemoryBytes - Code.StaticSharedBytes;
  if (Bytes > Left)
    fail(sycl::errc::memory_allocation,
         "the command group asks for " + Twine(Bytes) +
             " bytes of local memory, and the kernel's own leaves " +
             Twine(Left));
  Current Scope(Hardware);
  check(Api.cuFuncSetAttribute(
            Code.Function, FunctionAttribute::MaxDynamicSharedBytes, int(Left)),
        "allow a kernel more shared memory");
}

} // namespace

void prepareLaunch(KernelLaunch &Launch, Device &Owner, Gpu &Hardware) {
  CpuLaunch &Shape = Launch.Shape;
  if (Launch.Form == KernelForm::Range)
    divideRange(Shape, Hardware);
  const LoadedKernel &Loaded = Launch.Which->code(
      Owner, Shape, needsWideIds(Shape, Hardware), findLocalLayout(Launch));
  const auto &Code = *static_cast<const PtxKernel *>(Loaded.Handle);
  const Entry *Chosen = &Code.Plain;
  if (Code.Coarse && prefersCoarse(Shape, Hardware)) {
    Chosen = &*Code.Coarse;
    Shape.GroupCount[0] = divideCeil(Shape.GroupCount[0], PtxCoarseness);
  } else if (product(Shape.LocalSize) > Code.Plain.MaxBlockSize) {
    Chosen = &Code.frugal();
  }
  if (Chosen->StaticSharedBytes + Launch.LocalBytes > DefaultSharedBytes)
    allowMoreSharedMemory(*Chosen, Launch.LocalBytes, Owner, Hardware);
  Launch.Code = Chosen;
}

void enqueueLaunch(const KernelLaunch &Launch, const void *ClosureOnDevice,
                   const Gpu &Hardware, CUstream_st *Stream) {
  const auto &Code = *static_cast<const Entry *>(Launch.Code);
  const uint64_t (&Groups)[3] = Launch.Shape.GroupCount;
  PtxLaunch Ids;
  copy(Launch.Shape.GlobalSize, Ids.GlobalSize);
  copy(Launch.Shape.GlobalOffset, Ids.GlobalOffset);
  copy(Groups, Ids.GroupCount);
  const void *Parameters[] = {ClosureOnDevice
                                  ? static_cast<const void *>(&ClosureOnDevice)
                                  : Launch.Closure,
                              &Ids};

  // This spares the driver and the GPU a barrier between kernels. The assembler
  // may move reads of a closure in global memory above the entry's wait.
  static constexpr LaunchAttribute StartEarly = {
      LaunchAttribute::ProgrammaticStreamSerialization, {1}};
  LaunchConfig Config = {.Grid = {},
                         .Block = {},
                         .SharedBytes = unsigned(Launch.LocalBytes),
                         .Stream = Stream,
                         .Attributes = &StartEarly,
                         .AttributeCount =
                             Code.MayStartEarly && !ClosureOnDevice};
  copy(Launch.Shape.LocalSize, Config.Block);

  // Past the limits of one grid, the launch becomes several.
  const std::array<unsigned, 3> &Limit = Hardware.MaxGridSize;
  auto &[X, Y, Z] = Ids.FirstGroup;
  for (Z = 0; Z < Groups[2]; Z += Limit[2])
    for (Y = 0; Y < Groups[1]; Y += Limit[1])
      for (X = 0; X < Groups[0]; X += Limit[0]) {
        for (int D = 0; D < 3; ++D)
          Config.Grid[D] =
              std::min<uint64_t>(Groups[D] - Ids.FirstGroup[D], Limit[D]);
        check(Api.cuLaunchKernelEx(&Config, Code.Function, Parameters, nullptr),
              "launch a kernel");
      }
}

} // namespace lanewise::cuda

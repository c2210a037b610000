// The interface between the runtime and code for NVIDIA GPUs.
//
// An image is PTX text. Each kernel is an entry that takes its closure and then
// a PtxLaunch, both by value. Ahead of time, a second module follows the first,
// with the same kernels built for wide ids.
#pragma once

#include "llvm/ADT/StringExtras.h"

#include <cstdint>

namespace lanewise {

/// The last line of each module. It shows that nothing was cut off, and holds
/// the version of this interface.
inline constexpr llvm::StringLiteral PtxModuleEnd =
    "// End of Lanewise PTX 1\n";

inline constexpr char PtxKernelPrefix[] = "kernel_";
/// A range kernel may have a second entry, in which each thread runs
/// PtxCoarseness work-items that are a block's width apart.
inline constexpr char PtxCoarseKernelPrefix[] = "coarse_";
inline constexpr unsigned PtxCoarseness = 4;
/// A `void *` for each device global, to be set to the device's copy.
inline constexpr char PtxGlobalPrefix[] = "global_";

/// If a module has this instruction, each of its entries begins with it, and
/// may be started before the kernel ahead of it in the stream has ended.
inline constexpr char PtxAwaitInstruction[] = "griddepcontrol.wait;";

/// A larger closure is passed by its address in global memory.
inline constexpr size_t PtxMaxClosureBytes = 3968;
inline constexpr unsigned PtxMaxWorkGroupSize = 1024;
/// The most threads in a block of a range kernel.
inline constexpr unsigned PtxMaxRangeBlockSize = 256;
/// With narrow ids, even the idle threads of the last block have an int.
inline constexpr uint64_t PtxNarrowIdLimit =
    INT32_MAX - PtxMaxRangeBlockSize * PtxCoarseness;

/// Dimension 0 varies fastest. Code with narrow ids takes only the first field,
/// and the whole launch is one grid.
struct PtxLaunch {
  uint64_t GlobalSize[3];
  uint64_t GlobalOffset[3];
  uint64_t GroupCount[3];
  /// Of this grid, among all those of the launch.
  uint64_t FirstGroup[3];
};

/// PTX allows few characters in a name.
inline std::string ptxSymbol(llvm::StringRef Prefix, llvm::StringRef Name) {
  std::string Symbol = Prefix.str();
  for (char Each : Name)
    if (llvm::isAlnum(Each) || Each == '_')
      Symbol += Each;
    else
      Symbol += "$" + llvm::toHex(llvm::StringRef(&Each, 1));
  return Symbol;
}

} // namespace lanewise

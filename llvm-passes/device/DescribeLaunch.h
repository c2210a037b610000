#pragma once

#include "llvm-passes/device/PortableIR.h"

#include <vector>

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace lanewise {

/// On a kernel whose ids may not fit in an int, or may have a global offset.
inline constexpr llvm::StringLiteral WideIdsAttribute = "lanewise-wide-ids";

/// A bit for each dimension along which the launch fills the longest vectors.
inline constexpr llvm::StringLiteral LongDimensionsAttribute =
    "lanewise-long-dimensions";

/// What the runtime knows of the launches that the code is for.
struct LaunchFacts {
  std::optional<WorkGroupSize> LocalSize;
  bool WideIds = false;
  /// Offsets in the closure, each with the 8 bytes that are there.
  std::vector<std::pair<uint64_t, uint64_t>> ClosureWords;
  /// See LongDimensionsAttribute. The code is right for any other launch too.
  unsigned LongDimensions = 0;
};

/// Gives the module its target, and its kernels their size and kind of ids.
void describeLaunch(llvm::Module &M, const llvm::TargetMachine &Machine,
                    const LaunchFacts &Facts);

} // namespace lanewise

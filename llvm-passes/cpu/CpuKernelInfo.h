// What the CPU passes record on a kernel for those that follow.
#pragma once

#include "targets/Cpu.h"

#include "llvm/IR/Function.h"

namespace lanewise {

/// The size that the host reports. From chooseVectorWidths on, the kernel's
/// sub-group size is the width of its vectors.
inline constexpr llvm::StringLiteral ReportedSizeAttribute =
    "lanewise-reported-size";
/// Vectors run along the linear local id, not along each row.
inline constexpr llvm::StringLiteral FlatGroupAttribute = "lanewise-flat-group";
/// The launch's dimension that has changed places with dimension 0.
inline constexpr llvm::StringLiteral VectorDimensionAttribute =
    "lanewise-vector-dimension";
/// Vectors run on from one work-group into the next of its row.
inline constexpr llvm::StringLiteral MergedGroupsAttribute =
    "lanewise-merged-groups";
/// As its value: a row is finished before the next, and not a tile of rows.
inline constexpr llvm::StringLiteral MergedInRows = "rows";
/// See CpuKernel::WorkBound.
inline constexpr llvm::StringLiteral WorkBoundAttribute = "lanewise-work-bound";

/// Marks an alloca that holds the private variable of every lane.
inline constexpr llvm::StringLiteral PrivateMetadata = "lanewise.private";

/// Private arrays past this total go to scratch, so no stack can overflow.
inline constexpr uint64_t MaxPrivateStackBytes = 32 * 1024;

inline CpuVectorSet vectorSetOf(const llvm::Function &F) {
  return Cpu{{}, F.getFnAttribute("target-features").getValueAsString().str()}
      .vectorSet();
}

} // namespace lanewise

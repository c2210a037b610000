// Cuts a vectorized kernel at its barriers, and finds what crosses them.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"

#include <vector>

namespace lanewise {

/// The code that can run from the kernel's start, or from one barrier, until
/// the next. A block may belong to several regions.
struct Region {
  /// The first is the entry. Each barrier has become the edge into an entry.
  llvm::SmallSetVector<llvm::BasicBlock *, 8> Blocks;
  /// The values that exist on entry, each after those it is recomputed from.
  llvm::SmallSetVector<llvm::Instruction *, 8> LiveIn;
};

/// How a value gets from one region to the next.
enum class Crossing {
  Recomputed,
  /// It is the same in all vectors of the work-group, so one copy will do.
  Shared,
  PerVector
};

struct Regions {
  /// Removes the barriers.
  explicit Regions(llvm::Function &Kernel);

  std::optional<unsigned> regionEnteredAt(const llvm::BasicBlock *Block) const;

  /// The first starts the kernel.
  std::vector<Region> All;
  llvm::DenseMap<const llvm::Instruction *, Crossing> Crossings;
  /// Whether all vectors provably go on to the same region. They need not where
  /// some work-items return early, or where idle lanes made a branch divergent.
  bool StayTogether = true;

private:
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Entries;
};

} // namespace lanewise

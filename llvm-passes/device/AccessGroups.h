// Finds accesses to neighbouring addresses, such as the x, y and z of a point,
// which wide accesses and some shuffles can serve together.
#pragma once

#include "llvm-passes/device/Shapes.h"

#include <deque>

namespace lanewise {

/// Whether a vector access can do the work of this load or store.
bool isVectorizableAccess(const llvm::Instruction &I);
/// Whether its lanes lie too far apart, or too irregularly, for a wide access.
bool isScattered(const llvm::Instruction &Access, const ShapeAnalysis &Shapes);
int64_t accessBytes(const llvm::Instruction &Access);

/// Each lane of a scattered group moves up to this many bytes at once.
inline constexpr unsigned ChunkBytes = 16;
/// Transposing takes a lane for each 32-bit word of a chunk.
inline constexpr unsigned MinChunkLanes = ChunkBytes / 4;
/// The fields of such a group start less than this far apart.
inline constexpr int64_t MaxScatteredSpan = 128;

struct AccessGroup {
  /// By ascending address; gaps are null. If the lanes' structs follow each
  /// other, there is one for each element of the stride.
  llvm::SmallVector<llvm::Instruction *, 4> Fields;
  /// Where all of them happen: the first load, or the last store.
  llvm::Instruction *Leader;

  /// A run of fields. Only a load's has gaps.
  struct Chunk {
    unsigned First, Count;
  };
  /// Empty unless the lanes are scattered.
  llvm::SmallVector<Chunk, 4> Chunks;

  /// If not null, the fields are neighbours only where the leader's index stays
  /// a non-negative int from `Below` less to `Above` more.
  llvm::Value *Index = nullptr;
  uint32_t Below = 0, Above = 0;
};

class AccessGroups {
public:
  explicit AccessGroups(const ShapeAnalysis &Shapes) : Shapes(Shapes) {}

  void addBlock(llvm::BasicBlock &Block);
  /// Null if the access stands alone.
  const AccessGroup *groupOf(const llvm::Instruction &I) const {
    return Membership.lookup(&I);
  }

private:
  const ShapeAnalysis &Shapes;
  std::deque<AccessGroup> Groups;
  llvm::DenseMap<const llvm::Instruction *, const AccessGroup *> Membership;
};

} // namespace lanewise

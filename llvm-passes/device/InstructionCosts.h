// What one instruction of a kernel costs for a whole sub-group, in cycles of a
// core that issues two vector and four scalar operations.
#pragma once

#include "llvm-passes/device/AccessGroups.h"
#include "llvm-passes/device/RowLoops.h"
#include "targets/Targets.h"

namespace lanewise {

inline constexpr double MathCallCycles = 16;

class InstructionCosts {
public:
  /// The kernel must be normalized.
  InstructionCosts(llvm::Function &Kernel, const Target &T, unsigned Size,
                   const RowLoops &Rows);

  const ShapeAnalysis &shapes() const { return Shapes; }
  /// Masks are counted apart, and scalars need none.
  double registersOf(const llvm::Value *V) const;
  double throughputOf(const llvm::Instruction &I) const;
  double latencyOf(const llvm::Instruction &I) const;

private:
  bool walksOwnRow(const llvm::Instruction &Access) const;
  double accessThroughputOf(const llvm::Instruction &I) const;

  const llvm::DataLayout &Layout;
  const Target &T;
  unsigned Size;
  ShapeAnalysis Shapes;
  AccessGroups Groups{Shapes};
  const RowLoops &Rows;
};

} // namespace lanewise

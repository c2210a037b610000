#pragma once

#include "targets/Targets.h"

#include <string>

namespace llvm {
class Function;
} // namespace llvm

namespace lanewise {

/// Marks a kernel whose numeric size was selected for a name.
inline constexpr llvm::StringLiteral NamedSizeAttribute = "lanewise-named-size";

struct SizeChoice {
  uint32_t Size;
  std::string Reason;
  /// The estimate for one work-item, where there is one.
  double Cycles = 0;
};

/// A row of work-items that fills a sub-group of any size.
inline constexpr unsigned LongRow = 64;

/// The target's sub-group size at which the kernel should run quickest. The
/// kernel must be flattened, simplified and normalized. `Row` is how many
/// work-items lie along the fastest dimension, or 0 to go by its work-group.
SizeChoice chooseSize(llvm::Function &Kernel, const Target &T,
                      unsigned Row = 0);

} // namespace lanewise

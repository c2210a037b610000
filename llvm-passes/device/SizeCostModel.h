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
};

/// The target's sub-group size at which the kernel should run quickest. The
/// kernel must be flattened, simplified and normalized.
SizeChoice chooseSize(llvm::Function &Kernel, const Target &T);

} // namespace lanewise

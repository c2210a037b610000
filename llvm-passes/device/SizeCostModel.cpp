#include "llvm-passes/device/SizeCostModel.h"

namespace lanewise {
SizeChoice chooseSize(llvm::Function &, const Target &T) {
  return {T.PrimarySubGroupSize, "the primary size"};
}
} // namespace lanewise

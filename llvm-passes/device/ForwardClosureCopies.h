#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace lanewise {

/// Reads the closure in place of each private copy of a part of it that nothing
/// changes. Passing a captured struct by value makes one in every work-item.
void forwardClosureCopies(llvm::Function &Kernel);

} // namespace lanewise

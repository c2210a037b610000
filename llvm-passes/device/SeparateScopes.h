#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace lanewise {

/// Whether the function is the body of a `parallel_for_work_item`. It must not
/// be inlined before separateScopes, which needs to see where the body ends.
bool isWorkItemScope(const llvm::Function &F);

/// Makes a hierarchical kernel an ordinary nd-range kernel, and leaves any
/// other alone.
void separateScopes(llvm::Function &Kernel);

} // namespace lanewise

// Walks the functions that a kernel reaches, knowing how each was reached.
#pragma once

#include "llvm-passes/host/Reporter.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace lanewise {

/// The function that a call names, even if their types differ.
const llvm::Function *calleeOf(const llvm::CallBase &Call);

class CallWalker {
public:
  using Visitor =
      llvm::function_ref<void(const llvm::Function &Reached, CallChain Chain)>;

  /// Visits `Root` and each function that it reaches, declarations included,
  /// once and depth first.
  void walk(const llvm::Function &Root, Visitor Visit);

  /// The same, but passes over what earlier calls of this function visited.
  void walkUnvisited(const llvm::Function &Root, Visitor Visit);

private:
  using FunctionSet = llvm::SmallPtrSet<const llvm::Function *, 32>;

  void descend(const llvm::Function &F, FunctionSet &Visited, Visitor Visit);

  /// Kernels share most of their callees, so each body is scanned once.
  llvm::DenseMap<const llvm::Function *, std::vector<const llvm::CallBase *>>
      Calls;
  llvm::SmallVector<const llvm::CallBase *> Chain;
  FunctionSet EverVisited;
};

} // namespace lanewise

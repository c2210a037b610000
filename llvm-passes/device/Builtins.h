// Recognises and creates calls to <lanewise/builtins.h>.
#pragma once

#include "lanewise/builtins.h"

#include "llvm/IR/IRBuilder.h"

#include <optional>

namespace lanewise {

enum class Builtin {
  // Queries with a dimension.
  GlobalId,
  GlobalSize,
  GlobalOffset,
  LocalId,
  LocalSize,
  GroupId,
  GroupCount,
  /// CPU only: the id of lane 0, local in an nd-range and global in a range or
  /// along merged groups.
  FirstId,
  // Other queries.
  SubGroupLocalId,
  SubGroupId,
  SubGroupCount,
  SubGroupSize,
  SubGroupMaxSize,
  /// CPU only: CpuLaunch::CacheLines.
  CacheLines,
  LocalMemory,
  // Operations that a group performs together.
  Barrier,
  Any,
  Ballot,
  Shuffle,
  Broadcast,
  Reduce,
  InclusiveScan,
  ExclusiveScan,
  // The rest.
  StaticLocalMemory,
  SpecializationConstant,
  Printf,
  AssertFail,
};

inline bool hasDimension(Builtin Kind) { return Kind <= Builtin::FirstId; }
inline bool isQuery(Builtin Kind) { return Kind <= Builtin::LocalMemory; }
inline bool isGroupOperation(Builtin Kind) {
  return Kind >= Builtin::Barrier && Kind <= Builtin::ExclusiveScan;
}

/// The builtin that `V` calls, if it is such a call.
std::optional<Builtin> builtinOf(const llvm::Value *V);
llvm::SmallVector<llvm::CallInst *> callsTo(llvm::Function &F, Builtin Kind);
void replaceCalls(
    llvm::Function &F, Builtin Kind,
    llvm::function_ref<llvm::Value *(llvm::IRBuilder<> &, llvm::CallInst &)>
        Replacement);

/// The scope of a group operation.
GroupScope scopeOf(const llvm::CallInst &Call);
/// The operation of a reduction or scan.
GroupOperation operationOf(const llvm::CallInst &Call);

llvm::CallInst *createQuery(llvm::IRBuilderBase &B, Builtin Kind,
                            unsigned Dimension = 0);
/// The same query with a 32-bit result. InstCombine would undo a truncation,
/// and lose what makes int arithmetic on it consecutive.
llvm::CallInst *createNarrowQuery(llvm::IRBuilderBase &B, Builtin Kind,
                                  unsigned Dimension);
/// Both have 32 bits.
llvm::Value *linearLocalId(llvm::IRBuilderBase &B);
llvm::Value *linearLocalSize(llvm::IRBuilderBase &B);
llvm::CallInst *createBarrier(llvm::IRBuilderBase &B, GroupScope Scope);
llvm::CallInst *createBallot(llvm::IRBuilderBase &B, llvm::Value *Predicate);
llvm::CallInst *createShuffle(llvm::IRBuilderBase &B, llvm::Value *Operand,
                              llvm::Value *Id);
/// A reduction or scan.
llvm::CallInst *createFold(llvm::IRBuilderBase &B, Builtin Kind,
                           GroupScope Scope, llvm::Value *Operand,
                           GroupOperation Operation);

/// Both take scalars or vectors.
llvm::Value *combine(llvm::IRBuilderBase &B, GroupOperation Operation,
                     llvm::Value *Left, llvm::Value *Right);
llvm::Constant *identityOf(GroupOperation Operation, llvm::Type *Ty);

/// Tells the optimiser what each declared builtin may do.
void describeBuiltins(llvm::Module &M);

} // namespace lanewise

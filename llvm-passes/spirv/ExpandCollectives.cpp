// SPIR-V's core folds only by sum, minimum and maximum, and PoCL's folds go
// wrong in a partial sub-group. Nothing here may assume how a driver cuts a
// work-group into sub-groups: Intel's CPU runtime cuts each row apart.
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/FlattenKernels.h"
#include "llvm-passes/device/GpuCollectives.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/spirv/Passes.h"
#include "llvm-passes/spirv/Rewrite.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace lanewise::spirv {
namespace {

constexpr uint32_t LargestSubGroup = 64;

void storeIf(IRBuilder<> &B, Value *Condition, Value *X, Value *Slot) {
  Instruction *Next = &*B.GetInsertPoint();
  B.SetInsertPoint(SplitBlockAndInsertIfThen(Condition, Next, false));
  B.CreateStore(X, Slot);
  B.SetInsertPoint(Next);
  createBarrier(B, GroupScope::WorkGroup);
}

/// The barrier keeps the next round of a loop from writing too soon.
Value *loadForAll(IRBuilder<> &B, Type *Ty, Value *Slot) {
  Value *Result = B.CreateLoad(Ty, Slot);
  createBarrier(B, GroupScope::WorkGroup);
  return Result;
}

Value *broadcast(IRBuilder<> &B, CallInst &Call) {
  Value *Slot = createLocalVariable(*Call.getModule(), 8, 8);
  Value *Id = B.CreateZExt(Call.getArgOperand(2), B.getInt64Ty());
  Value *IsSource = B.getTrue();
  for (unsigned Dimension : {0, 1, 2}) {
    Value *Size = createQuery(B, Builtin::LocalSize, Dimension);
    Value *Own = createQuery(B, Builtin::LocalId, Dimension);
    IsSource =
        B.CreateAnd(B.CreateICmpEQ(B.CreateURem(Id, Size), Own), IsSource);
    Id = B.CreateUDiv(Id, Size);
  }
  storeIf(B, IsSource, Call.getArgOperand(1), Slot);
  return loadForAll(B, Call.getType(), Slot);
}

/// The sub-groups take turns, each reading one slot and writing the other.
Value *foldInTurns(IRBuilder<> &B, CallInst &Call, Builtin Kind) {
  Type *Ty = Call.getType();
  GroupOperation Operation = operationOf(Call);
  Value *X = Call.getArgOperand(1);
  bool IsExclusive = Kind == Builtin::ExclusiveScan;
  Value *Own = createFold(B, IsExclusive ? Kind : Builtin::InclusiveScan,
                          GroupScope::SubGroup, X, Operation);
  Value *Inclusive = IsExclusive ? combine(B, Operation, Own, X) : Own;
  Value *Slots = createLocalVariable(*Call.getModule(), 16, 8);
  auto Slot = [&](Value *Turn) {
    return B.CreateGEP(Ty, Slots, B.CreateAnd(Turn, 1));
  };
  Value *Count = createQuery(B, Builtin::SubGroupCount);
  Value *Kept = createTemporary(B, Ty);

  auto [Body, Turn] =
      SplitBlockAndInsertSimpleForLoop(Count, Call.getIterator());
  B.SetInsertPoint(Body);
  Value *Before =
      B.CreateSelect(B.CreateIsNull(Turn), identityOf(Operation, Ty),
                     B.CreateLoad(Ty, Slot(Turn)));
  Value *IsMine = B.CreateICmpEQ(Turn, createQuery(B, Builtin::SubGroupId));
  B.CreateStore(B.CreateSelect(IsMine, Before, B.CreateLoad(Ty, Kept)), Kept);
  Value *IsLast = B.CreateICmpEQ(
      B.CreateAdd(createQuery(B, Builtin::SubGroupLocalId), B.getInt32(1)),
      createQuery(B, Builtin::SubGroupSize));
  Value *Next = Slot(B.CreateNot(Turn));
  Value *After = combine(B, Operation, Before, Inclusive);
  storeIf(B, B.CreateAnd(IsMine, IsLast), After, Next);

  B.SetInsertPoint(&Call);
  if (Kind == Builtin::Reduce)
    return loadForAll(B, Ty, Slot(Count));
  return combine(B, Operation, B.CreateLoad(Ty, Kept), Own);
}

Value *expand(IRBuilder<> &B, Instruction &I) {
  std::optional<Builtin> Kind = builtinOf(&I);
  if (!Kind || !isGroupOperation(*Kind) || *Kind < Builtin::Broadcast)
    return nullptr;
  auto &Call = cast<CallInst>(I);
  if (scopeOf(Call) != GroupScope::WorkGroup)
    return nullptr;
  if (Kind == Builtin::Broadcast)
    return broadcast(B, Call);
  using enum GroupOperation;
  return is_contained({Multiply, And, Or, Xor}, operationOf(Call))
             ? foldInTurns(B, Call, *Kind)
             : nullptr;
}

/// The lanes that a partial sub-group lacks must not vote.
void maskVotes(Function &Kernel) {
  replaceCalls(Kernel, Builtin::Any, [](IRBuilder<> &B, CallInst &Call) {
    return scopeOf(Call) == GroupScope::SubGroup
               ? B.CreateIsNotNull(createBallot(B, Call.getArgOperand(1)))
               : nullptr;
  });
  replaceCalls(Kernel, Builtin::Ballot, [](IRBuilder<> &B, CallInst &Call) {
    Value *Absent = B.CreateSub(B.getInt32(LargestSubGroup),
                                createQuery(B, Builtin::SubGroupSize));
    return B.CreateAnd(
        createBallot(B, Call.getArgOperand(0)),
        B.CreateLShr(B.getInt64(-1), B.CreateZExt(Absent, B.getInt64Ty())));
  });
}

/// The shared expansion must see neither an open size, nor a work-group size
/// from which it would conclude that all sub-groups are full.
void foldByShuffles(Function &Kernel) {
  SubGroupSize Size = subGroupSize(Kernel);
  SubGroupSizeOrigin Origin = subGroupSizeOrigin(Kernel);
  std::optional<WorkGroupSize> Required = requiredWorkGroupSize(Kernel);
  Kernel.setMetadata("reqd_work_group_size", nullptr);
  if (!Size.isNumber())
    setSubGroupSize(Kernel, {LargestSubGroup}, Origin);
  expandSubGroupFolds(Kernel, [](const CallInst &) { return true; });
  // PoCL 7.1 calls the last sub-group full, and leaves it out of the count.
  if (Kernel.hasFnAttribute(ForPoclAttribute)) {
    maskVotes(Kernel);
    computeSubGroupIds(Kernel);
  }
  setSubGroupSize(Kernel, Size, Origin);
  if (Required)
    setRequiredWorkGroupSize(Kernel, *Required);
}

} // namespace

void expandCollectives(Module &M) {
  rewrite(M, expand);
  for (Function *Kernel : kernelsOf(M))
    foldByShuffles(*Kernel);
}

} // namespace lanewise::spirv

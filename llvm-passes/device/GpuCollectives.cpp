#include "llvm-passes/device/GpuCollectives.h"

#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/FlattenKernels.h"
#include "llvm-passes/device/PortableIR.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace lanewise {
namespace {

constexpr Builtin Folds[] = {Builtin::Reduce, Builtin::InclusiveScan,
                             Builtin::ExclusiveScan};

/// Up to this many partial results, each work-item reads them all.
constexpr unsigned FewSubGroups = 8;

Function &kernelAt(IRBuilder<> &B) { return *B.GetInsertBlock()->getParent(); }

std::optional<unsigned> workGroupItems(const Function &Kernel) {
  if (std::optional<WorkGroupSize> Size = requiredWorkGroupSize(Kernel))
    return (*Size)[0] * (*Size)[1] * (*Size)[2];
  return std::nullopt;
}

/// Unlike the identity, it leaves even a negative zero as it is.
Constant *neutralFor(GroupOperation Operation, Type *Ty) {
  return Operation == GroupOperation::Add && Ty->isFloatingPointTy()
             ? ConstantFP::getNegativeZero(Ty)
             : identityOf(Operation, Ty);
}

/// One work-group collective, with local memory of its own.
class Exchange {
public:
  Exchange(CallInst &Call, unsigned MaxItems)
      : Call(Call), B(&Call),
        MaxSubGroups(
            divideCeil(MaxItems, subGroupSize(*Call.getFunction()).Value)) {}

  Value *expand() {
    Value *Operand = Call.getArgOperand(1);
    Builtin Kind = *builtinOf(&Call);
    if (Kind == Builtin::Broadcast)
      return broadcast(Operand);
    if (Kind == Builtin::Any)
      return B.CreateIsNotNull(
          reduce(B.CreateZExt(Operand, B.getInt32Ty()), GroupOperation::Or));
    if (Kind == Builtin::Reduce)
      return reduce(Operand, operationOf(Call));
    return scan(Kind, Operand, operationOf(Call));
  }

private:
  Value *createSlots(Type *Ty, unsigned Count) {
    return createLocalVariable(*Call.getModule(),
                               Count * (Ty->getScalarSizeInBits() / 8), 16);
  }

  void publish(Value *Condition, Value *Stored, Value *Slots, Value *Index) {
    B.SetInsertPoint(SplitBlockAndInsertIfThen(Condition, &Call, false));
    B.CreateStore(Stored, B.CreateInBoundsGEP(Stored->getType(), Slots, Index));
    B.SetInsertPoint(&Call);
    createBarrier(B, GroupScope::WorkGroup);
  }

  Value *broadcast(Value *Operand) {
    Value *Slot = createSlots(Operand->getType(), 1);
    publish(B.CreateICmpEQ(linearLocalId(B), Call.getArgOperand(2)), Operand,
            Slot, B.getInt32(0));
    return B.CreateLoad(Operand->getType(), Slot);
  }

  Value *reduce(Value *Operand, GroupOperation Operation) {
    Value *Part = createFold(B, Builtin::Reduce, GroupScope::SubGroup, Operand,
                             Operation);
    Value *IsFirst = B.CreateIsNull(createQuery(B, Builtin::SubGroupLocalId));
    return foldParts(IsFirst, Part, Operation,
                     createQuery(B, Builtin::SubGroupCount));
  }

  Value *scan(Builtin Kind, Value *Operand, GroupOperation Operation) {
    Value *Own = createFold(B, Kind, GroupScope::SubGroup, Operand, Operation);
    Value *Inclusive = Kind == Builtin::InclusiveScan
                           ? Own
                           : combine(B, Operation, Own, Operand);
    Value *IsLast = B.CreateICmpEQ(
        B.CreateAdd(createQuery(B, Builtin::SubGroupLocalId), B.getInt32(1)),
        createQuery(B, Builtin::SubGroupSize));
    Value *Before = foldParts(IsLast, Inclusive, Operation,
                              createQuery(B, Builtin::SubGroupId));
    return combine(B, Operation, Before, Own);
  }

  /// Folds the parts that the first `Count` sub-groups give.
  Value *foldParts(Value *Gives, Value *Part, GroupOperation Operation,
                   Value *Count) {
    Type *Ty = Part->getType();
    // Idle lanes read a spare slot.
    Value *Slots = createSlots(Ty, MaxSubGroups + 1);
    publish(Gives, Part, Slots, createQuery(B, Builtin::SubGroupId));
    Constant *Neutral = neutralFor(Operation, Ty);
    auto PartAt = [&](Value *Index) {
      return B.CreateSelect(
          B.CreateICmpULT(Index, Count),
          B.CreateLoad(Ty, B.CreateInBoundsGEP(Ty, Slots, Index)), Neutral);
    };

    if (MaxSubGroups <= FewSubGroups) {
      Value *Total = Neutral;
      for (unsigned Index = 0; Index != MaxSubGroups; ++Index)
        Total = combine(B, Operation, Total, PartAt(B.getInt32(Index)));
      return Total;
    }

    // A partial sub-group may have fewer work-items than there are parts.
    Value *Lane = createQuery(B, Builtin::SubGroupLocalId);
    Value *Stride = createQuery(B, Builtin::SubGroupSize);
    BasicBlock *Entry = B.GetInsertBlock();
    BasicBlock *Loop = SplitBlock(Entry, &Call);
    BasicBlock *Exit = SplitBlock(Loop, &Call);
    Loop->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Loop);
    PHINode *First = B.CreatePHI(B.getInt32Ty(), 2);
    PHINode *Total = B.CreatePHI(Ty, 2);
    Value *Index = B.CreateBinaryIntrinsic(
        Intrinsic::umin, B.CreateNUWAdd(First, Lane), B.getInt32(MaxSubGroups));
    Value *NewTotal = combine(B, Operation, Total, PartAt(Index));
    Value *Next = B.CreateNUWAdd(First, Stride);
    First->addIncoming(B.getInt32(0), Entry);
    First->addIncoming(Next, Loop);
    Total->addIncoming(Neutral, Entry);
    Total->addIncoming(NewTotal, Loop);
    B.CreateCondBr(
        B.CreateICmpULT(Next, createQuery(B, Builtin::SubGroupCount)), Loop,
        Exit);
    B.SetInsertPoint(&Call);
    return createFold(B, Builtin::Reduce, GroupScope::SubGroup, NewTotal,
                      Operation);
  }

  CallInst &Call;
  IRBuilder<> B;
  const unsigned MaxSubGroups;
};

/// After each round, a block of twice as many lanes all hold its total.
Value *reduceByShuffles(IRBuilder<> &B, Value *Total,
                        GroupOperation Operation) {
  Value *Lane = createQuery(B, Builtin::SubGroupLocalId);
  bool IsFull = hasOnlyFullSubGroups(kernelAt(B));
  for (unsigned Block = 1; Block < subGroupSize(kernelAt(B)).Value;
       Block *= 2) {
    Value *Partner = B.CreateXor(Lane, Block);
    if (IsFull) {
      Total = combine(B, Operation, Total, createShuffle(B, Total, Partner));
      continue;
    }
    // The other block may lack the partner, but not its first lane.
    Value *First = B.CreateAnd(Partner, ~(Block - 1));
    Value *Exists =
        B.CreateICmpULT(First, createQuery(B, Builtin::SubGroupSize));
    Value *Other = createShuffle(B, Total, B.CreateSelect(Exists, First, Lane));
    Total = B.CreateSelect(Exists, combine(B, Operation, Total, Other), Total);
  }
  return Total;
}

Value *scanByShuffles(IRBuilder<> &B, Builtin Kind, Value *Total,
                      GroupOperation Operation) {
  Value *Lane = createQuery(B, Builtin::SubGroupLocalId);
  auto FromBelow = [&](unsigned Distance) {
    return createShuffle(B, Total, B.CreateSub(Lane, B.getInt32(Distance)));
  };
  for (unsigned Distance = 1; Distance < subGroupSize(kernelAt(B)).Value;
       Distance *= 2) {
    Value *Longer = combine(B, Operation, FromBelow(Distance), Total);
    Total = B.CreateSelect(B.CreateICmpUGE(Lane, B.getInt32(Distance)), Longer,
                           Total);
  }
  if (Kind == Builtin::InclusiveScan)
    return Total;
  Value *Previous = FromBelow(1);
  return B.CreateSelect(B.CreateIsNull(Lane),
                        identityOf(Operation, Total->getType()), Previous);
}

} // namespace

bool hasOnlyFullSubGroups(const Function &Kernel) {
  std::optional<unsigned> Items = workGroupItems(Kernel);
  return Items && *Items % subGroupSize(Kernel).Value == 0;
}

void shareWorkGroupCollectives(Function &Kernel, unsigned MaxWorkGroupSize) {
  SmallVector<std::pair<CallInst *, bool>> Calls;
  for (auto Part = scc_begin(&Kernel); !Part.isAtEnd(); ++Part)
    for (BasicBlock *Block : *Part)
      for (Instruction &I : *Block)
        if (std::optional<Builtin> Kind = builtinOf(&I);
            Kind && isGroupOperation(*Kind) && Kind != Builtin::Barrier &&
            scopeOf(cast<CallInst>(I)) == GroupScope::WorkGroup)
          Calls.emplace_back(cast<CallInst>(&I), Part.hasCycle());

  for (auto [Call, Repeats] : Calls) {
    Value *Result =
        Exchange(*Call, workGroupItems(Kernel).value_or(MaxWorkGroupSize))
            .expand();
    // All must have read the local memory before any writes it again.
    if (IRBuilder<> B(Call); Repeats)
      createBarrier(B, GroupScope::WorkGroup);
    Call->replaceAllUsesWith(Result);
    Call->eraseFromParent();
  }
}

void expandSubGroupFolds(Function &Kernel,
                         function_ref<bool(const CallInst &)> ShouldExpand) {
  for (Builtin Kind : Folds)
    replaceCalls(Kernel, Kind, [&](IRBuilder<> &B, CallInst &Call) -> Value * {
      if (scopeOf(Call) != GroupScope::SubGroup || !ShouldExpand(Call))
        return nullptr;
      Value *Operand = Call.getArgOperand(1);
      return Kind == Builtin::Reduce
                 ? reduceByShuffles(B, Operand, operationOf(Call))
                 : scanByShuffles(B, Kind, Operand, operationOf(Call));
    });
}

void computeSubGroupIds(Function &Kernel) {
  Constant *Width = ConstantInt::get(Type::getInt32Ty(Kernel.getContext()),
                                     subGroupSize(Kernel).Value);
  auto Answer = [&](Builtin Kind, function_ref<Value *(IRBuilder<> &)> With) {
    replaceCalls(Kernel, Kind,
                 [&](IRBuilder<> &B, CallInst &) { return With(B); });
  };
  Answer(Builtin::SubGroupSize, [&](IRBuilder<> &B) -> Value * {
    if (hasOnlyFullSubGroups(Kernel))
      return Width;
    Value *Before = B.CreateNUWMul(createQuery(B, Builtin::SubGroupId), Width);
    return B.CreateBinaryIntrinsic(
        Intrinsic::umin, B.CreateNUWSub(linearLocalSize(B), Before), Width);
  });
  Answer(Builtin::SubGroupCount, [&](IRBuilder<> &B) {
    Value *Last = B.CreateNUWSub(linearLocalSize(B), B.getInt32(1));
    return B.CreateNUWAdd(B.CreateUDiv(Last, Width), B.getInt32(1));
  });
  Answer(Builtin::SubGroupId,
         [&](IRBuilder<> &B) { return B.CreateUDiv(linearLocalId(B), Width); });
  Answer(Builtin::SubGroupLocalId,
         [&](IRBuilder<> &B) { return B.CreateURem(linearLocalId(B), Width); });
}

} // namespace lanewise

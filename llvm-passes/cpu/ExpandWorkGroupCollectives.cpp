// One thread runs a work-group's sub-groups in order, from one barrier to the
// next. So each sub-group can fold its values into a running total.
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/FlattenKernels.h"
#include "llvm-passes/device/PortableIR.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

class RunningTotal {
public:
  RunningTotal(IRBuilder<> &B, Value *Operand, GroupOperation Operation)
      : B(B), Operation(Operation), Ty(Operand->getType()) {
    Value *Variable = createVariable();
    IsFirst = B.CreateIsNull(createQuery(B, Builtin::SubGroupId));
    // Volatile tells later passes that each sub-group reads another value.
    Before = B.CreateLoad(Ty, Variable, /*isVolatile=*/true);
    After = following(createFold(B, Builtin::Reduce, GroupScope::SubGroup,
                                 Operand, Operation));
    B.CreateStore(After, Variable);
  }

  /// `Partial` folded into the total of the earlier sub-groups.
  Value *following(Value *Partial) {
    return B.CreateSelect(IsFirst, Partial,
                          combine(B, Operation, Before, Partial));
  }

  /// Only the last sub-group changes the result. In a loop, the others have all
  /// read the one before by then, which saves a second barrier.
  Value *ofWholeGroup() {
    Value *Result = createVariable();
    Value *IsLast = B.CreateICmpEQ(
        B.CreateAdd(createQuery(B, Builtin::SubGroupId), B.getInt32(1)),
        createQuery(B, Builtin::SubGroupCount));
    B.CreateStore(After, B.CreateSelect(IsLast, Result, createVariable()));
    createBarrier(B, GroupScope::WorkGroup);
    return B.CreateLoad(Ty, Result);
  }

private:
  Value *createVariable() {
    return createLocalVariable(*B.GetInsertBlock()->getModule(), 8, 8);
  }

  IRBuilder<> &B;
  GroupOperation Operation;
  Type *Ty;
  Value *IsFirst;
  Value *Before;
  Value *After;
};

Value *expand(IRBuilder<> &B, CallInst &Call) {
  if (scopeOf(Call) != GroupScope::WorkGroup)
    return nullptr;
  Value *Operand = Call.getArgOperand(1);
  Builtin Kind = *builtinOf(&Call);
  if (Kind == Builtin::Any) {
    Value *Flag = B.CreateZExt(Operand, B.getInt32Ty());
    return B.CreateIsNotNull(
        RunningTotal(B, Flag, GroupOperation::Or).ofWholeGroup());
  }
  if (Kind == Builtin::Broadcast) {
    Type *Bits = B.getIntNTy(Operand->getType()->getScalarSizeInBits());
    Value *Chosen = B.CreateSelect(
        B.CreateICmpEQ(linearLocalId(B), Call.getArgOperand(2)),
        B.CreateBitCast(Operand, Bits), Constant::getNullValue(Bits));
    return B.CreateBitCast(
        RunningTotal(B, Chosen, GroupOperation::Or).ofWholeGroup(),
        Operand->getType());
  }

  RunningTotal Total(B, Operand, operationOf(Call));
  if (Kind == Builtin::Reduce)
    return Total.ofWholeGroup();
  Value *Scan = Total.following(
      createFold(B, Kind, GroupScope::SubGroup, Operand, operationOf(Call)));
  createBarrier(B, GroupScope::WorkGroup);
  return Scan;
}

} // namespace

void expandWorkGroupCollectives(Module &M) {
  for (Function *Kernel : kernelsOf(M))
    for (Builtin Kind : {Builtin::Any, Builtin::Broadcast, Builtin::Reduce,
                         Builtin::InclusiveScan, Builtin::ExclusiveScan})
      replaceCalls(*Kernel, Kind, expand);
}

} // namespace lanewise

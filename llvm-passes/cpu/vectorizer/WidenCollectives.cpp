// Sub-group collectives, and atomics that a collective can merge into one.
#include "llvm-passes/cpu/VectorOperations.h"
#include "llvm-passes/cpu/vectorizer/Widener.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanewise {
namespace {

/// The operation that merges the operands of several such atomics.
std::optional<GroupOperation> mergingOperation(const AtomicRMWInst &Atomic) {
  switch (Atomic.getOperation()) {
  case AtomicRMWInst::Add:
  case AtomicRMWInst::Sub:
    return GroupOperation::Add;
  case AtomicRMWInst::FAdd:
  case AtomicRMWInst::FSub:
    // Rounding would make the results differ from any one order of the lanes.
    return Atomic.use_empty() ? std::optional(GroupOperation::Add)
                              : std::nullopt;
  case AtomicRMWInst::Min:
    return GroupOperation::Min;
  case AtomicRMWInst::Max:
    return GroupOperation::Max;
  case AtomicRMWInst::UMin:
    return GroupOperation::UnsignedMin;
  case AtomicRMWInst::UMax:
    return GroupOperation::UnsignedMax;
  case AtomicRMWInst::And:
    return GroupOperation::And;
  case AtomicRMWInst::Or:
    return GroupOperation::Or;
  case AtomicRMWInst::Xor:
    return GroupOperation::Xor;
  default:
    return std::nullopt;
  }
}

} // namespace

Value *Widener::activeOrIdentity(Value *Wide, GroupOperation Operation) {
  return L.select(Mask, Wide, identityOf(Operation, Wide->getType()));
}

Value *Widener::reduce(Value *Wide, GroupOperation Operation) {
  Wide = activeOrIdentity(Wide, Operation);
  for (unsigned Half = Width / 2; Half != 0; Half /= 2)
    Wide = combine(
        B, Operation,
        B.CreateShuffleVector(Wide, createSequentialMask(0, Half, 0)),
        B.CreateShuffleVector(Wide, createSequentialMask(Half, Half, 0)));
  return B.CreateExtractElement(Wide, uint64_t(0));
}

Value *Widener::scan(Value *Wide, GroupOperation Operation, bool Inclusive) {
  auto ShiftedUp = [&](Value *V, unsigned Distance) {
    return B.CreateShuffleVector(
        identityOf(Operation, V->getType()), V,
        createSequentialMask(Width - Distance, Width, 0));
  };
  Wide = activeOrIdentity(Wide, Operation);
  for (unsigned Distance = 1; Distance < Width; Distance *= 2)
    Wide = combine(B, Operation, ShiftedUp(Wide, Distance), Wide);
  return Inclusive ? Wide : ShiftedUp(Wide, 1);
}

Value *Widener::widenCollective(CallInst &Call, Builtin Kind) {
  if (scopeOf(Call) == GroupScope::WorkGroup) {
    if (Kind != Builtin::Barrier)
      reportFatalUsageError("work-group collectives must be expanded first");
    return createBarrier(B, GroupScope::WorkGroup);
  }
  auto Argument = [&](unsigned Index) {
    return lanesOf(Call.getArgOperand(Index));
  };
  // Reading an idle lane gives an unspecified value, which poison is not.
  auto ReadLane = [&](unsigned ValueIndex, Value *Lane) {
    return B.CreateExtractElement(B.CreateFreeze(Argument(ValueIndex)),
                                  B.CreateAnd(Lane, Width - 1));
  };

  switch (Kind) {
  case Builtin::Barrier:
    // The lanes run in lockstep on one thread.
    return nullptr;
  case Builtin::Any:
    return L.any(L.restrict(Mask, Argument(1)));
  case Builtin::Ballot:
    return B.CreateZExt(L.bits(L.restrict(Mask, Argument(0))), B.getInt64Ty());
  case Builtin::Shuffle:
    if (Value *Lane = Call.getArgOperand(1); Shapes.of(Lane).isUniform())
      return ReadLane(0, baseOf(Lane));
    return callVectorOperation(
        B, PermutePrefix,
        {B.CreateFreeze(Argument(0)), B.CreateFreeze(Argument(1))});
  case Builtin::Broadcast: {
    Value *Lane = Call.getArgOperand(2);
    return ReadLane(
        1, Shapes.of(Lane).isUniform()
               ? baseOf(Lane)
               : B.CreateExtractElement(lanesOf(Lane), L.firstLane(Mask)));
  }
  case Builtin::Reduce:
    return reduce(Argument(1), operationOf(Call));
  default:
    return scan(Argument(1), operationOf(Call), Kind == Builtin::InclusiveScan);
  }
}

/// Where all lanes update one address, one atomic does for all of them.
Value *Widener::widenAtomic(AtomicRMWInst &Atomic) {
  std::optional<GroupOperation> Operation = mergingOperation(Atomic);
  Value *Address = Atomic.getPointerOperand();
  if (!Operation || !Shapes.of(Address).isUniform() ||
      !Lanes::isElement(Atomic.getType()))
    return nullptr;
  Value *Operands = lanesOf(Atomic.getValOperand());
  Value *Before =
      L.splat(copyWith(Atomic, {baseOf(Address), reduce(Operands, *Operation)},
                       Atomic.getType()));
  if (Atomic.use_empty())
    return Before;
  Value *Earlier = scan(Operands, *Operation, /*Inclusive=*/false);
  return Atomic.getOperation() == AtomicRMWInst::Sub
             ? B.CreateSub(Before, Earlier)
             : combine(B, *Operation, Before, Earlier);
}

/// Lanes that retry on one address would take a locked operation each in every
/// round, and one would win. Here the first tries, and those that do not expect
/// what it leaves fail as if they had come right after it.
Value *Widener::widenCompareExchange(AtomicCmpXchgInst &Exchange) {
  Value *Address = Exchange.getPointerOperand();
  if (!Shapes.of(Address).isUniform() || Exchange.use_empty() ||
      Exchange.isVolatile())
    return nullptr;
  Value *Expected = lanesOf(Exchange.getCompareOperand());
  Value *First = L.firstLane(Mask);
  Value *Desired =
      B.CreateExtractElement(lanesOf(Exchange.getNewValOperand()), First);
  Value *Tried = copyWith(
      Exchange,
      {baseOf(Address), B.CreateExtractElement(Expected, First), Desired},
      Exchange.getType());
  Value *Left = B.CreateSelect(B.CreateExtractValue(Tried, 1), Desired,
                               B.CreateExtractValue(Tried, 0));
  Value *Failure =
      B.CreateInsertValue(Constant::getNullValue(Exchange.getType()), Left, 0);
  Value *Results = L.insert(L.splat(Failure), Tried, First);

  SaveAndRestore Hopeful(
      Mask, L.restrict(B.CreateInsertElement(Mask, B.getFalse(), First),
                       B.CreateICmpEQ(Expected, L.splat(Left))));
  return L.ifElse(
      B.CreateNot(L.any(Mask)), [&] { return Results; },
      [&] { return L.select(Mask, repeatPerLane(Exchange), Results); });
}

} // namespace lanewise

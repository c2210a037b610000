// Sub-group collectives.
#include "llvm-passes/cpu/VectorOperations.h"
#include "llvm-passes/cpu/vectorizer/Widener.h"

#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace lanewise {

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

} // namespace lanewise

// Atomics, with as few locked operations as the lanes allow.
#include "llvm-passes/cpu/vectorizer/Widener.h"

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

/// Whether the operation often leaves memory as it is, and a load may then
/// stand in for it.
bool isWorthTesting(const AtomicRMWInst &Atomic) {
  using Op = AtomicRMWInst;
  return is_contained({Op::Min, Op::Max, Op::UMin, Op::UMax, Op::FMin, Op::FMax,
                       Op::And, Op::Or},
                      Atomic.getOperation()) &&
         Atomic.getOrdering() == AtomicOrdering::Monotonic &&
         !Atomic.isVolatile() &&
         Atomic.getSyncScopeID() != SyncScope::SingleThread &&
         Lanes::isElement(Atomic.getType()) &&
         Atomic.getType()->getPrimitiveSizeInBits() <= 64;
}

Value *mayChange(IRBuilder<> &B, const AtomicRMWInst &Atomic, Value *Old,
                 Value *Operand) {
  if (Atomic.getOperation() == AtomicRMWInst::FMin)
    return B.CreateFCmpUGE(Old, Operand);
  if (Atomic.getOperation() == AtomicRMWInst::FMax)
    return B.CreateFCmpULE(Old, Operand);
  return B.CreateICmpNE(Old,
                        combine(B, *mergingOperation(Atomic), Old, Operand));
}

} // namespace

/// Lanes that would change nothing take their turn first, and only read. x86
/// reads each aligned element of a gather whole.
Value *Widener::widenAtomic(AtomicRMWInst &Atomic) {
  if (!isWorthTesting(Atomic))
    return updateAtomically(Atomic);
  Value *Address = Atomic.getPointerOperand();
  Value *Old =
      Shapes.of(Address).isUniform()
          ? L.splat(B.CreateAlignedLoad(Atomic.getType(), baseOf(Address),
                                        Atomic.getAlign(), /*isVolatile=*/true))
          : B.CreateMaskedGather(L.widen(Atomic.getType()), lanesOf(Address),
                                 Atomic.getAlign(), Mask);
  SaveAndRestore Changing(
      Mask, L.restrict(Mask, mayChange(B, Atomic, Old,
                                       lanesOf(Atomic.getValOperand()))));
  return L.ifElse(
      B.CreateNot(L.any(Mask)), [&] { return Old; },
      [&] {
        Value *Before = updateAtomically(Atomic);
        return Atomic.use_empty() ? Old : L.select(Mask, Before, Old);
      });
}

/// Where all lanes update one address, one atomic does for all of them.
Value *Widener::updateAtomically(AtomicRMWInst &Atomic) {
  std::optional<GroupOperation> Operation = mergingOperation(Atomic);
  Value *Address = Atomic.getPointerOperand();
  if (!Operation || !Shapes.of(Address).isUniform() ||
      !Lanes::isElement(Atomic.getType()))
    return repeatPerLane(Atomic);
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

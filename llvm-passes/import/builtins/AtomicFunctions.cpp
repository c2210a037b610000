// The atomic functions of OpenCL C 1.x and of 2.0.
#include "llvm-passes/import/builtins/BuiltinCall.h"

#include "lanewise/builtins.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

using enum AtomicOrdering;

/// The strongest order serves if the argument is absent or not a constant.
AtomicOrdering orderAt(BuiltinCall &B, size_t Index) {
  auto *Order = Index < B.Arguments.size()
                    ? dyn_cast<ConstantInt>(B.Arguments[Index])
                    : nullptr;
  constexpr AtomicOrdering ByValue[] = {Monotonic, Acquire, Acquire, Release,
                                        AcquireRelease};
  return Order && Order->getZExtValue() < std::size(ByValue)
             ? ByValue[Order->getZExtValue()]
             : SequentiallyConsistent;
}

/// A scope comes after the orders, and is the device if it is left out.
MemoryScope scopeOf(BuiltinCall &B) {
  size_t Index = B.Name.contains("compare_exchange") ? 5
                 : B.Name.contains("load") || B.Name.contains("flag") ||
                         B.Name.contains("fence")
                     ? 2
                     : 3;
  if (Index >= B.Arguments.size())
    return MemoryScope::Device;
  using enum MemoryScope;
  constexpr MemoryScope ByValue[] = {WorkItem, WorkGroup, Device, System,
                                     SubGroup};
  auto *Scope = dyn_cast<ConstantInt>(B.Arguments[Index]);
  return Scope && Scope->getZExtValue() < std::size(ByValue)
             ? ByValue[Scope->getZExtValue()]
             : System;
}

/// Comes just before the operation.
void stateScope(BuiltinCall &B) {
  Module &M = *B.GetInsertBlock()->getModule();
  B.CreateCall(M.getOrInsertFunction("__lanewise_atomic_scope", B.getVoidTy(),
                                     B.getInt32Ty()),
               B.getInt32(uint32_t(scopeOf(B))));
}

/// Floating-point values are moved and compared as their bits.
Type *bitsOf(Type *Ty) {
  return Ty->isFloatingPointTy()
             ? Type::getIntNTy(Ty->getContext(), Ty->getScalarSizeInBits())
             : Ty;
}

Value *asBits(BuiltinCall &B, Value *V) {
  return B.CreateBitCast(V, bitsOf(V->getType()));
}

Value *load(BuiltinCall &B, AtomicOrdering Order) {
  stateScope(B);
  LoadInst *Load = B.CreateLoad(bitsOf(B.Result), B.Arguments[0]);
  Load->setAtomic(AtomicCmpXchgInst::getStrongestFailureOrdering(Order));
  return B.CreateBitCast(Load, B.Result);
}

Value *store(BuiltinCall &B, Value *Stored, AtomicOrdering Order) {
  stateScope(B);
  StoreInst *Store = B.CreateStore(asBits(B, Stored), B.Arguments[0]);
  Store->setAtomic(Order == Acquire || Order == AcquireRelease ? Release
                                                               : Order);
  return Store;
}

Value *exchange(BuiltinCall &B, Value *Stored, AtomicOrdering Order) {
  stateScope(B);
  return B.CreateBitCast(B.CreateAtomicRMW(AtomicRMWInst::Xchg, B.Arguments[0],
                                           asBits(B, Stored), {}, Order),
                         Stored->getType());
}

Value *update(BuiltinCall &B, StringRef Name, Value *Operand,
              AtomicOrdering Order) {
  using Op = AtomicRMWInst;
  bool IsFloat = Operand->getType()->isFloatingPointTy();
  Op::BinOp Operation = StringSwitch<Op::BinOp>(Name)
                            .Case("add", IsFloat ? Op::FAdd : Op::Add)
                            .Case("sub", IsFloat ? Op::FSub : Op::Sub)
                            .Case("min", IsFloat        ? Op::FMin
                                         : B.IsUnsigned ? Op::UMin
                                                        : Op::Min)
                            .Case("max", IsFloat        ? Op::FMax
                                         : B.IsUnsigned ? Op::UMax
                                                        : Op::Max)
                            .Case("and", Op::And)
                            .Case("or", Op::Or)
                            .Case("xor", Op::Xor)
                            .Default(Op::BAD_BINOP);
  if (Operation == Op::BAD_BINOP)
    return nullptr;
  stateScope(B);
  return B.CreateAtomicRMW(Operation, B.Arguments[0], Operand, {}, Order);
}

Value *compareAndSwap(BuiltinCall &B, Value *Expected, AtomicOrdering Success,
                      AtomicOrdering Failure) {
  stateScope(B);
  return B.CreateAtomicCmpXchg(
      B.Arguments[0], asBits(B, Expected), asBits(B, B.Arguments[2]), {},
      Success, AtomicCmpXchgInst::getStrongestFailureOrdering(Failure));
}

/// These are relaxed.
Value *lowerVersion1(BuiltinCall &B, StringRef Name) {
  if ((Name == "inc" || Name == "dec") && B.takes(1))
    return update(B, Name == "inc" ? "add" : "sub",
                  ConstantInt::get(B.Result, 1), Monotonic);
  if (Name == "cmpxchg" && B.takes(3))
    return B.CreateBitCast(
        B.CreateExtractValue(
            compareAndSwap(B, B.Arguments[1], Monotonic, Monotonic), 0),
        B.Result);
  if (!B.takes(2))
    return nullptr;
  return Name == "xchg" ? exchange(B, B.Arguments[1], Monotonic)
                        : update(B, Name, B.Arguments[1], Monotonic);
}

Value *lowerVersion2(BuiltinCall &B, StringRef Name) {
  Name.consume_back("_explicit");
  if (Name == "load")
    return load(B, orderAt(B, 1));
  if (Name == "flag_clear")
    return store(B, B.getInt32(0), orderAt(B, 1));
  if (Name == "flag_test_and_set")
    return B.CreateZExt(
        B.CreateIsNotNull(exchange(B, B.getInt32(1), orderAt(B, 1))), B.Result);
  if (B.takes(1))
    return nullptr;

  Value *Operand = B.Arguments[1];
  if (Name == "init")
    return B.CreateStore(Operand, B.Arguments[0]);
  if (Name == "store")
    return store(B, Operand, orderAt(B, 2));
  if (Name == "exchange")
    return exchange(B, Operand, orderAt(B, 2));
  if (Name.consume_front("fetch_"))
    return update(B, Name, Operand, orderAt(B, 2));
  if (!Name.starts_with("compare_exchange_") || B.takes(2))
    return nullptr;
  Value *Expected = B.CreateLoad(bitsOf(B.Arguments[2]->getType()), Operand);
  Value *Outcome = compareAndSwap(B, Expected, orderAt(B, 3), orderAt(B, 4));
  B.CreateStore(B.CreateExtractValue(Outcome, 0), Operand);
  return B.CreateZExt(B.CreateExtractValue(Outcome, 1), B.Result);
}

} // namespace

Value *lowerAtomicFunction(BuiltinCall &B) {
  if (B.Name == "atomic_work_item_fence" && B.takes(3)) {
    AtomicOrdering Order = orderAt(B, 1);
    if (Order == Monotonic)
      return B.Arguments[0];
    stateScope(B);
    return B.CreateFence(Order);
  }
  StringRef Name = B.Name;
  if (!(Name.consume_front("atomic_") || Name.consume_front("atom_")) ||
      B.takes(0) || !B.Arguments[0]->getType()->isPointerTy())
    return nullptr;
  Value *Lowered = lowerVersion1(B, Name);
  return Lowered ? Lowered : lowerVersion2(B, Name);
}

} // namespace lanewise

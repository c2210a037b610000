// SPIR-V's core has atomics on 32-bit and 64-bit integers. The back end writes
// LLVM's atomic loads and stores as plain ones, so all become calls.
#include "llvm-passes/spirv/Passes.h"
#include "llvm-passes/spirv/Rewrite.h"

#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace lanewise::spirv {
namespace {

/// Empty if SPIR-V has no such operation.
StringRef instructionFor(AtomicRMWInst::BinOp Operation) {
  constexpr std::pair<AtomicRMWInst::BinOp, StringLiteral> Names[] = {
      {AtomicRMWInst::Xchg, "Exchange"}, {AtomicRMWInst::Add, "IAdd"},
      {AtomicRMWInst::Sub, "ISub"},      {AtomicRMWInst::And, "And"},
      {AtomicRMWInst::Or, "Or"},         {AtomicRMWInst::Xor, "Xor"},
      {AtomicRMWInst::Min, "SMin"},      {AtomicRMWInst::Max, "SMax"},
      {AtomicRMWInst::UMin, "UMin"},     {AtomicRMWInst::UMax, "UMax"}};
  for (auto [Known, Name] : Names)
    if (Known == Operation)
      return Name;
  return "";
}

/// An atomic object, seen as all or part of an aligned integer word.
class Word {
public:
  Word(IRBuilder<> &B, Value *Object, Type *Ty)
      : B(B), Address(Object), Ty(Ty) {
    unsigned Size = B.GetInsertBlock()->getDataLayout().getTypeSizeInBits(Ty);
    Bits = B.getIntNTy(Size);
    Whole = B.getIntNTy(std::max(Size, 32U));
    if (!isPart())
      return;
    Value *Byte = B.CreateAnd(B.CreatePtrToInt(Object, B.getInt64Ty()), 3);
    Address = B.CreatePtrAdd(Object, B.CreateNeg(Byte));
    Shift = B.CreateTrunc(B.CreateShl(Byte, 3), Whole);
  }

  bool isPart() const { return Bits != Whole; }
  Value *bitsOf(Value *X) { return B.CreateBitOrPointerCast(X, Bits); }

  Value *extract(Value *Contents) {
    if (isPart())
      Contents = B.CreateTrunc(B.CreateLShr(Contents, Shift), Bits);
    return B.CreateBitOrPointerCast(Contents, Ty);
  }

  Value *load(AtomicOrdering Order) {
    LoadInst *Load = B.CreateLoad(Whole, Address);
    Load->setAtomic(Order);
    return Load;
  }

  /// Stores what `Change` makes of the object, and returns what it replaced.
  Value *update(AtomicOrdering Order, function_ref<Value *(Value *)> Change) {
    Value *First = load(AtomicOrdering::Monotonic);
    BasicBlock *Before = B.GetInsertBlock();
    BasicBlock *After = Before->splitBasicBlock(B.GetInsertPoint());
    auto *Loop =
        BasicBlock::Create(B.getContext(), "", After->getParent(), After);
    Before->getTerminator()->setSuccessor(0, Loop);

    B.SetInsertPoint(Loop);
    PHINode *Expected = B.CreatePHI(Whole, 2);
    Value *Old = extract(Expected);
    Value *Attempt =
        B.CreateAtomicCmpXchg(Address, Expected, insert(Expected, Change(Old)),
                              {}, Order, AtomicOrdering::Monotonic);
    Expected->addIncoming(First, Before);
    Expected->addIncoming(B.CreateExtractValue(Attempt, 0), Loop);
    B.CreateCondBr(B.CreateExtractValue(Attempt, 1), After, Loop);
    B.SetInsertPoint(After, After->begin());
    return Old;
  }

private:
  Value *insert(Value *Contents, Value *X) {
    if (!isPart())
      return bitsOf(X);
    auto Place = [&](Value *Part) {
      return B.CreateShl(B.CreateZExt(Part, Whole), Shift);
    };
    Value *Mask = Place(Constant::getAllOnesValue(Bits));
    return B.CreateOr(B.CreateAnd(Contents, B.CreateNot(Mask)),
                      Place(bitsOf(X)));
  }

  IRBuilder<> &B;
  Value *Address;
  Value *Shift = nullptr;
  Type *Ty, *Bits, *Whole;
};

Value *expand(IRBuilder<> &B, Instruction &I) {
  if (!I.isAtomic())
    return nullptr;
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    Word Object(B, Load->getPointerOperand(), I.getType());
    return Object.extract(Object.load(Load->getOrdering()));
  }
  if (auto *Store = dyn_cast<StoreInst>(&I)) {
    Value *New = Store->getValueOperand();
    Word Object(B, Store->getPointerOperand(), New->getType());
    if (Object.isPart())
      return Object.update(getMergedAtomicOrdering(Store->getOrdering(),
                                                   AtomicOrdering::Monotonic),
                           [&](Value *) { return New; });
    Store->setOperand(0, Object.bitsOf(New));
  } else if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    Value *Operand = Update->getValOperand();
    Word Object(B, Update->getPointerOperand(), I.getType());
    if (Object.isPart() || instructionFor(Update->getOperation()).empty())
      return Object.update(Update->getOrdering(), [&](Value *Old) {
        return buildAtomicRMWValue(Update->getOperation(), B, Old, Operand);
      });
    return Object.extract(
        B.CreateAtomicRMW(Update->getOperation(), Update->getPointerOperand(),
                          Object.bitsOf(Operand), {}, Update->getOrdering()));
  } else if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
    Value *Expected = Swap->getCompareOperand();
    Value *New = Swap->getNewValOperand();
    Word Object(B, Swap->getPointerOperand(), New->getType());
    auto Choose = [&](Value *Old) {
      return B.CreateSelect(B.CreateICmpEQ(Old, Expected), New, Old);
    };
    Value *Old =
        Object.isPart()
            ? Object.update(Swap->getMergedOrdering(), Choose)
            : Object.extract(B.CreateExtractValue(
                  B.CreateAtomicCmpXchg(
                      Swap->getPointerOperand(), Object.bitsOf(Expected),
                      Object.bitsOf(New), {}, Swap->getMergedOrdering(),
                      AtomicOrdering::Monotonic),
                  0));
    return createPair(B, Old, B.CreateICmpEQ(Old, Expected));
  }
  return nullptr;
}

Value *callAtomic(IRBuilder<> &B, StringRef Name, Type *Result, Value *Address,
                  AtomicOrdering Order, ArrayRef<Value *> Operands) {
  unsigned Space = Address->getType()->getPointerAddressSpace();
  if (Space == PrivateSpace)
    Address = B.CreateAddrSpaceCast(Address, B.getPtrTy(GenericSpace));
  SmallVector<Value *> Arguments = {
      Address, B.getInt32(Space == LocalSpace ? WorkGroupScope : DeviceScope),
      semanticsOf(B, Order)};
  append_range(Arguments, Operands);
  return callBuiltin(B, "__spirv_Atomic" + Name, Result, Arguments);
}

Value *lower(IRBuilder<> &B, Instruction &I) {
  if (!I.isAtomic())
    return nullptr;
  if (auto *Fence = dyn_cast<FenceInst>(&I))
    return callBuiltin(
        B, "__spirv_MemoryBarrier", B.getVoidTy(),
        {B.getInt32(DeviceScope), semanticsOf(B, Fence->getOrdering())});
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return callAtomic(B, "Load", I.getType(), Load->getPointerOperand(),
                      Load->getOrdering(), {});
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return callAtomic(B, "Store", B.getVoidTy(), Store->getPointerOperand(),
                      Store->getOrdering(), Store->getValueOperand());
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return callAtomic(B, instructionFor(Update->getOperation()), I.getType(),
                      Update->getPointerOperand(), Update->getOrdering(),
                      Update->getValOperand());

  auto &Swap = cast<AtomicCmpXchgInst>(I);
  Value *Expected = Swap.getCompareOperand();
  Value *Old = callAtomic(B, "CompareExchange", Expected->getType(),
                          Swap.getPointerOperand(), Swap.getSuccessOrdering(),
                          {semanticsOf(B, Swap.getFailureOrdering()),
                           Swap.getNewValOperand(), Expected});
  Value *Parts[] = {Old, B.CreateICmpEQ(Old, Expected)};
  // expandAtomics made every user an extractvalue.
  for (User *U : make_early_inc_range(Swap.users())) {
    auto *Part = cast<ExtractValueInst>(U);
    Part->replaceAllUsesWith(Parts[Part->getIndices()[0]]);
    Part->eraseFromParent();
  }
  return Old;
}

} // namespace

void expandAtomics(Module &M) { rewrite(M, expand); }
void lowerAtomics(Module &M) { rewrite(M, lower); }

} // namespace lanewise::spirv

// SPIR-V's pointers are typed, and the back end has to guess the types. It
// guesses reliably if memory holds only numbers. That also frees the code from
// the host's rules for laying out structs.
#include "llvm-passes/device/FlattenKernels.h"
#include "llvm-passes/spirv/Passes.h"
#include "llvm-passes/spirv/Rewrite.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;

namespace lanewise::spirv {
namespace {

/// Longer copies and fills become loops.
constexpr uint64_t MaxUnrolledPieces = 32;

bool isNumber(Type *Ty) {
  return (Ty->isIntegerTy() || Ty->isFloatingPointTy()) &&
         isLegalWidth(Ty->getScalarSizeInBits());
}

/// Drivers may ignore a variable's alignment, so its elements carry it too.
ArrayType *wordsFor(LLVMContext &Context, uint64_t Bytes, Align Alignment) {
  uint64_t Unit = std::min<uint64_t>(Alignment.value(), 8);
  return ArrayType::get(Type::getIntNTy(Context, 8 * Unit),
                        std::max<uint64_t>(divideCeil(Bytes, Unit), 1));
}

void flattenGlobal(GlobalVariable &Variable) {
  const DataLayout &Layout = Variable.getDataLayout();
  Align Alignment = Layout.getPreferredAlign(&Variable);
  uint64_t Bytes = Layout.getTypeAllocSize(Variable.getValueType());
  Constant *Old = Variable.getInitializer();
  Variable.setAlignment(Alignment);
  if (Variable.hasAttribute(LocalAttribute))
    return Variable.replaceInitializer(UndefValue::get(
        wordsFor(Variable.getContext(), Bytes, std::max(Alignment, Align(8)))));
  if (auto *Text = dyn_cast<ConstantDataArray>(Old); Text && Text->isString())
    return;

  ArrayType *Ty = wordsFor(Variable.getContext(), Bytes, Alignment);
  Type *Word = Ty->getElementType();
  SmallVector<Constant *> Words;
  for (uint64_t Index = 0; Index != Ty->getNumElements(); ++Index) {
    Constant *Value = ConstantFoldLoadFromConst(
        Old, Word, APInt(64, Index * Layout.getTypeAllocSize(Word)), Layout);
    // It holds an address, and checkAllowed will say so.
    if (!isa_and_nonnull<ConstantData>(Value))
      return;
    Words.push_back(isa<UndefValue>(Value) ? ConstantInt::get(Word, 0) : Value);
  }
  Variable.replaceInitializer(ConstantArray::get(Ty, Words));
}

Value *expandMemoryIntrinsic(IRBuilder<> &B, Instruction &I) {
  auto *Call = dyn_cast<MemIntrinsic>(&I);
  if (!Call)
    return nullptr;
  auto *Transfer = dyn_cast<MemTransferInst>(Call);
  Align Unit = std::min(Call->getDestAlign().valueOrOne(), Align(8));
  if (Transfer)
    Unit = std::min(Unit, Transfer->getSourceAlign().valueOrOne());
  auto *Length = dyn_cast<ConstantInt>(Call->getLength());
  uint64_t Bytes = Length ? Length->getZExtValue() : 0;
  Unit = commonAlignment(Unit, Bytes);

  if (!Length || Bytes > MaxUnrolledPieces * Unit.value()) {
    TargetTransformInfo Costs(I.getDataLayout());
    if (auto *Copy = dyn_cast<MemCpyInst>(Call))
      expandMemCpyAsLoop(Copy, Costs);
    else if (auto *Move = dyn_cast<MemMoveInst>(Call))
      expandMemMoveAsLoop(Move, Costs);
    else
      expandMemSetAsLoop(cast<MemSetInst>(Call));
    return Call->getDest();
  }

  // All loads come first, as the two blocks may overlap.
  IntegerType *Word = B.getIntNTy(8 * Unit.value());
  SmallVector<Value *> Pieces;
  for (uint64_t At = 0; At != Bytes; At += Unit.value())
    Pieces.push_back(
        Transfer
            ? B.CreateAlignedLoad(
                  Word, B.CreatePtrAdd(Transfer->getSource(), B.getInt64(At)),
                  Unit, Call->isVolatile())
            : B.CreateMul(
                  B.CreateZExt(Call->getArgOperand(1), Word),
                  B.getInt(APInt::getSplat(Word->getBitWidth(), APInt(8, 1)))));
  for (auto [Index, Piece] : enumerate(Pieces))
    B.CreateAlignedStore(
        Piece,
        B.CreatePtrAdd(Call->getDest(), B.getInt64(Index * Unit.value())), Unit,
        Call->isVolatile());
  return Call->getDest();
}

Value *flatten(IRBuilder<> &B, Instruction &I) {
  const DataLayout &Layout = I.getDataLayout();
  if (auto *Variable = dyn_cast<AllocaInst>(&I)) {
    std::optional<TypeSize> Bytes = Variable->getAllocationSize(Layout);
    if (!Bytes || (isNumber(Variable->getAllocatedType()) &&
                   !Variable->isArrayAllocation()))
      return nullptr;
    AllocaInst *Words = createTemporary(
        B, wordsFor(B.getContext(), *Bytes, Variable->getAlign()));
    Words->setAlignment(Variable->getAlign());
    return Words;
  }
  if (auto *Address = dyn_cast<GetElementPtrInst>(&I)) {
    if (Address->getNumIndices() == 1 &&
        Address->getOperand(1)->getType()->isIntegerTy(64) &&
        isNumber(Address->getSourceElementType()))
      return nullptr;
    return B.CreatePtrAdd(Address->getPointerOperand(),
                          emitGEPOffset(&B, Layout, Address), "",
                          Address->getNoWrapFlags());
  }

  // Pointers and booleans are stored as integers.
  auto *Store = dyn_cast<StoreInst>(&I);
  Type *Ty = Store ? Store->getValueOperand()->getType() : I.getType();
  if (!isa<LoadInst, StoreInst>(I) ||
      !(Ty->isPointerTy() || Ty->isIntegerTy(1)))
    return nullptr;
  Type *Stored = B.getIntNTy(Layout.getTypeStoreSizeInBits(Ty));
  if (Store) {
    Value *X = Store->getValueOperand();
    Store->setOperand(0, Ty->isPointerTy() ? B.CreatePtrToInt(X, Stored)
                                           : B.CreateZExt(X, Stored));
    return nullptr;
  }
  Value *Bits = B.CreateAlignedLoad(Stored, getLoadStorePointerOperand(&I),
                                    getLoadStoreAlignment(&I), I.isVolatile());
  return Ty->isPointerTy() ? B.CreateIntToPtr(Bits, Ty)
                           : B.CreateTrunc(Bits, Ty);
}

} // namespace

void flattenMemory(Module &M) {
  for (GlobalVariable &Variable : M.globals()) {
    if (Variable.hasInitializer())
      flattenGlobal(Variable);
  }
  rewrite(M, expandMemoryIntrinsic);
  expandConstantExpressions(M);
  rewrite(M, flatten);
  expandConstantExpressions(M);
}

} // namespace lanewise::spirv

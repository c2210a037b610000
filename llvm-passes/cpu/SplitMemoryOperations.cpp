#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/device/RunPasses.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Longer operations become loops.
constexpr uint64_t MaxUnrolledWords = 32;

bool holdsOnlyLongs(Type *Ty, const DataLayout &Layout) {
  if (!Ty->isAggregateType())
    return Layout.getTypeStoreSize(Ty) == 8;
  return all_of(Ty->subtypes(),
                [&](Type *Part) { return holdsOnlyLongs(Part, Layout); });
}

/// A private array interleaves in the smallest words that any access has, so
/// these should match its elements. Four bytes are the likeliest.
unsigned wordBytes(const MemIntrinsic &Bulk, uint64_t Length) {
  Align Word(4), Alignment = Bulk.getDestAlign().valueOrOne();
  if (const auto *Copy = dyn_cast<MemTransferInst>(&Bulk))
    Alignment = std::min(Alignment, Copy->getSourceAlign().valueOrOne());
  for (const Value *Operand : Bulk.args())
    if (const auto *Array = dyn_cast<AllocaInst>(getUnderlyingObject(Operand));
        Array &&
        holdsOnlyLongs(Array->getAllocatedType(), Bulk.getDataLayout()))
      Word = Align(8);
  return commonAlignment(std::min(Alignment, Word), Length).value();
}

/// Leaves short and fixed ones as words, and the rest to the C library.
void split(MemIntrinsic &Bulk) {
  const auto *Length = dyn_cast<ConstantInt>(Bulk.getLength());
  if (!Length || Bulk.isVolatile())
    return;
  unsigned Bytes = wordBytes(Bulk, Length->getZExtValue());
  uint64_t Words = Length->getZExtValue() / Bytes;
  if (Words > MaxUnrolledWords && isa<MemMoveInst>(Bulk))
    return;

  IRBuilder<> B(&Bulk);
  Type *Word = B.getIntNTy(Bytes * 8);
  auto Read = [&](Value *Index) -> Value * {
    if (auto *Fill = dyn_cast<MemSetInst>(&Bulk))
      return B.CreateMul(
          B.CreateZExt(Fill->getValue(), Word),
          ConstantInt::get(Word, APInt::getSplat(Bytes * 8, APInt(8, 1))));
    return B.CreateLoad(
        Word, B.CreateInBoundsGEP(
                  Word, cast<MemTransferInst>(Bulk).getRawSource(), Index));
  };
  auto Write = [&](Value *Index, Value *Contents) {
    B.CreateStore(Contents,
                  B.CreateInBoundsGEP(Word, Bulk.getRawDest(), Index));
  };

  if (Words <= MaxUnrolledWords) {
    SmallVector<Value *> Contents;
    for (uint64_t Index = 0; Index != Words; ++Index)
      Contents.push_back(Read(B.getInt64(Index)));
    for (uint64_t Index = 0; Index != Words; ++Index)
      Write(B.getInt64(Index), Contents[Index]);
  } else {
    auto [Body, Index] =
        SplitBlockAndInsertSimpleForLoop(B.getInt64(Words), Bulk.getIterator());
    B.SetInsertPoint(Body);
    Write(Index, Read(Index));
  }
  Bulk.eraseFromParent();
}

} // namespace

void splitMemoryOperations(Module &M) {
  for (Function *Kernel : kernelsOf(M)) {
    if (subGroupSize(*Kernel).Value == 1)
      continue;
    SmallVector<MemIntrinsic *> Operations;
    for (Instruction &I : instructions(*Kernel))
      if (auto *Bulk = dyn_cast<MemIntrinsic>(&I))
        Operations.push_back(Bulk);
    for (MemIntrinsic *Bulk : Operations)
      split(*Bulk);
  }
  runPasses(M, "function(scalarizer<load-store>,early-cse)");
}

} // namespace lanewise

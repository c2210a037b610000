// LLVM's own AddressSanitizer pass would have to come after the vectorizer,
// where one access stands for many work-items and private arrays are merged.
// So each work-item's accesses are checked here, with the sanitizer's runtime.
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/device/PortableIR.h"

#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/MemoryLocation.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace lanewise {
namespace {

struct Access {
  Instruction *Where;
  Value *Address, *Bytes;
  bool Writes;
};

SmallVector<Access> accessesOf(Function &Kernel) {
  SmallVector<Access> Found;
  Type *Size = Type::getInt64Ty(Kernel.getContext());
  for (Instruction &I : instructions(Kernel)) {
    if (auto *Copy = dyn_cast<MemTransferInst>(&I))
      Found.push_back({&I, Copy->getRawSource(), Copy->getLength(), false});
    if (auto *Bulk = dyn_cast<MemIntrinsic>(&I))
      Found.push_back({&I, Bulk->getRawDest(), Bulk->getLength(), true});
    if (!isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(I))
      continue;
    MemoryLocation Place = MemoryLocation::get(&I);
    Found.push_back({&I, const_cast<Value *>(Place.Ptr),
                     ConstantInt::get(Size, Place.Size.getValue()),
                     !isa<LoadInst>(I)});
  }
  return Found;
}

void callRuntime(IRBuilder<> &B, const Twine &Name, const Access &Checked) {
  Type *Word = B.getInt64Ty();
  CallInst *Call =
      B.CreateCall(B.GetInsertBlock()->getModule()->getOrInsertFunction(
                       Name.str(), B.getVoidTy(), Word, Word),
                   {B.CreatePtrToInt(Checked.Address, Word),
                    B.CreateZExt(Checked.Bytes, Word)});
  Call->setDebugLoc(Checked.Where->getDebugLoc());
  Call->setOnlyAccessesInaccessibleMemory();
  Call->setDoesNotThrow();
  Call->setCannotMerge();
}

void check(const Access &Checked) {
  if (isa<Argument>(getUnderlyingObject(Checked.Address)))
    return;
  StringRef Kind = Checked.Writes ? "store" : "load";
  SizeOffsetValue Object =
      ObjectSizeOffsetEvaluator(Checked.Where->getDataLayout(), nullptr,
                                Checked.Where->getContext())
          .compute(Checked.Address);
  IRBuilder<> B(Checked.Where);
  if (!Object.bothKnown())
    return callRuntime(B, SanitizerPrefix + Kind + "N", Checked);

  // The kernel's own variables have no red zones, but their sizes are known.
  Value *Outside =
      B.CreateOr(B.CreateICmpUGT(Object.Offset, Object.Size),
                 B.CreateICmpUGT(B.CreateZExt(Checked.Bytes, B.getInt64Ty()),
                                 B.CreateSub(Object.Size, Object.Offset)));
  B.SetInsertPoint(SplitBlockAndInsertIfThen(Outside, Checked.Where,
                                             /*Unreachable=*/false));
  callRuntime(B, SanitizerPrefix + "report_" + Kind + "_n", Checked);
}

} // namespace

void checkAddresses(Module &M) {
  for (Function *Kernel : kernelsOf(M))
    if (Kernel->hasFnAttribute(Attribute::SanitizeAddress))
      for_each(accessesOf(*Kernel), check);
}

} // namespace lanewise

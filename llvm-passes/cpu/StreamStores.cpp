// An ordinary store first reads its cache line. Where a launch's arrays cannot
// stay in the cache anyway, a non-temporal store saves that traffic.
#include "formats/CpuImage.h"
#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/PortableIR.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Each streamed store brings a branch.
constexpr unsigned MaxStreamedStores = 32;

struct Access {
  Instruction *I;
  Value *Address;
  /// Both are null where there is none.
  Value *Stored;
  Value *Mask;

  uint64_t bytes() const {
    return I->getDataLayout().getTypeStoreSize(
        (Stored ? Stored : I)->getType());
  }
};

std::optional<Access> accessOf(Instruction &I) {
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return Access{&I, Load->getPointerOperand(), nullptr, nullptr};
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return Access{&I, Store->getPointerOperand(), I.getOperand(0), nullptr};
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (Call && Call->getIntrinsicID() == Intrinsic::masked_load)
    return Access{&I, I.getOperand(0), nullptr, I.getOperand(1)};
  if (Call && Call->getIntrinsicID() == Intrinsic::masked_store)
    return Access{&I, I.getOperand(1), I.getOperand(0), I.getOperand(2)};
  return std::nullopt;
}

/// Fences and atomics do not order non-temporal stores. An indirect call goes
/// to another image, which may have either.
bool maySynchronize(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return I.isAtomic() || I.isVolatile() || (Call && Call->isIndirectCall());
}

/// What one vector of work-items does with an array in global memory.
struct Array {
  uint64_t Bytes = 0;
  bool IsRead = false;
  SmallVector<Access, 2> Stores, LineStores;

  /// A second store to a streamed line fetches it back, even with no lane
  /// active. Under one mask, stores go to different places.
  bool mayBeWrittenTwice() const {
    for (const Access &First : Stores)
      for (const Access &Second : Stores)
        if (First.Mask != Second.Mask &&
            isPotentiallyReachable(First.I, Second.I))
          return true;
    return false;
  }
};

MapVector<const Value *, Array> findArrays(Function &Kernel) {
  DominatorTree Dominators(Kernel);
  LoopInfo Loops(Dominators);
  MapVector<const Value *, Array> Arrays;
  for (Instruction &I : instructions(Kernel)) {
    std::optional<Access> Found = accessOf(I);
    const Value *Base = Found ? getUnderlyingObject(Found->Address) : nullptr;
    if (!isa_and_present<LoadInst>(Base))
      continue;
    Array &Each = Arrays[Base];
    Each.Bytes = std::max(Each.Bytes, Found->bytes());
    Each.IsRead |= !Found->Stored;
    if (Found->Stored)
      Each.Stores.push_back(*Found);
    if (Found->Stored && Found->bytes() % CpuCacheLineBytes == 0 &&
        !Loops.getLoopFor(I.getParent()))
      Each.LineStores.push_back(*Found);
  }
  return Arrays;
}

Value *outgrowsCache(IRBuilder<> &B, uint64_t BytesPerWorkItem) {
  Value *Bytes = B.getInt64(BytesPerWorkItem);
  for (unsigned Dimension : seq(3))
    Bytes = B.CreateMul(Bytes, createQuery(B, Builtin::GlobalSize, Dimension));
  return B.CreateICmpUGT(
      B.CreateUDiv(Bytes, B.getInt64(CpuCacheLineBytes)),
      B.CreateZExt(createQuery(B, Builtin::CacheLines), B.getInt64Ty()));
}

/// Part of a line would have to be merged in memory, which is slow.
void streamWholeLines(const Access &Store, Value *IsLarge) {
  IRBuilder<> B(Store.I);
  Value *IntoLine = B.CreateAnd(B.CreatePtrToInt(Store.Address, B.getInt64Ty()),
                                CpuCacheLineBytes - 1);
  Value *IsWhole = B.CreateIsNull(IntoLine);
  if (Store.Mask)
    IsWhole = B.CreateLogicalAnd(B.CreateAndReduce(Store.Mask), IsWhole);
  Instruction *Streamed = nullptr, *Cached = nullptr;
  SplitBlockAndInsertIfThenElse(B.CreateLogicalAnd(IsLarge, IsWhole),
                                Store.I->getIterator(), &Streamed, &Cached);
  Store.I->moveBefore(Cached->getIterator());
  B.SetInsertPoint(Streamed);
  B.CreateAlignedStore(Store.Stored, Store.Address, Align(CpuCacheLineBytes))
      ->setMetadata(
          LLVMContext::MD_nontemporal,
          MDNode::get(B.getContext(), ConstantAsMetadata::get(B.getInt32(1))));
}

void streamStoresOf(Function &Kernel) {
  uint64_t BytesPerVector = 0;
  SmallVector<Access> Stores;
  for (const auto &[Base, Each] : findArrays(Kernel)) {
    BytesPerVector += Each.Bytes;
    if (!Each.IsRead && Each.Stores.size() <= MaxStreamedStores &&
        !Each.mayBeWrittenTwice())
      append_range(Stores, Each.LineStores);
  }
  if (Stores.empty() || Stores.size() > MaxStreamedStores)
    return;
  BasicBlock &Entry = Kernel.getEntryBlock();
  IRBuilder<> B(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
  Value *IsLarge =
      outgrowsCache(B, BytesPerVector / subGroupSize(Kernel).Value);
  for (const Access &Store : Stores)
    streamWholeLines(Store, IsLarge);
}

} // namespace

void streamStores(Module &M) {
  for (Function *Kernel : kernelsOf(M))
    if (!Kernel->hasFnAttribute(ExportAttribute) &&
        kernelForm(*Kernel) != KernelForm::SingleTask &&
        none_of(instructions(Kernel), maySynchronize))
      streamStoresOf(*Kernel);
}

} // namespace lanewise

// When each work-item stores a structure a field at a time, every store of a
// warp touches all of the warp's structures, and the cache writes each through.
// If those lie side by side, the lanes swap their words in shared memory and
// store consecutive ones. That is checked as the kernel runs.
#include "formats/PtxImage.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/nvptx/Passes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/NVPTXAddrSpace.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::NVPTXAS;

namespace lanewise::nvptx {
namespace {

constexpr unsigned WarpSize = 32;
constexpr unsigned WordBytes = 4;
constexpr Align WidestAccess = Align::Constant<16>();
/// Fewer do not repay the exchange.
constexpr uint64_t MinStores = 4;
/// Shared memory comes out of the cache.
constexpr uint64_t MaxStructureBytes = 64;

struct Field {
  StoreInst *Store;
  int64_t Offset;

  uint64_t bytes() const {
    return Store->getDataLayout().getTypeStoreSize(getLoadStoreType(Store));
  }
};

/// Stores at constant offsets from one address, with no other access between.
struct Structure {
  Value *Base = nullptr;
  SmallVector<Field, 8> Fields;
  StoreInst *Last = nullptr;

  int64_t start() const { return Fields.front().Offset; }
  uint64_t bytes() const {
    return Fields.back().Offset + Fields.back().bytes() - start();
  }
};

bool isArrayElement(Value *Address, uint64_t Bytes, const DataLayout &Layout) {
  constexpr unsigned Bits = 64;
  auto *Element = dyn_cast<GEPOperator>(Address);
  SmallMapVector<Value *, APInt, 4> Strides;
  APInt Offset(Bits, 0);
  return Element && Element->collectOffset(Layout, Bits, Strides, Offset) &&
         any_of(Strides, [&](const auto &Each) {
           // An index that was multiplied before, as in `Data[4 * I + 1]`.
           return Each.second == Bytes ||
                  (isa<BinaryOperator>(Each.first) && Each.second.ult(Bytes));
         });
}

/// The fields are in the order of their offsets.
bool isWorthExchanging(const Structure &Stored) {
  int64_t End = Stored.start();
  for (const Field &Each : Stored.Fields) {
    if (Each.Offset != End)
      return false;
    End += int64_t(Each.bytes());
  }
  const StoreInst &First = *Stored.Fields.front().Store;
  uint64_t Bytes = Stored.bytes();
  return First.getAlign() >= WordBytes && Bytes % WordBytes == 0 &&
         Bytes <= MaxStructureBytes &&
         Bytes >=
             MinStores * std::min(First.getAlign(), WidestAccess).value() &&
         isArrayElement(Stored.Base, Bytes, First.getDataLayout());
}

SmallVector<Structure> findStructures(Function &Kernel) {
  SmallVector<Structure> Found;
  Structure Open;
  auto Close = [&] {
    sort(Open.Fields,
         [](const Field &X, const Field &Y) { return X.Offset < Y.Offset; });
    if (Open.Base && isWorthExchanging(Open))
      Found.push_back(Open);
    Open = {};
  };
  for (Instruction &I : instructions(Kernel)) {
    auto *Store = dyn_cast<StoreInst>(&I);
    if (!Store || !Store->isSimple() ||
        Store->getPointerAddressSpace() != ADDRESS_SPACE_GLOBAL) {
      if (I.isTerminator() || I.mayHaveSideEffects() || I.mayReadFromMemory())
        Close();
      continue;
    }
    int64_t Offset = 0;
    Value *Base = GetPointerBaseWithConstantOffset(
        Store->getPointerOperand(), Offset, Kernel.getDataLayout());
    if (Base != Open.Base)
      Close();
    Open.Base = Base;
    Open.Fields.push_back({Store, Offset});
    Open.Last = Store;
  }
  return Found;
}

Value *linearThreadId(IRBuilder<> &B) {
  auto Read = [&](Intrinsic::ID Register) {
    return B.CreateIntrinsic(Register, {});
  };
  Value *Plane = Read(Intrinsic::nvvm_read_ptx_sreg_tid_z);
  Value *Row = B.CreateMul(Plane, Read(Intrinsic::nvvm_read_ptx_sreg_ntid_y));
  Row = B.CreateAdd(Row, Read(Intrinsic::nvvm_read_ptx_sreg_tid_y));
  Value *First = B.CreateMul(Row, Read(Intrinsic::nvvm_read_ptx_sreg_ntid_x));
  return B.CreateAdd(First, Read(Intrinsic::nvvm_read_ptx_sreg_tid_x));
}

/// `Scratch` has `SlotBytes` for each thread of a block.
void exchange(const Structure &Stored, GlobalVariable &Scratch,
              uint64_t SlotBytes) {
  const uint64_t Bytes = Stored.bytes();
  IRBuilder<> B(Stored.Last->getNextNode());
  Value *AllLanes = B.getInt32(~0U);
  auto Advance = [&](Value *Address, Value *Count, uint64_t Stride) {
    return B.CreatePtrAdd(
        Address,
        B.CreateMul(B.CreateZExt(Count, B.getInt64Ty()), B.getInt64(Stride)));
  };
  auto At = [&](Value *Address, int64_t Offset) {
    return B.CreatePtrAdd(Address, B.getInt64(Offset));
  };

  BasicBlock *Head = B.GetInsertBlock();
  BasicBlock *Done = SplitBlock(Head, B.GetInsertPoint());
  auto NewBlock = [&] {
    return BasicBlock::Create(B.getContext(), "", Head->getParent(), Done);
  };
  BasicBlock *Whole = NewBlock(), *Together = NewBlock(), *Apart = NewBlock();

  Head->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Head);
  B.CreateCondBr(
      B.CreateICmpEQ(B.CreateIntrinsic(Intrinsic::nvvm_activemask, {}),
                     AllLanes),
      Whole, Apart);

  B.SetInsertPoint(Whole);
  Value *Thread = linearThreadId(B);
  Value *Lane = B.CreateAnd(Thread, WarpSize - 1);
  Value *Target =
      Advance(Stored.Fields.front().Store->getPointerOperand(), Lane, -Bytes);
  Value *Match =
      B.CreateIntrinsic(Intrinsic::nvvm_match_all_sync_i64p,
                        {AllLanes, B.CreatePtrToInt(Target, B.getInt64Ty())});
  B.CreateCondBr(B.CreateExtractValue(Match, 1), Together, Apart);

  B.SetInsertPoint(Together);
  Value *Area = Advance(&Scratch, B.CreateSub(Thread, Lane), SlotBytes);
  Value *Own = Advance(Area, Lane, Bytes);
  for (const Field &Each : Stored.Fields) {
    int64_t Offset = Each.Offset - Stored.start();
    B.CreateAlignedStore(
        Each.Store->getValueOperand(), At(Own, Offset),
        commonAlignment(commonAlignment(WidestAccess, Bytes), Offset));
  }
  B.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, AllLanes);
  Value *From = Advance(Area, Lane, WordBytes);
  Value *To = Advance(Target, Lane, WordBytes);
  constexpr int64_t RowBytes = int64_t(WarpSize) * WordBytes;
  for (int64_t Row = 0; Row < int64_t(Bytes / WordBytes); ++Row)
    B.CreateStore(B.CreateLoad(B.getInt32Ty(), At(From, Row * RowBytes)),
                  At(To, Row * RowBytes));
  // A lane may go on to use its structure, or the scratch.
  B.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, AllLanes);
  B.CreateBr(Done);

  B.SetInsertPoint(Apart);
  Instruction *Leave = B.CreateBr(Done);
  for (const Field &Each : Stored.Fields)
    Each.Store->moveBefore(Leave->getIterator());
}

} // namespace

void coalesceStores(Module &M) {
  for (Function *Kernel : kernelsOf(M)) {
    // In any other form, the shared memory is the application's.
    if (kernelForm(*Kernel) != KernelForm::Range ||
        computeCapability(*Kernel) < 70)
      continue;
    SmallVector<Structure> Found = findStructures(*Kernel);
    if (Found.empty())
      continue;
    uint64_t SlotBytes = 0;
    for (const Structure &Each : Found)
      SlotBytes = std::max(SlotBytes, Each.bytes());
    Type *Ty = ArrayType::get(Type::getInt8Ty(M.getContext()),
                              SlotBytes * PtxMaxRangeBlockSize);
    auto *Scratch = new GlobalVariable(
        M, Ty, /*isConstant=*/false, GlobalValue::InternalLinkage,
        UndefValue::get(Ty), "exchange", nullptr, GlobalValue::NotThreadLocal,
        ADDRESS_SPACE_SHARED);
    Scratch->setAlignment(WidestAccess);
    for (const Structure &Each : Found)
      exchange(Each, *Scratch, SlotBytes);
  }
}

} // namespace lanewise::nvptx

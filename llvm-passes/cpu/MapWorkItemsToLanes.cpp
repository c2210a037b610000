// A vector of work-items usually lies along one row, so the fastest id is the
// first lane's plus the lane, and the other ids are uniform. Only a kernel that
// can see its sub-groups needs vectors that run on into the next row.
#include "formats/CpuImage.h"
#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/DescribeLaunch.h"
#include "llvm-passes/device/PortableIR.h"

#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Up to this size, a second copy of the body for full vectors repays the time
/// that it takes to compile.
constexpr unsigned MaxInstructionsToCopy = 400;

class LaneMapper {
public:
  /// Unless `UsesLanes`, ids stay queries.
  LaneMapper(Function &Kernel, bool UsesLanes)
      : Kernel(Kernel), UsesLanes(UsesLanes), Width(subGroupSize(Kernel).Value),
        Form(kernelForm(Kernel)), Local(requiredWorkGroupSize(Kernel)),
        Flat(Kernel.hasFnAttribute(FlatGroupAttribute)),
        Merged(Kernel.hasFnAttribute(MergedGroupsAttribute)),
        WideIds(Kernel.hasFnAttribute(WideIdsAttribute)) {}

  void rewriteQueries();
  void fixSubGroups();

private:
  Value *query(IRBuilder<> &B, Builtin Kind, unsigned Dimension);
  Value *bounded(IRBuilder<> &B, Builtin Kind, unsigned Dimension,
                 uint64_t Least, uint64_t Most);
  Value *idOfLane(IRBuilder<> &B, unsigned Dimension, uint64_t Count);
  Value *localId(IRBuilder<> &B, unsigned Dimension);
  Value *globalId(IRBuilder<> &B, unsigned Dimension);
  uint64_t maxLocalSize(unsigned Dimension) const {
    return Local ? (*Local)[Dimension] : CpuMaxWorkGroupSize;
  }
  bool vectorsAreFull() const;
  void excludeIdleLanes();

  Function &Kernel;
  bool UsesLanes;
  unsigned Width;
  KernelForm Form;
  std::optional<WorkGroupSize> Local;
  bool Flat;
  bool Merged;
  bool WideIds;
};

Value *LaneMapper::bounded(IRBuilder<> &B, Builtin Kind, unsigned Dimension,
                           uint64_t Least, uint64_t Most) {
  if (Least == Most)
    return B.getInt64(Least);
  unsigned Bits = Most <= INT32_MAX ? 32 : 64;
  CallInst *Call = Bits == 32 ? createNarrowQuery(B, Kind, Dimension)
                              : createQuery(B, Kind, Dimension);
  Call->addRangeRetAttr(
      ConstantRange(APInt(Bits, Least), APInt(Bits, Most + 1)));
  return B.CreateZExt(Call, B.getInt64Ty(), "", /*IsNonNeg=*/true);
}

/// An id below `Count` in the space that the loops walk. Ids are computed in 32
/// bits where they fit, so that conversions to int cost nothing.
Value *LaneMapper::idOfLane(IRBuilder<> &B, unsigned Dimension,
                            uint64_t Count) {
  bool Aligned = Dimension == 0 && Form == KernelForm::NdRange && !Merged;
  Value *First = bounded(B, Builtin::FirstId, Dimension, 0,
                         Aligned ? alignDown(Count - 1, Width) : Count - 1);
  Type *Ty = Count <= CpuNarrowIdLimit ? B.getInt32Ty() : B.getInt64Ty();
  First = B.CreateTrunc(First, Ty);
  if (Dimension != 0)
    return First;
  if (Aligned)
    First = B.CreateAnd(First, ConstantInt::getSigned(Ty, -int64_t(Width)));
  return B.CreateAdd(First,
                     B.CreateZExt(createQuery(B, Builtin::SubGroupLocalId), Ty),
                     "", true, true);
}

Value *LaneMapper::localId(IRBuilder<> &B, unsigned Dimension) {
  if (!Flat)
    return idOfLane(B, Dimension, maxLocalSize(Dimension));
  auto Size = [&](unsigned D) {
    return B.CreateTrunc(query(B, Builtin::LocalSize, D), B.getInt32Ty());
  };
  Value *Id = idOfLane(B, 0, CpuMaxWorkGroupSize);
  for (unsigned Faster = 0; Faster != Dimension; ++Faster)
    Id = B.CreateUDiv(Id, Size(Faster));
  return Dimension + 1 == kernelDimensions(Kernel)
             ? Id
             : B.CreateURem(Id, Size(Dimension));
}

Value *LaneMapper::globalId(IRBuilder<> &B, unsigned Dimension) {
  Type *Ty = WideIds ? B.getInt64Ty() : B.getInt32Ty();
  auto Query = [&](Builtin Kind) {
    return B.CreateTrunc(query(B, Kind, Dimension), Ty);
  };
  Value *Id =
      Form == KernelForm::NdRange && !(Merged && Dimension == 0)
          ? B.CreateAdd(B.CreateMul(Query(Builtin::GroupId),
                                    Query(Builtin::LocalSize), "", true, true),
                        Query(Builtin::LocalId), "", true, true)
          : idOfLane(B, Dimension, WideIds ? INT64_MAX : CpuNarrowIdLimit);
  return B.CreateAdd(Id, Query(Builtin::GlobalOffset));
}

Value *LaneMapper::query(IRBuilder<> &B, Builtin Kind, unsigned Dimension) {
  bool IsSize = Kind == Builtin::GlobalSize || Kind == Builtin::LocalSize ||
                Kind == Builtin::GroupCount;
  if (Form == KernelForm::SingleTask || Dimension >= kernelDimensions(Kernel))
    return B.getInt64(IsSize);
  // In a plain range, each work-item is a group of its own.
  if (Form == KernelForm::Range) {
    if (Kind == Builtin::LocalId || Kind == Builtin::LocalSize)
      return B.getInt64(IsSize);
    if (Kind == Builtin::GroupId || Kind == Builtin::GroupCount)
      Kind = IsSize ? Builtin::GlobalSize : Builtin::GlobalId;
  }

  uint64_t MaxItems = WideIds ? INT64_MAX : CpuNarrowIdLimit;
  uint64_t MinLocal = Local ? (*Local)[Dimension] : 1;
  switch (Kind) {
  case Builtin::GlobalId:
    if (!UsesLanes)
      return WideIds ? createQuery(B, Kind, Dimension)
                     : bounded(B, Kind, Dimension, 0, MaxItems - 1);
    return B.CreateZExt(globalId(B, Dimension), B.getInt64Ty(), "", !WideIds);
  case Builtin::LocalId:
    if (!UsesLanes)
      return bounded(B, Kind, Dimension, 0, maxLocalSize(Dimension) - 1);
    return B.CreateZExt(localId(B, Dimension), B.getInt64Ty(), "", true);
  case Builtin::GlobalOffset:
    return WideIds ? static_cast<Value *>(createQuery(B, Kind, Dimension))
                   : B.getInt64(0);
  case Builtin::LocalSize:
    return bounded(B, Kind, Dimension, MinLocal, maxLocalSize(Dimension));
  case Builtin::GroupId:
    return bounded(B, Kind, Dimension, 0, MaxItems / MinLocal - 1);
  case Builtin::GroupCount:
    return bounded(B, Kind, Dimension, 1, MaxItems / MinLocal);
  default:
    // As a product, the size shows that a grid-stride loop stays aligned.
    return Form == KernelForm::NdRange && Local
               ? B.CreateMul(query(B, Builtin::GroupCount, Dimension),
                             B.getInt64(MinLocal), "", true, true)
               : bounded(B, Kind, Dimension, 1, MaxItems);
  }
}

bool LaneMapper::vectorsAreFull() const {
  if (Width == 1)
    return true;
  if (Form != KernelForm::NdRange || !Local || Merged)
    return false;
  return ((*Local)[0] * (Flat ? (*Local)[1] * (*Local)[2] : 1)) % Width == 0;
}

/// Rewrites the kernel as `if (full) body(); else if (lane < size) body();`.
void LaneMapper::excludeIdleLanes() {
  bool HasBarrier = any_of(callsTo(Kernel, Builtin::Barrier), [](CallInst *C) {
    return scopeOf(*C) == GroupScope::WorkGroup;
  });
  bool CopyBody = !HasBarrier && Form != KernelForm::SingleTask &&
                  Kernel.getInstructionCount() <= MaxInstructionsToCopy;
  BasicBlock &Entry = Kernel.getEntryBlock();
  BasicBlock *Body =
      Entry.splitBasicBlock(Entry.getFirstNonPHIOrDbgOrAlloca(), "body");
  SmallVector<BasicBlock *> Blocks(drop_begin(make_pointer_range(Kernel)));
  Entry.getTerminator()->eraseFromParent();

  IRBuilder<> B(&Entry);
  Value *Size = createQuery(B, Builtin::SubGroupSize);
  if (CopyBody) {
    ValueToValueMapTy Copies;
    for (BasicBlock *&Block : Blocks) {
      BasicBlock *Copy = CloneBasicBlock(Block, Copies, ".full", &Kernel);
      Copies[Block] = Copy;
      Block = Copy;
    }
    remapInstructionsInBlocks(Blocks, Copies);
    auto *Partial = BasicBlock::Create(B.getContext(), "partial", &Kernel);
    B.CreateCondBr(B.CreateICmpEQ(Size, B.getInt32(Width)), Blocks.front(),
                   Partial);
    B.SetInsertPoint(Partial);
  }
  auto *Idle = BasicBlock::Create(B.getContext(), "idle", &Kernel);
  B.CreateCondBr(
      B.CreateICmpULT(createQuery(B, Builtin::SubGroupLocalId), Size), Body,
      Idle);
  B.SetInsertPoint(Idle);
  B.CreateRetVoid();
}

void LaneMapper::rewriteQueries() {
  SmallVector<CallInst *> Queries;
  for (unsigned Kind = 0; Builtin(Kind) != Builtin::FirstId; ++Kind)
    append_range(Queries, callsTo(Kernel, Builtin(Kind)));
  for (CallInst *Call : Queries) {
    IRBuilder<> B(Call);
    Builtin Kind = *builtinOf(Call);
    Value *Dimension = Call->getArgOperand(0);
    Value *Result = nullptr;
    if (auto *Known = dyn_cast<ConstantInt>(Dimension)) {
      Result = query(B, Kind, Known->getZExtValue());
    } else {
      Result = query(B, Kind, 3);
      for (unsigned D = 0; D != 3; ++D)
        Result = B.CreateSelect(B.CreateICmpEQ(Dimension, B.getInt32(D)),
                                query(B, Kind, D), Result);
    }
    Call->replaceAllUsesWith(B.CreateTrunc(Result, Call->getType()));
    Call->eraseFromParent();
  }
}

void LaneMapper::fixSubGroups() {
  auto Fold = [&](Builtin Kind, uint32_t Known) {
    replaceCalls(Kernel, Kind,
                 [&](IRBuilder<> &B, CallInst &) { return B.getInt32(Known); });
  };
  if (Form != KernelForm::NdRange) {
    Fold(Builtin::SubGroupId, 0);
    Fold(Builtin::SubGroupCount, 1);
  } else if (Local) {
    auto [X, Y, Z] = *Local;
    Fold(Builtin::SubGroupCount,
         Flat ? divideCeil(X * Y * Z, Width) : divideCeil(X, Width) * Y * Z);
  }
  if (vectorsAreFull())
    Fold(Builtin::SubGroupSize, Width);
  else
    excludeIdleLanes();
  if (Width == 1)
    Fold(Builtin::SubGroupLocalId, 0);
  for (CallInst *Lane : callsTo(Kernel, Builtin::SubGroupLocalId))
    Lane->addRangeRetAttr(ConstantRange(APInt(32, 0), APInt(32, Width)));
}

} // namespace

void boundQueries(Module &M) {
  for (Function *Kernel : kernelsOf(M))
    if (!Kernel->hasFnAttribute(ExportAttribute))
      LaneMapper(*Kernel, /*UsesLanes=*/false).rewriteQueries();
}

void mapWorkItemsToLanes(Module &M) {
  for (Function *Kernel : kernelsOf(M)) {
    if (Kernel->hasFnAttribute(ExportAttribute))
      continue;
    LaneMapper Mapper(*Kernel, /*UsesLanes=*/true);
    Mapper.rewriteQueries();
    Mapper.fixSubGroups();
  }
}

} // namespace lanewise

#include "llvm-passes/cpu/loops/LaunchLoops.h"

#include "formats/CpuImage.h"
#include "llvm-passes/cpu/CpuKernelInfo.h"

using namespace llvm;

namespace lanewise {

FunctionType *LaunchLoops::runType(LLVMContext &Context) {
  Type *Pointer = PointerType::getUnqual(Context);
  Type *Unit = Type::getInt64Ty(Context);
  return FunctionType::get(Type::getVoidTy(Context),
                           {Pointer, Pointer, Unit, Unit, Pointer, Pointer},
                           false);
}

LaunchLoops::LaunchLoops(IRBuilder<> &B, const Function &Kernel)
    : B(B), Form(kernelForm(Kernel)), Dimensions(kernelDimensions(Kernel)),
      Width(subGroupSize(Kernel).Value),
      VectorDimension(
          Kernel.getFnAttributeAsParsedInteger(VectorDimensionAttribute)),
      MergesGroups(Kernel.hasFnAttribute(MergedGroupsAttribute)),
      FinishesRows(
          Kernel.getFnAttribute(MergedGroupsAttribute).getValueAsString() ==
          MergedInRows),
      GlobalSize(loadField(offsetof(CpuLaunch, GlobalSize), 1)),
      GlobalOffset(loadField(offsetof(CpuLaunch, GlobalOffset), 0)),
      LocalSize(loadField(offsetof(CpuLaunch, LocalSize), 1)),
      GroupCount(loadField(offsetof(CpuLaunch, GroupCount), 1)),
      CacheLines(B.CreateLoad(
          B.getInt32Ty(),
          B.CreatePtrAdd(parameter(Launch),
                         B.getInt64(offsetof(CpuLaunch, CacheLines))))) {
  if (std::optional<WorkGroupSize> Known = requiredWorkGroupSize(Kernel))
    for (unsigned D = 0; D != 3; ++D)
      LocalSize[D] = B.getInt64((*Known)[D]);
  VectorSpace = LocalSize;
  if (Kernel.hasFnAttribute(FlatGroupAttribute))
    VectorSpace = {
        B.CreateMul(B.CreateMul(LocalSize[0], LocalSize[1]), LocalSize[2]),
        B.getInt64(1), B.getInt64(1)};
  VectorsPerRow = B.CreateUDiv(
      B.CreateAdd(VectorSpace[0], B.getInt64(Width - 1)), B.getInt64(Width));
}

Value *LaunchLoops::parameter(Parameter Which) const {
  return B.GetInsertBlock()->getParent()->getArg(Which);
}

LaunchLoops::Triple LaunchLoops::loadField(size_t Offset, uint64_t Missing) {
  Triple Values{B.getInt64(Missing), B.getInt64(Missing), B.getInt64(Missing)};
  for (unsigned D = 0; D != Dimensions; ++D)
    Values[D] =
        B.CreateLoad(B.getInt64Ty(),
                     B.CreatePtrAdd(parameter(Launch),
                                    B.getInt64(Offset + D * sizeof(uint64_t))));
  std::swap(Values[0], Values[VectorDimension]);
  return Values;
}

void LaunchLoops::countUp(Value *From, Value *To, uint64_t Step,
                          const Twine &Name, IndexedBody Emit) {
  if (isa<ConstantInt>(From) && isa<ConstantInt>(To) &&
      cast<ConstantInt>(To)->getZExtValue() <= Step)
    return Emit(From);
  BasicBlock *Before = B.GetInsertBlock();
  auto *Header = BasicBlock::Create(B.getContext(), Name, Before->getParent());
  B.CreateBr(Header);
  B.SetInsertPoint(Header);
  PHINode *Index = B.CreatePHI(B.getInt64Ty(), 2, Name);
  Index->addIncoming(From, Before);
  Emit(Index);
  Value *Next = B.CreateAdd(Index, B.getInt64(Step), "", true, true);
  Index->addIncoming(Next, B.GetInsertBlock());
  auto *After =
      BasicBlock::Create(B.getContext(), Name + ".done", Before->getParent());
  B.CreateCondBr(B.CreateICmpULT(Next, To), Header, After);
  B.SetInsertPoint(After);
}

void LaunchLoops::forEachRow(const Triple &Extent, Triple &Position,
                             function_ref<void(Value *, Value *)> Emit) {
  Position[1] = Position[2] = B.getInt64(0);
  if (Dimensions == 1)
    return Emit(parameter(Begin), parameter(End));
  Value *One = B.getInt64(1);
  Value *LastRow = B.CreateUDiv(B.CreateSub(parameter(End), One), Extent[0]);
  countUp(B.CreateUDiv(parameter(Begin), Extent[0]), B.CreateAdd(LastRow, One),
          1, "row", [&](Value *Row) {
            Position[1] = Dimensions == 2 ? Row : B.CreateURem(Row, Extent[1]);
            if (Dimensions == 3)
              Position[2] = B.CreateUDiv(Row, Extent[1]);
            Value *Start = B.CreateMul(Row, Extent[0]);
            Emit(B.CreateBinaryIntrinsic(Intrinsic::usub_sat, parameter(Begin),
                                         Start),
                 B.CreateBinaryIntrinsic(Intrinsic::umin, Extent[0],
                                         B.CreateSub(parameter(End), Start)));
          });
}

void LaunchLoops::walkRow(Value *From, Value *To, IndexedBody Emit) {
  countUp(From, To, Width, "vector", [&](Value *X) {
    FirstId[0] = X;
    ActiveLanes = B.CreateTrunc(B.CreateBinaryIntrinsic(Intrinsic::umin,
                                                        B.CreateSub(To, X),
                                                        B.getInt64(Width)),
                                B.getInt32Ty());
    Emit(X);
  });
}

void LaunchLoops::forEachGroup(Body Emit) {
  if (Form != KernelForm::NdRange)
    return Emit();
  forEachRow(GroupCount, GroupId, [&](Value *From, Value *To) {
    if (MergesGroups) {
      MergedFrom = B.CreateNUWMul(From, LocalSize[0]);
      MergedTo = B.CreateNUWMul(To, LocalSize[0]);
      return Emit();
    }
    countUp(From, To, 1, "group", [&](Value *X) {
      GroupId[0] = X;
      Emit();
    });
  });
}

void LaunchLoops::forEachVector(Body Emit) {
  Value *Zero = VectorIndex = B.getInt64(0);
  if (Form == KernelForm::SingleTask) {
    ActiveLanes = B.getInt32(1);
    return Emit();
  }
  if (Form == KernelForm::Range)
    return forEachRow(GlobalSize, FirstId, [&](Value *From, Value *To) {
      walkRow(From, To, [&](Value *) { Emit(); });
    });

  auto ForEachLocalRow = [&](Body EmitRow) {
    countUp(Zero, VectorSpace[2], 1, "z", [&](Value *Z) {
      countUp(Zero, VectorSpace[1], 1, "y", [&](Value *Y) {
        FirstId[1] = Y;
        FirstId[2] = Z;
        EmitRow();
      });
    });
  };
  if (FinishesRows)
    return ForEachLocalRow(
        [&] { walkRow(MergedFrom, MergedTo, [&](Value *) { Emit(); }); });
  if (MergesGroups)
    return walkRow(MergedFrom, MergedTo,
                   [&](Value *) { ForEachLocalRow(Emit); });
  ForEachLocalRow([&] {
    Value *VectorsBefore = B.CreateMul(
        B.CreateAdd(B.CreateMul(FirstId[2], VectorSpace[1]), FirstId[1]),
        VectorsPerRow);
    walkRow(Zero, VectorSpace[0], [&](Value *X) {
      VectorIndex =
          B.CreateAdd(VectorsBefore, B.CreateExactUDiv(X, B.getInt64(Width)));
      Emit();
    });
  });
}

Value *LaunchLoops::answer(Builtin Kind, unsigned Dimension) {
  switch (Kind) {
  case Builtin::GlobalSize:
    return GlobalSize[Dimension];
  case Builtin::GlobalOffset:
    return GlobalOffset[Dimension];
  case Builtin::LocalSize:
    return LocalSize[Dimension];
  case Builtin::GroupId:
    return GroupId[Dimension];
  case Builtin::GroupCount:
    return GroupCount[Dimension];
  case Builtin::FirstId:
    return FirstId[Dimension];
  case Builtin::SubGroupId:
    return B.CreateTrunc(VectorIndex, B.getInt32Ty(), "", true, true);
  case Builtin::SubGroupCount:
    return B.CreateTrunc(
        B.CreateMul(B.CreateMul(VectorSpace[1], VectorSpace[2]), VectorsPerRow),
        B.getInt32Ty());
  case Builtin::SubGroupSize:
    return ActiveLanes;
  case Builtin::CacheLines:
    return CacheLines;
  case Builtin::LocalMemory:
    return parameter(LocalMemory);
  default:
    reportFatalUsageError("work-items must be mapped to lanes and vectorized "
                          "before their loops are built");
  }
}

} // namespace lanewise

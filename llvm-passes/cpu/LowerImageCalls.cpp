// Calls between native images, which a fast link binds without compiling.
//
// An export is `void(ptr Context, ptr Frame, i64 Mask)` and serves a whole
// sub-group. Everything passes through memory, because code for different
// instruction sets disagrees about vector registers. The context answers the
// work-item queries. The frame has an array for each argument, then one for the
// result. Both layouts are part of CpuImageVersion.
#include "formats/CpuImage.h"
#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/FlattenKernels.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/device/Shapes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

constexpr unsigned MaxLanes = 64;

/// Three rows for each. The first three differ by lane, and fill their rows.
constexpr Builtin ContextQueries[] = {
    Builtin::GlobalId,     Builtin::LocalId,      Builtin::GroupId,
    Builtin::GlobalSize,   Builtin::GlobalOffset, Builtin::LocalSize,
    Builtin::GroupCount,   Builtin::SubGroupId,   Builtin::SubGroupCount,
    Builtin::SubGroupSize, Builtin::LocalMemory};
constexpr unsigned PerLaneQueries = 3;

Value *lane(IRBuilder<> &B) {
  return B.CreateZExt(createQuery(B, Builtin::SubGroupLocalId), B.getInt64Ty());
}

StructType *contextType(LLVMContext &C) {
  Type *Word = Type::getInt64Ty(C);
  return StructType::get(
      ArrayType::get(ArrayType::get(ArrayType::get(Word, MaxLanes), 3),
                     PerLaneQueries),
      ArrayType::get(ArrayType::get(Word, 3),
                     std::size(ContextQueries) - PerLaneQueries));
}

Value *contextSlot(IRBuilder<> &B, Value *Context, unsigned Query,
                   Value *Dimension) {
  bool PerLane = Query < PerLaneQueries;
  SmallVector<Value *> Path{
      B.getInt32(0), B.getInt32(!PerLane),
      B.getInt32(PerLane ? Query : Query - PerLaneQueries), Dimension};
  if (PerLane)
    Path.push_back(lane(B));
  return B.CreateInBoundsGEP(contextType(B.getContext()), Context, Path);
}

StructType *frameType(FunctionType *Signature) {
  SmallVector<Type *> Arrays;
  for (Type *Parameter : Signature->params())
    Arrays.push_back(ArrayType::get(Parameter, MaxLanes));
  if (!Signature->getReturnType()->isVoidTy())
    Arrays.push_back(ArrayType::get(Signature->getReturnType(), MaxLanes));
  return StructType::get(Signature->getContext(), Arrays);
}

Value *frameSlot(IRBuilder<> &B, Value *Frame, FunctionType *Signature,
                 unsigned Index) {
  return B.CreateInBoundsGEP(frameType(Signature), Frame,
                             {B.getInt32(0), B.getInt32(Index), lane(B)});
}

FunctionType *stubType(LLVMContext &C) {
  Type *Pointer = PointerType::getUnqual(C);
  return FunctionType::get(Type::getVoidTy(C),
                           {Pointer, Pointer, Type::getInt64Ty(C)}, false);
}

void createStub(Function &Export) {
  LLVMContext &C = Export.getContext();
  Function *Stub = Function::Create(stubType(C), GlobalValue::ExternalLinkage,
                                    CpuExportSymbolPrefix + Export.getName(),
                                    Export.getParent());
  markKernel(*Stub, KernelForm::NdRange, 3);
  Stub->addFnAttr(ExportAttribute, Export.getName());
  setSubGroupSize(*Stub, subGroupSize(Export), subGroupSizeOrigin(Export));

  IRBuilder<> B(BasicBlock::Create(C, "entry", Stub));
  auto *Active = BasicBlock::Create(C, "active", Stub);
  auto *Done = BasicBlock::Create(C, "done", Stub);
  B.CreateCondBr(
      B.CreateTrunc(B.CreateLShr(Stub->getArg(2), lane(B)), B.getInt1Ty()),
      Active, Done);
  B.SetInsertPoint(Active);
  FunctionType *Signature = Export.getFunctionType();
  SmallVector<Value *> Arguments;
  for (auto [Index, Ty] : enumerate(Signature->params()))
    Arguments.push_back(
        B.CreateLoad(Ty, frameSlot(B, Stub->getArg(1), Signature, Index)));
  CallInst *Result = B.CreateCall(&Export, Arguments);
  Result->setAttributes(Export.getAttributes().removeFnAttributes(C));
  if (!Result->getType()->isVoidTy())
    B.CreateStore(Result,
                  frameSlot(B, Stub->getArg(1), Signature, Arguments.size()));
  B.CreateBr(Done);
  B.SetInsertPoint(Done);
  B.CreateRetVoid();
}

bool usesLocalVariable(const Value *V) {
  if (const auto *Global = dyn_cast<GlobalVariable>(V))
    return Global->hasAttribute(LocalAttribute);
  return isa<ConstantExpr>(V) &&
         any_of(cast<User>(V)->operands(), usesLocalVariable);
}

bool canRunAlone(Function &Stub) {
  uint64_t PrivateBytes = 0;
  for (Instruction &I : instructions(Stub)) {
    std::optional<Builtin> Kind = builtinOf(&I);
    if (any_of(I.operands(), usesLocalVariable) ||
        (Kind && isGroupOperation(*Kind) &&
         scopeOf(cast<CallInst>(I)) == GroupScope::WorkGroup))
      return false;
    if (auto *Variable = dyn_cast<AllocaInst>(&I))
      PrivateBytes += Variable->getAllocationSize(Stub.getDataLayout())
                          .value_or(TypeSize::getZero());
  }
  return PrivateBytes * subGroupSize(Stub).Value <= MaxPrivateStackBytes;
}

void answerFromContext(Function &Stub) {
  for (auto [Query, Kind] : enumerate(ContextQueries))
    replaceCalls(Stub, Kind, [&](IRBuilder<> &B, CallInst &Call) {
      Value *Dimension =
          hasDimension(Kind) ? Call.getArgOperand(0) : B.getInt32(0);
      return B.CreateLoad(Call.getType(),
                          contextSlot(B, Stub.getArg(0), Query, Dimension));
    });
}

AllocaInst *createShared(Function &Kernel, Type *Ty) {
  IRBuilder<> B(&Kernel.getEntryBlock(), Kernel.getEntryBlock().begin());
  AllocaInst *Variable = B.CreateAlloca(Ty);
  Variable->setAlignment(Align(64));
  Variable->setMetadata(PrivateMetadata, MDNode::get(B.getContext(), {}));
  return Variable;
}

Value *createContext(Function &Kernel) {
  Value *Context = createShared(Kernel, contextType(Kernel.getContext()));
  IRBuilder<> B(Kernel.getContext());
  B.SetInsertPointPastAllocas(&Kernel);
  for (auto [Query, Kind] : enumerate(ContextQueries))
    for (unsigned D = 0; D != (hasDimension(Kind) ? 3 : 1); ++D)
      B.CreateStore(createQuery(B, Kind, D),
                    contextSlot(B, Context, Query, B.getInt32(D)));
  return Context;
}

void callThroughSlot(CallInst &Call, Value *Context, Value *Frame) {
  IRBuilder<> B(&Call);
  FunctionType *Signature = Call.getFunctionType();
  for (auto [Index, Argument] : enumerate(Call.args()))
    B.CreateStore(Argument, frameSlot(B, Frame, Signature, Index));

  GlobalVariable *Slot = Call.getModule()->getOrInsertGlobal(
      (CpuImportSymbolPrefix + subGroupSize(*Call.getFunction()).str() + "." +
       Call.getCalledFunction()->getName())
          .str(),
      B.getPtrTy());
  Slot->setInitializer(ConstantPointerNull::get(B.getPtrTy()));
  Slot->setVisibility(GlobalValue::ProtectedVisibility);
  CallInst *Once =
      B.CreateCall(stubType(B.getContext()), B.CreateLoad(B.getPtrTy(), Slot),
                   {Context, Frame, createBallot(B, B.getTrue())});
  Once->addFnAttr(Attribute::get(B.getContext(), OncePerSubGroupAttribute));
  Once->setConvergent();

  if (!Call.use_empty())
    Call.replaceAllUsesWith(B.CreateLoad(
        Call.getType(), frameSlot(B, Frame, Signature, Call.arg_size())));
  Call.eraseFromParent();
}

void lowerImports(Function &Kernel) {
  SmallVector<CallInst *> Calls;
  uint64_t FrameBytes = 0;
  for (Instruction &I : instructions(Kernel)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !Call->hasFnAttr(ImportAttribute))
      continue;
    Calls.push_back(Call);
    FrameBytes =
        std::max<uint64_t>(FrameBytes, Kernel.getDataLayout().getTypeAllocSize(
                                           frameType(Call->getFunctionType())));
  }
  if (Calls.empty())
    return;
  Value *Context = Kernel.hasFnAttribute(ExportAttribute)
                       ? Kernel.getArg(0)
                       : createContext(Kernel);
  Value *Frame = createShared(
      Kernel, ArrayType::get(Type::getInt8Ty(Kernel.getContext()), FrameBytes));
  for (CallInst *Call : Calls)
    callThroughSlot(*Call, Context, Frame);
}

} // namespace

void createExportStubs(Module &M) {
  for (Function *F : to_vector(make_pointer_range(M)))
    if (F->hasFnAttribute(ExportAttribute) && !F->isDeclaration())
      createStub(*F);
}

void lowerImageCalls(Module &M) {
  for (Function *Kernel : kernelsOf(M)) {
    if (Kernel->hasFnAttribute(ExportAttribute)) {
      if (!canRunAlone(*Kernel)) {
        Kernel->eraseFromParent();
        continue;
      }
      Kernel->setName(
          CpuExportSymbolPrefix + subGroupSize(*Kernel).str() + "." +
          Kernel->getFnAttribute(ExportAttribute).getValueAsString());
      answerFromContext(*Kernel);
    }
    lowerImports(*Kernel);
  }
}

} // namespace lanewise

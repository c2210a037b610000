#include "llvm-passes/host/Thunks.h"

#include "llvm-passes/device/PortableIR.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

using Passing = ValueLayout::Passing;

bool isInRegisters(const ValueLayout &Layout) {
  return Layout.How == Passing::Registers;
}

Function *declareBeside(Function &F, FunctionType *Type) {
  Function *New =
      Function::Create(Type, GlobalValue::ExternalLinkage, "", F.getParent());
  New->setConvergent();
  New->setDoesNotThrow();
  return New;
}

Function *declarePortable(Function &F, const Signature &Abi) {
  Type *Pointer = PointerType::getUnqual(F.getContext());
  Type *Result = F.getReturnType();
  SmallVector<Type *> Parameters;
  if (Abi.Result.How != Passing::Scalar) {
    Parameters.push_back(Pointer);
    Result = Type::getVoidTy(F.getContext());
  }
  unsigned Next = Abi.Result.How == Passing::Memory;
  for (const ValueLayout &Layout : Abi.Parameters) {
    Parameters.push_back(
        Layout.How == Passing::Scalar ? F.getArg(Next)->getType() : Pointer);
    Next += Layout.Registers;
  }
  return declareBeside(F, FunctionType::get(Result, Parameters, false));
}

class ThunkBuilder : public IRBuilder<> {
public:
  explicit ThunkBuilder(Function &Thunk)
      : IRBuilder<>(BasicBlock::Create(Thunk.getContext(), "", &Thunk)) {}

  /// The last register may be wider than what is left of the value.
  Value *temporary(const ValueLayout &Layout) {
    AllocaInst *Slot =
        CreateAlloca(ArrayType::get(getInt8Ty(), alignTo(Layout.Size, 16)));
    Slot->setAlignment(std::max(Align(Layout.Alignment), Align(16)));
    return Slot;
  }

  void copy(Value *To, Value *From, const ValueLayout &Layout) {
    CreateMemCpy(To, Align(Layout.Alignment), From, Align(Layout.Alignment),
                 Layout.Size);
  }

  Value *registerAddress(Value *Slot, const ValueLayout &Layout,
                         unsigned Index) {
    return CreateConstGEP1_32(getInt8Ty(), Slot, Layout.Offset + 8 * Index);
  }

  CallInst *call(Function &Callee, ArrayRef<Value *> Arguments) {
    CallInst *Call = CreateCall(&Callee, Arguments);
    Call->setAttributes(
        Callee.getAttributes().removeFnAttributes(getContext()));
    Call->setConvergent();
    return Call;
  }

  void returnResultOf(CallInst *Call) {
    CreateRet(Call->getType()->isVoidTy() ? nullptr : Call);
  }

  /// Appends the host's form of the aggregate at `Address` to `Arguments`.
  void passAggregate(Value *Address, const ValueLayout &Layout,
                     const Function &Callee,
                     SmallVectorImpl<Value *> &Arguments) {
    if (!isInRegisters(Layout)) {
      Arguments.push_back(Address);
      return;
    }
    Value *Slot = temporary(Layout);
    copy(Slot, Address, Layout);
    for (unsigned Index = 0; Index < Layout.Registers; ++Index)
      Arguments.push_back(CreateLoad(Callee.getArg(Arguments.size())->getType(),
                                     registerAddress(Slot, Layout, Index)));
  }
};

} // namespace

bool needsThunk(const Signature &Abi) {
  return Abi.Result.How != Passing::Scalar ||
         any_of(Abi.Parameters, [](const ValueLayout &Layout) {
           return Layout.How != Passing::Scalar;
         });
}

Function *makeExportThunk(Function &Definition, const Signature &Abi) {
  Function *Thunk = declarePortable(Definition, Abi);
  ThunkBuilder Builder(*Thunk);
  Argument *Next = Thunk->arg_begin();
  Value *Result = Abi.Result.How == Passing::Scalar ? nullptr : Next++;

  SmallVector<Value *> Arguments;
  if (Abi.Result.How == Passing::Memory)
    Arguments.push_back(Result);
  for (const ValueLayout &Layout : Abi.Parameters)
    Builder.passAggregate(Next++, Layout, Definition, Arguments);
  CallInst *Call = Builder.call(Definition, Arguments);

  if (!isInRegisters(Abi.Result)) {
    Builder.returnResultOf(Call);
    return Thunk;
  }
  if (Abi.Result.Registers) {
    Value *Slot = Builder.temporary(Abi.Result);
    Builder.CreateStore(Call, Builder.registerAddress(Slot, Abi.Result, 0));
    Builder.copy(Result, Slot, Abi.Result);
  }
  Builder.CreateRetVoid();
  return Thunk;
}

Function *makeImportThunk(Function &Declaration, const Signature &Abi) {
  Function *Import = declarePortable(Declaration, Abi);
  ThunkBuilder Builder(Declaration);
  Argument *Next = Declaration.arg_begin();

  SmallVector<Value *> Arguments;
  if (Abi.Result.How == Passing::Memory)
    Arguments.push_back(Next++);
  else if (isInRegisters(Abi.Result))
    Arguments.push_back(Builder.temporary(Abi.Result));
  for (const ValueLayout &Layout : Abi.Parameters) {
    if (!isInRegisters(Layout)) {
      Arguments.push_back(Next++);
      continue;
    }
    Value *Slot = Arguments.emplace_back(Builder.temporary(Layout));
    for (unsigned Index = 0; Index < Layout.Registers; ++Index)
      Builder.CreateStore(Next++, Builder.registerAddress(Slot, Layout, Index));
  }
  CallInst *Call = Builder.call(*Import, Arguments);

  if (isInRegisters(Abi.Result) && Abi.Result.Registers)
    Builder.CreateRet(Builder.CreateLoad(
        Declaration.getReturnType(),
        Builder.registerAddress(Arguments.front(), Abi.Result, 0)));
  else
    Builder.returnResultOf(Call);
  return Import;
}

Function *makeKernelThunk(Function &Definition, const Signature &Abi) {
  LLVMContext &Context = Definition.getContext();
  Function *Thunk = declareBeside(
      Definition, FunctionType::get(Type::getVoidTy(Context),
                                    PointerType::getUnqual(Context), false));
  ThunkBuilder Builder(*Thunk);

  SmallVector<Value *> Arguments;
  SmallVector<KernelParameter> Parameters;
  for (const ValueLayout &Layout : Abi.Parameters) {
    Value *Address = Builder.CreateConstInBoundsGEP1_32(
        Builder.getInt8Ty(), Thunk->getArg(0), Layout.ClosureOffset);
    if (Layout.How == Passing::Scalar) {
      Type *Parameter = Definition.getArg(Arguments.size())->getType();
      // A `bool` is wider in memory than as an argument.
      Type *Stored = Parameter->isIntegerTy()
                         ? Builder.getIntNTy(8 * Layout.Size)
                         : Parameter;
      Parameters.push_back({Layout.ClosureOffset, Stored});
      Arguments.push_back(
          Builder.CreateTrunc(Builder.CreateLoad(Stored, Address), Parameter));
      continue;
    }
    uint32_t Unit = std::min(Layout.Alignment, 8U);
    Parameters.push_back(
        {Layout.ClosureOffset,
         ArrayType::get(Builder.getIntNTy(8 * Unit), Layout.Size / Unit)});
    // Work-items share the closure, and the callee may change its parameter.
    Value *Copy = Builder.temporary(Layout);
    Builder.copy(Copy, Address, Layout);
    Builder.passAggregate(Copy, Layout, Definition, Arguments);
  }
  setKernelParameters(*Thunk, Parameters);
  Builder.returnResultOf(Builder.call(Definition, Arguments));
  return Thunk;
}

} // namespace lanewise

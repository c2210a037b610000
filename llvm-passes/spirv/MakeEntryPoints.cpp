#include "formats/SpirvKernel.h"
#include "llvm-passes/device/AddressSpaces.h"
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/spirv/Passes.h"
#include "llvm-passes/spirv/Rewrite.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace lanewise::spirv {
namespace {

Value *globalPointer(IRBuilderBase &B, Value *Address) {
  return B.CreateAddrSpaceCast(
      B.CreateIntToPtr(Address, B.getPtrTy(GlobalSpace)), B.getPtrTy());
}

Value *loadWord(IRBuilderBase &B, Value *Base, uint64_t Offset) {
  return B.CreateLoad(B.getInt64Ty(), B.CreatePtrAdd(Base, B.getInt64(Offset)));
}

/// The optimiser would fold a cast to global memory and back.
Value *pinGlobalPointer(IRBuilder<> &B, Instruction &I) {
  if (!isa<AddrSpaceCastInst>(I) ||
      I.getType()->getPointerAddressSpace() != GlobalSpace)
    return nullptr;
  return B.CreateIntToPtr(B.CreatePtrToInt(I.getOperand(0), B.getInt64Ty()),
                          I.getType());
}

class EntryPoint {
public:
  EntryPoint(Function &Kernel, const EntryPointOptions &Options)
      : Kernel(Kernel), Options(Options), Closure(*Kernel.getArg(0)),
        B(Kernel.getContext()) {}

  void make() {
    markGlobalPointers(Kernel, GlobalSpace);
    std::optional<SmallVector<KernelParameter>> Own = kernelParameters(Kernel);
    if (Options.ForDpcpp && Own && !needsOurRuntime())
      takeOwnParameters(*Own);
    else
      takeLaunchAndClosure();
    reportFailures();
    Kernel.eraseFromParent();
  }

private:
  static bool isDeviceGlobal(const Value *X) {
    const auto *Variable = dyn_cast<GlobalVariable>(X);
    return Variable && Variable->isDeclaration();
  }

  bool needsOurRuntime() const {
    return any_of(instructions(Kernel), [](Instruction &I) {
      return builtinOf(&I) == Builtin::LocalMemory ||
             any_of(I.operands(), isDeviceGlobal);
    });
  }

  /// Moves the body to a function with those parameters. An aggregate is passed
  /// by value.
  void create(ArrayRef<Type *> Parameters) {
    SmallVector<Type *> Passed;
    for (Type *Ty : Parameters)
      Passed.push_back(Ty->isAggregateType() ? B.getPtrTy() : Ty);
    Entry =
        Function::Create(FunctionType::get(B.getVoidTy(), Passed, false),
                         GlobalValue::ExternalLinkage, "", Kernel.getParent());
    for (auto [Parameter, Ty] : zip(Entry->args(), Parameters)) {
      if (!Ty->isAggregateType())
        continue;
      Parameter.addAttr(
          Attribute::getWithByValType(B.getContext(), StructType::get(Ty)));
      Parameter.addAttr(Attribute::getWithAlignment(
          B.getContext(), Kernel.getDataLayout().getABITypeAlign(Ty)));
    }
    Entry->takeName(&Kernel);
    Entry->setCallingConv(CallingConv::SPIR_KERNEL);
    markKernel(*Entry, kernelForm(Kernel), kernelDimensions(Kernel));
    copyRequirements();
    Entry->splice(Entry->end(), &Kernel);
    B.SetInsertPointPastAllocas(Entry);
  }

  /// A size that stays open, or that a kernel cannot see, is the driver's.
  void copyRequirements() {
    bool HasGroups = kernelForm(Kernel) == KernelForm::NdRange;
    if (HasGroups && subGroupSize(Kernel).isNumber())
      setSubGroupSize(*Entry, subGroupSize(Kernel), subGroupSizeOrigin(Kernel));
    if (auto Size = requiredWorkGroupSize(Kernel); Size && HasGroups)
      setRequiredWorkGroupSize(*Entry, *Size);
  }

  Value *privateClosure() {
    AllocaInst *Copy = createTemporary(
        B, ArrayType::get(B.getInt8Ty(), Closure.getDereferenceableBytes()));
    Copy->setAlignment(Closure.getParamAlign().valueOrOne());
    Closure.replaceAllUsesWith(Copy);
    return Copy;
  }

  void takeOwnParameters(ArrayRef<KernelParameter> Own) {
    SmallVector<Type *> Types;
    for (auto [Offset, Ty] : Own)
      Types.push_back(Ty->isPointerTy() ? B.getPtrTy(GlobalSpace) : Ty);
    create(Types);
    Value *Copy = privateClosure();
    for (auto [Parameter, Given] : zip(Own, Entry->args())) {
      Value *Slot = B.CreatePtrAdd(Copy, B.getInt64(Parameter.Offset));
      if (Parameter.Ty->isAggregateType())
        B.CreateMemCpy(Slot, {}, &Given, Given.getParamAlign(),
                       Entry->getDataLayout().getTypeAllocSize(Parameter.Ty));
      else if (Parameter.Ty->isPointerTy())
        B.CreateStore(B.CreatePtrToInt(&Given, B.getInt64Ty()), Slot);
      else
        B.CreateStore(&Given, Slot);
    }
  }

  void takeLaunchAndClosure() {
    auto Words = [&](uint64_t Bytes) -> Type * {
      return ArrayType::get(B.getInt64Ty(),
                            std::max<uint64_t>(divideCeil(Bytes, 8), 1));
    };
    uint64_t Bytes = Closure.getDereferenceableBytes();
    bool ByValue = Bytes <= SpirvMaxClosureBytes;
    SmallVector<Type *> Types = {Words(sizeof(SpirvLaunch)),
                                 ByValue ? Words(Bytes)
                                         : B.getPtrTy(GlobalSpace)};
    if (kernelForm(Kernel) == KernelForm::NdRange)
      Types.push_back(B.getPtrTy(LocalSpace));
    create(Types);
    Launch = Entry->getArg(0);

    Value *Given = B.CreateAddrSpaceCast(Entry->getArg(1), B.getPtrTy());
    if (ByValue && Closure.getParamAlign().valueOrOne() > 8)
      B.CreateMemCpy(privateClosure(), Align(8), Given, Align(8), Bytes);
    else
      Closure.replaceAllUsesWith(Given);
    if (kernelForm(Kernel) == KernelForm::NdRange)
      bindLocalMemory(*Entry->getArg(2));
    bindDeviceGlobals();
    if (kernelForm(Kernel) == KernelForm::Range)
      skipPadding();
  }

  void bindLocalMemory(Argument &Block) {
    Block.addAttr(Attribute::getWithAlignment(B.getContext(), Align(128)));
    Value *Start = B.CreateAddrSpaceCast(&Block, B.getPtrTy());
    for (CallInst *Call : callsTo(*Entry, Builtin::LocalMemory))
      Call->replaceAllUsesWith(Start);
  }

  void bindDeviceGlobals() {
    Value *Table =
        globalPointer(B, loadWord(B, Launch, offsetof(SpirvLaunch, Globals)));
    for (auto [Index, Symbol] : enumerate(Options.DeviceGlobals))
      if (GlobalVariable *Variable = Entry->getParent()->getNamedGlobal(Symbol))
        Variable->replaceUsesWithIf(
            globalPointer(B, loadWord(B, Table, 8 * Index)), [&](Use &U) {
              auto *I = dyn_cast<Instruction>(U.getUser());
              return I && I->getFunction() == Entry;
            });
  }

  void skipPadding() {
    std::array<Value *, 3> Sizes;
    for (auto [Dimension, Size] : enumerate(Sizes))
      Size = loadWord(B, Launch,
                      offsetof(SpirvLaunch, GlobalSize) + 8 * Dimension);
    Value *Outside = B.getFalse();
    for (unsigned D = 0; D != kernelDimensions(Kernel); ++D) {
      Value *End =
          B.CreateAdd(Sizes[D], createQuery(B, Builtin::GlobalOffset, D));
      Outside = B.CreateOr(
          B.CreateICmpUGE(createQuery(B, Builtin::GlobalId, D), End), Outside);
    }
    returnAt(*SplitBlockAndInsertIfThen(Outside, B.GetInsertPoint(),
                                        /*Unreachable=*/true));
    replaceCalls(
        *Entry, Builtin::GlobalSize, [&](IRBuilder<> &At, CallInst &Call) {
          auto Is = [&](unsigned D) {
            return At.CreateICmpEQ(Call.getArgOperand(0), At.getInt32(D));
          };
          return At.CreateSelect(Is(0), Sizes[0],
                                 At.CreateSelect(Is(1), Sizes[1], Sizes[2]));
        });
  }

  static void returnAt(Instruction &Terminator) {
    ReplaceInstWithInst(&Terminator,
                        ReturnInst::Create(Terminator.getContext()));
  }

  /// A kernel cannot end the program, so it asks the host to.
  void reportFailures() {
    FunctionCallee Printf = Entry->getParent()->getOrInsertFunction(
        "__lanewise_printf",
        FunctionType::get(B.getInt32Ty(), B.getPtrTy(), /*isVarArg=*/true));
    SmallVector<CallInst *> Failures = callsTo(*Entry, Builtin::AssertFail);
    for (Instruction &I : instructions(Entry))
      if (auto *Call = dyn_cast<IntrinsicInst>(&I);
          Call && is_contained({Intrinsic::trap, Intrinsic::ubsantrap},
                               Call->getIntrinsicID()))
        Failures.push_back(Call);
    for (CallInst &Call : make_pointee_range(Failures)) {
      B.SetInsertPoint(&Call);
      if (isa<IntrinsicInst>(Call))
        B.CreateCall(Printf, B.CreateGlobalString("A kernel trapped.\n"));
      else
        B.CreateCall(Printf, {B.CreateGlobalString(
                                  "%s:%u: %s: Assertion `%s' failed.\n"),
                              Call.getArgOperand(1), Call.getArgOperand(2),
                              Call.getArgOperand(3), Call.getArgOperand(0)});
      if (Launch)
        B.CreateStore(
            B.getInt32(1),
            globalPointer(B,
                          loadWord(B, Launch, offsetof(SpirvLaunch, Failed))));
      if (isa<UnreachableInst>(Call.getNextNode()))
        returnAt(*Call.getNextNode());
      Call.eraseFromParent();
    }
  }

  Function &Kernel;
  const EntryPointOptions &Options;
  Argument &Closure;
  IRBuilder<> B;
  Function *Entry = nullptr;
  /// Null if the kernel keeps its own parameters.
  Value *Launch = nullptr;
};

} // namespace

void makeEntryPoints(Module &M, const EntryPointOptions &Options) {
  expandConstantExpressions(M);
  for (Function *Kernel : kernelsOf(M))
    EntryPoint(*Kernel, Options).make();
  rewrite(M, pinGlobalPointer);
}

} // namespace lanewise::spirv

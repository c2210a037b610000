#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/host/FunctionFacts.h"
#include "llvm-passes/import/Passes.h"
#include "llvm-passes/import/builtins/BuiltinCall.h"

#include "llvm/IR/DIBuilder.h"

using namespace llvm;

namespace lanewise {
namespace {

/// That of the widest vector.
constexpr Align ClosureAlignment = Align::Constant<128>();

class EntryBuilder : IRBuilder<> {
public:
  explicit EntryBuilder(Function &Entry)
      : IRBuilder(BasicBlock::Create(Entry.getContext(), "", &Entry)),
        Entry(Entry) {}

  Expected<ClosureLayout> build(Function &Body) {
    if (DISubprogram *Source = Body.getSubprogram())
      describeAs(*Source);
    SmallVector<Value *> Arguments;
    for (Argument &Parameter : Body.args()) {
      Arguments.push_back(unpack(Parameter));
      if (!Arguments.back())
        return createStringError(
            "argument " + Twine(Parameter.getArgNo()) + " of kernel '" +
            Entry.getName() +
            "' is not a number, a vector, a struct, or a pointer to global or "
            "local memory; images, samplers and pipes are not supported");
    }
    CallInst *Call = CreateCall(&Body, Arguments);
    Call->setAttributes(Body.getAttributes().removeFnAttributes(getContext()));
    CreateRetVoid();
    Entry.addParamAttrs(0, AttrBuilder(getContext())
                               .addDereferenceableAttr(Layout.Size)
                               .addAlignmentAttr(Widest));
    return Layout;
  }

private:
  /// Code that is inlined into a function without one loses its lines.
  void describeAs(DISubprogram &Source) {
    DIBuilder Debug(*Entry.getParent(), false, Source.getUnit());
    DISubprogram *Own = Debug.createFunction(
        Source.getFile(), Entry.getName(), "", Source.getFile(),
        Source.getLine(), Source.getType(), Source.getLine(),
        DINode::FlagArtificial, DISubprogram::SPFlagDefinition);
    Debug.finalizeSubprogram(Own);
    Entry.setSubprogram(Own);
    SetCurrentDebugLocation(
        DILocation::get(getContext(), Source.getLine(), 0, Own));
  }

  Value *allocate(Type *Ty, ArgumentKind Kind, MaybeAlign AtLeast = {}) {
    const DataLayout &Sizes = Entry.getDataLayout();
    Align Alignment =
        std::min(ClosureAlignment,
                 std::max(Sizes.getABITypeAlign(Ty), AtLeast.valueOrOne()));
    Widest = std::max(Widest, Alignment);
    uint32_t Offset = alignTo(Layout.Size, Alignment);
    uint32_t Size = Sizes.getTypeAllocSize(Ty);
    Layout.Arguments.push_back({Offset, Size, Kind});
    Layout.Size = Offset + Size;
    return CreateInBoundsPtrAdd(Entry.getArg(0), getInt64(Offset));
  }

  Value *load(Type *Ty, ArgumentKind Kind) {
    return CreateLoad(Ty, allocate(Ty, Kind));
  }

  Value *unpack(Argument &Parameter) {
    Type *Ty = Parameter.getType();
    if (Ty->isTargetExtTy())
      return nullptr;
    if (!Ty->isPointerTy())
      return load(Ty, ArgumentKind::Bytes);
    if (Parameter.hasByValAttr())
      return CreateAddrSpaceCast(allocate(Parameter.getParamByValType(),
                                          ArgumentKind::Bytes,
                                          Parameter.getParamAlign()),
                                 Ty);
    if (Ty->getPointerAddressSpace() == PrivateSpace)
      return nullptr;
    if (Ty->getPointerAddressSpace() != LocalSpace)
      return load(Ty, ArgumentKind::GlobalPointer);
    Value *Offset = load(getInt64Ty(), ArgumentKind::LocalPointer);
    return CreateAddrSpaceCast(
        CreateInBoundsPtrAdd(createQuery(*this, Builtin::LocalMemory), Offset),
        Ty);
  }

  Function &Entry;
  Align Widest = Align::Of<uint32_t>();
  /// The number of dimensions comes first.
  ClosureLayout Layout{{}, sizeof(uint32_t)};
};

/// SPIR's attachments are those of portable IR.
void moveRequirements(Function &To, Function &From) {
  if (std::optional<WorkGroupSize> Size = requiredWorkGroupSize(From))
    setRequiredWorkGroupSize(To, *Size);
  if (std::optional<WorkGroupSize> Size = workGroupSizeHint(From))
    setWorkGroupSizeHint(To, *Size);
  SubGroupSize Size = subGroupSize(From);
  setSubGroupSize(To, Size,
                  Size.isNumber() ? SubGroupSizeOrigin::CoreAttribute
                                  : SubGroupSizeOrigin::None);
  DISubprogram *Subprogram = From.getSubprogram();
  From.clearMetadata();
  From.setSubprogram(Subprogram);
}

} // namespace

Expected<StringMap<ClosureLayout>> makeKernelEntries(Module &M) {
  LLVMContext &Context = M.getContext();
  auto *EntryType = FunctionType::get(Type::getVoidTy(Context),
                                      PointerType::getUnqual(Context), false);
  StringMap<ClosureLayout> Closures;
  for (Function &Body : M) {
    if (Body.getCallingConv() != CallingConv::SPIR_KERNEL ||
        Body.isDeclaration())
      continue;
    Function &Entry =
        *Function::Create(EntryType, GlobalValue::ExternalLinkage, "", M);
    Entry.takeName(&Body);
    Body.setName(Entry.getName() + ".body");
    Body.setCallingConv(CallingConv::C);
    Body.setLinkage(GlobalValue::InternalLinkage);
    markKernel(Entry, KernelForm::NdRange, 3);
    moveRequirements(Entry, Body);
    FunctionFacts Facts;
    Facts.Name = Entry.getName();
    Facts.Kernel.emplace();
    setFacts(Entry, Facts);
    if (Error Failure =
            EntryBuilder(Entry).build(Body).moveInto(Closures[Entry.getName()]))
      return Failure;
  }
  return Closures;
}

} // namespace lanewise

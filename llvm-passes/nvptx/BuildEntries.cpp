#include "formats/PtxImage.h"
#include "llvm-passes/device/AddressSpaces.h"
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/DescribeLaunch.h"
#include "llvm-passes/device/DeviceGlobals.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/nvptx/Passes.h"

#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace llvm::NVPTXAS;

namespace lanewise::nvptx {
namespace {

/// The special registers of one quantity, for x, y and z.
using Registers = std::array<Intrinsic::ID, 3>;
#define REGISTERS(Name)                                                        \
  {Intrinsic::nvvm_read_ptx_sreg_##Name##_x,                                   \
   Intrinsic::nvvm_read_ptx_sreg_##Name##_y,                                   \
   Intrinsic::nvvm_read_ptx_sreg_##Name##_z}
constexpr Registers ThreadId = REGISTERS(tid), BlockSize = REGISTERS(ntid),
                    BlockId = REGISTERS(ctaid), GridSize = REGISTERS(nctaid);
#undef REGISTERS

/// Narrow ids are computed in 32 bits, which halves their cost.
class Ids {
public:
  Ids(IRBuilder<> &B, unsigned Dimension)
      : B(B), Entry(*B.GetInsertBlock()->getParent()), Dimension(Dimension),
        IsWide(Entry.hasFnAttribute(WideIdsAttribute)),
        Ty(B.getIntNTy(IsWide ? 64 : 32)) {}

  Value *answer(Builtin Kind) {
    return B.CreateZExt(compute(Kind), B.getInt64Ty(), "", /*IsNonNeg=*/true);
  }

private:
  Value *compute(Builtin Kind) {
    switch (Kind) {
    case Builtin::LocalId:
      return read(ThreadId);
    case Builtin::LocalSize:
      return localSize();
    case Builtin::GroupId:
      return IsWide ? add(field(offsetof(PtxLaunch, FirstGroup)), read(BlockId))
                    : read(BlockId);
    case Builtin::GroupCount:
      return IsWide ? field(offsetof(PtxLaunch, GroupCount)) : read(GridSize);
    case Builtin::GlobalSize:
      return field(offsetof(PtxLaunch, GlobalSize));
    case Builtin::GlobalOffset:
      return field(offsetof(PtxLaunch, GlobalOffset));
    default:
      return globalId();
    }
  }

  Value *globalId() {
    Value *Span = localSize();
    if (Dimension == 0 && Entry.hasFnAttribute(CoarseAttribute))
      Span = multiply(Span, ConstantInt::get(Ty, PtxCoarseness));
    Value *Id = add(multiply(compute(Builtin::GroupId), Span), read(ThreadId));
    return IsWide ? B.CreateAdd(Id, compute(Builtin::GlobalOffset)) : Id;
  }

  Value *localSize() {
    std::optional<WorkGroupSize> Size = requiredWorkGroupSize(Entry);
    if (Size && kernelForm(Entry) == KernelForm::NdRange)
      return ConstantInt::get(Ty, (*Size)[Dimension]);
    return read(BlockSize);
  }

  Value *read(const Registers &Quantity) {
    return B.CreateZExt(B.CreateIntrinsic(Quantity[Dimension], {}), Ty);
  }

  Value *field(size_t Offset) {
    Value *Address = B.CreateConstInBoundsGEP1_64(
        B.getInt8Ty(), Entry.getArg(1), Offset + Dimension * sizeof(uint64_t));
    return B.CreateLoad(Ty, Address);
  }

  Value *add(Value *X, Value *Y) {
    return B.CreateAdd(X, Y, "", /*HasNUW=*/true, /*HasNSW=*/true);
  }
  Value *multiply(Value *X, Value *Y) {
    return B.CreateMul(X, Y, "", /*HasNUW=*/true, /*HasNSW=*/true);
  }

  IRBuilder<> &B;
  Function &Entry;
  const unsigned Dimension;
  const bool IsWide;
  IntegerType *const Ty;
};

GlobalVariable *dynamicLocalMemory(Module &M) {
  constexpr char Name[] = "local_memory";
  Type *Ty = ArrayType::get(Type::getInt8Ty(M.getContext()), 0);
  return M.getOrInsertGlobal(Name, Ty, [&] {
    auto *Block = new GlobalVariable(
        M, Ty, /*isConstant=*/false, GlobalValue::ExternalLinkage, nullptr,
        Name, nullptr, GlobalValue::NotThreadLocal, ADDRESS_SPACE_SHARED);
    Block->setAlignment(Align(128));
    return Block;
  });
}

void answerQueries(Function &Entry) {
  for (Builtin Kind :
       {Builtin::GlobalId, Builtin::GlobalSize, Builtin::GlobalOffset,
        Builtin::LocalId, Builtin::LocalSize, Builtin::GroupId,
        Builtin::GroupCount})
    replaceCalls(Entry, Kind, [&](IRBuilder<> &B, CallInst &Call) {
      auto *Dimension = cast<ConstantInt>(Call.getArgOperand(0));
      return Ids(B, Dimension->getZExtValue()).answer(Kind);
    });
  replaceCalls(Entry, Builtin::LocalMemory, [&](IRBuilder<> &B, CallInst &) {
    return B.CreateAddrSpaceCast(dynamicLocalMemory(*Entry.getParent()),
                                 B.getPtrTy());
  });
}

/// With these the assembler gives a thread only as many registers as let a
/// whole block run.
void boundBlockSize(Function &Entry) {
  if (kernelForm(Entry) != KernelForm::NdRange)
    Entry.addFnAttr("nvvm.maxntid", kernelForm(Entry) == KernelForm::Range
                                        ? utostr(PtxMaxRangeBlockSize)
                                        : "1");
  else if (std::optional<WorkGroupSize> Size = requiredWorkGroupSize(Entry))
    Entry.addFnAttr("nvvm.reqntid",
                    formatv("{0:$[,]}", iterator_range(*Size)).str());
}

void passByValue(Argument &Parameter, uint64_t Bytes, Align Alignment) {
  LLVMContext &C = Parameter.getContext();
  AttrBuilder Attributes(C);
  Attributes.addByValAttr(ArrayType::get(Type::getInt8Ty(C), Bytes))
      .addAlignmentAttr(Alignment)
      .addAttribute(Attribute::ReadOnly);
  // Without it, a thread copies a parameter whose address it takes.
  if (computeCapability(*Parameter.getParent()) >= 70)
    Attributes.addAttribute("nvvm.grid_constant");
  Parameter.addAttrs(Attributes);
}

void buildEntry(Function &Kernel) {
  LLVMContext &C = Kernel.getContext();
  Type *Pointer = PointerType::getUnqual(C);
  Attribute Coarse = Kernel.getFnAttribute(CoarseAttribute);
  std::string Name =
      Coarse.isValid()
          ? ptxSymbol(PtxCoarseKernelPrefix, Coarse.getValueAsString())
          : ptxSymbol(PtxKernelPrefix, Kernel.getName());
  Function *Entry = Function::Create(
      FunctionType::get(Type::getVoidTy(C), {Pointer, Pointer}, false),
      GlobalValue::ExternalLinkage, "", Kernel.getParent());
  Entry->setCallingConv(CallingConv::PTX_Kernel);
  Entry->addFnAttrs(AttrBuilder(C, Kernel.getAttributes().getFnAttrs()));
  Entry->copyMetadata(&Kernel, 0);
  Entry->splice(Entry->end(), &Kernel);
  Argument &Closure = *Kernel.getArg(0);
  Closure.replaceAllUsesWith(Entry->getArg(0));

  uint64_t ClosureBytes =
      std::max<uint64_t>(Closure.getDereferenceableBytes(), 1);
  if (ClosureBytes <= PtxMaxClosureBytes)
    passByValue(*Entry->getArg(0), ClosureBytes,
                std::max(Closure.getParamAlign().valueOrOne(), Align(8)));
  else
    Entry->addParamAttrs(0, AttrBuilder(C, Closure.getAttributes()));
  passByValue(*Entry->getArg(1),
              Entry->hasFnAttribute(WideIdsAttribute)
                  ? sizeof(PtxLaunch)
                  : sizeof(PtxLaunch::GlobalSize),
              Align::Of<PtxLaunch>());
  Kernel.eraseFromParent();
  Entry->setName(Name);

  boundBlockSize(*Entry);
  answerQueries(*Entry);
  markGlobalPointers(*Entry, ADDRESS_SPACE_GLOBAL);
}

Value *loadGlobalAddress(IRBuilder<> &B, GlobalVariable &Global) {
  Module &M = *Global.getParent();
  PointerType *Ty = B.getPtrTy(ADDRESS_SPACE_GLOBAL);
  std::string Name = ptxSymbol(PtxGlobalPrefix, Global.getName());
  GlobalVariable *Slot = M.getOrInsertGlobal(Name, Ty, [&] {
    return new GlobalVariable(M, Ty, /*isConstant=*/true,
                              GlobalValue::ExternalLinkage,
                              ConstantPointerNull::get(Ty), Name, nullptr,
                              GlobalValue::NotThreadLocal, ADDRESS_SPACE_CONST,
                              /*isExternallyInitialized=*/true);
  });
  return B.CreateAddrSpaceCast(B.CreateLoad(Ty, Slot), B.getPtrTy());
}

} // namespace

void buildEntries(Module &M) {
  replaceDeviceGlobals(M, loadGlobalAddress);
  moveLocalVariables(M, ADDRESS_SPACE_SHARED);
  for (Function *Kernel : kernelsOf(M))
    buildEntry(*Kernel);
}

void awaitEarlierKernels(Module &M) {
  for (Function *Entry : kernelsOf(M))
    if (computeCapability(*Entry) >= 90)
      IRBuilder<>(&*Entry->getEntryBlock().getFirstNonPHIOrDbgOrAlloca())
          .CreateIntrinsic(Intrinsic::nvvm_griddepcontrol_wait, {});
}

} // namespace lanewise::nvptx

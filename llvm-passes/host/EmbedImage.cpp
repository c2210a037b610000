// A kernel's identity is the address of its descriptor. The linker merges the
// descriptors of an inline kernel as it merges inline functions, but only
// within one program or library, so that each library runs its own kernels.
#include "llvm-passes/host/Passes.h"
#include "offload-wrapper/Wrap.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace lanewise {
namespace {

/// The binary lists every kernel. If each descriptor led to it, LLVM's call
/// graph would walk that list once for each launch, so they lead to a stand-in
/// until the optimiser is done.
constexpr StringLiteral BinaryName = "lanewise.binary";
constexpr StringLiteral StandInName = "lanewise.binary.later";

/// Applies `Restrict` to each inline function that leads to `Global`.
void forInlineUsers(Value &Global, SmallPtrSetImpl<Function *> &Seen,
                    function_ref<void(Function &)> Restrict) {
  SmallVector<Value *> Pending{&Global};
  while (!Pending.empty())
    for (User *U : Pending.pop_back_val()->users()) {
      auto *I = dyn_cast<Instruction>(U);
      if (!I) {
        if (!isa<GlobalValue>(U))
          Pending.push_back(U);
        continue;
      }
      Function *F = I->getFunction();
      if (!Seen.insert(F).second)
        continue;
      if (F->hasLinkOnceODRLinkage())
        Restrict(*F);
      if (F->isDiscardableIfUnused())
        Pending.push_back(F);
    }
}

void hide(Function &F) { F.setVisibility(GlobalValue::HiddenVisibility); }

void internalize(Function &F) {
  F.setComdat(nullptr);
  F.setLinkage(GlobalValue::InternalLinkage);
}

/// Two files that give an inline kernel different default sizes define this
/// symbol in different groups. Any linker then reports it, with both files.
void guardDefaultSize(GlobalVariable &Descriptor, const KernelRecord &Kernel) {
  Module &Host = *Descriptor.getParent();
  const std::string Id = contentHash(Descriptor.getName()).substr(0, 16);
  Type *Byte = Type::getInt8Ty(Host.getContext());
  auto *Guard = new GlobalVariable(
      Host, Byte, /*isConstant=*/true, GlobalValue::ExternalLinkage,
      Constant::getNullValue(Byte),
      "inline kernel " + Kernel.Symbol +
          " is built with different default sub-group sizes (" + Id + ")");
  Guard->setVisibility(GlobalValue::HiddenVisibility);
  Guard->setComdat(
      Host.getOrInsertComdat("lanewise.size." + Id + "." + Kernel.Size.str()));
}

class Embedder {
public:
  explicit Embedder(Module &Host)
      : Host(Host), Pointer(PointerType::getUnqual(Host.getContext())),
        DescriptorType(StructType::get(Pointer, Pointer, Pointer, Pointer)) {}

  GlobalVariable *declareDescriptor(const KernelRecord &Kernel,
                                    Function &Entry) {
    auto *Descriptor =
        new GlobalVariable(Host, DescriptorType, /*isConstant=*/false,
                           GlobalValue::InternalLinkage, nullptr,
                           "lanewise.descriptor." + Entry.getName());
    Constant *NameTag = &Entry;
    if (!Kernel.IsFreeFunction)
      NameTag = replaceLaunches(Entry, *Descriptor);
    Descriptors.push_back({Descriptor, &Kernel, NameTag});

    if (factsOf(Entry)->Kernel->IsInMainFile) {
      forInlineUsers(*Descriptor, Internalized, internalize);
    } else if (Entry.isWeakForLinker()) {
      Descriptor->setLinkage(GlobalValue::LinkOnceODRLinkage);
      Descriptor->setVisibility(GlobalValue::HiddenVisibility);
      Descriptor->setComdat(Host.getOrInsertComdat(Descriptor->getName()));
    }
    if (Kernel.IsMergeable)
      guardDefaultSize(*Descriptor, Kernel);
    return Descriptor;
  }

  void defineDescriptors(Constant *Binary) {
    for (auto [Descriptor, Kernel, NameTag] : Descriptors) {
      Constant *Text =
          ConstantDataArray::getString(Host.getContext(), Kernel->Symbol);
      auto *Name = new GlobalVariable(Host, Text->getType(), true,
                                      GlobalValue::PrivateLinkage, Text,
                                      "lanewise.kernel_name");
      Name->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
      Name->setAlignment(Align(1));
      Descriptor->setInitializer(
          ConstantStruct::get(DescriptorType, Binary, Name, NameTag,
                              ConstantPointerNull::get(Pointer)));
      forInlineUsers(*Descriptor, Hidden, hide);
      forInlineUsers(*NameTag, Hidden, hide);
    }
  }

private:
  /// Returns the kernel's name tag.
  Constant *replaceLaunches(Function &Entry, GlobalVariable &Descriptor) {
    Constant *NameTag = ConstantPointerNull::get(Pointer);
    for (User *U : make_early_inc_range(Entry.users()))
      if (auto *Call = dyn_cast<CallInst>(U)) {
        NameTag = cast<Constant>(Call->getArgOperand(1));
        Call->replaceAllUsesWith(&Descriptor);
        Call->eraseFromParent();
      }
    return NameTag;
  }

  Module &Host;
  PointerType *Pointer;
  StructType *DescriptorType;
  SmallVector<std::tuple<GlobalVariable *, const KernelRecord *, Constant *>>
      Descriptors;
  SmallPtrSet<Function *, 32> Hidden, Internalized;
};

/// Other files reach an export through its host symbol.
void revealExports(Module &Host, const CodeSummary &Summary) {
  for (const ExportRecord &Export : Summary.Exports) {
    GlobalValue *Definition = Host.getNamedValue(Export.Symbol);
    if (!Definition->isDiscardableIfUnused() &&
        Definition->hasHiddenVisibility()) {
      Definition->setVisibility(GlobalValue::DefaultVisibility);
      Definition->setDSOLocal(false);
    }
  }
}

} // namespace

void bindDescriptors(Module &Host) {
  if (GlobalValue *StandIn = Host.getNamedValue(StandInName)) {
    StandIn->replaceAllUsesWith(Host.getNamedValue(BinaryName));
    StandIn->eraseFromParent();
  }
}

Error embedImage(Module &Host, const DeviceImage &Image,
                 const CodeSummary &Summary,
                 const StringMap<std::string> &HostSymbols) {
  StringMap<Constant *> Addresses;
  for (const auto &[Entry, HostSymbol] : HostSymbols)
    Addresses[Entry] = Host.getNamedValue(HostSymbol);
  // This also makes the linker pull in the archive member, or keep the shared
  // library, that defines an import.
  for (const std::string &Import : Summary.Imports)
    Addresses[Import] = Host.getNamedValue(Import);

  Embedder Kernels(Host);
  for (const KernelRecord &Kernel : Summary.Kernels) {
    Constant *&Address = Addresses[Kernel.Symbol];
    Address = Kernels.declareDescriptor(Kernel, *cast<Function>(Address));
  }

  WrapOptions Options;
  Options.AddressOf = [&](StringRef Entry) { return Addresses.lookup(Entry); };
  Expected<GlobalVariable *> Binary = wrapImages(Host, Image, Options);
  if (!Binary)
    return Binary.takeError();
  auto *StandIn = new GlobalVariable(
      Host, Type::getInt8Ty(Host.getContext()), /*isConstant=*/true,
      GlobalValue::ExternalLinkage, nullptr, StandInName);
  StandIn->setVisibility(GlobalValue::HiddenVisibility);
  (*Binary)->setName(BinaryName);
  appendToCompilerUsed(Host, *Binary);
  Kernels.defineDescriptors(StandIn);
  revealExports(Host, Summary);
  return Error::success();
}

} // namespace lanewise

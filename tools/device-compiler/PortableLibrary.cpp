#include "tools/device-compiler/PortableLibrary.h"

#include "formats/Compression.h"
#include "llvm-passes/device/PortableIR.h"

#include "llvm/IR/Constants.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanewise {
namespace {

Error checkVersion(const Module &M) {
  const auto *Version = mdconst::dyn_extract_or_null<ConstantInt>(
      M.getModuleFlag(PortableIRFlag));
  if (!Version)
    return createStringError("not Lanewise's portable IR");
  if (Version->getZExtValue() > PortableIRVersion)
    return createStringError("portable IR of version " +
                             Twine(Version->getZExtValue()) +
                             " needs a newer Lanewise");
  return Error::success();
}

/// Copies each global as it is met. CloneModule would declare them all.
class Copier final : ValueMaterializer {
public:
  explicit Copier(Module &To) : To(To) {}

  /// Leaves only the roots visible.
  Error copy(const Module &From, ArrayRef<Function *> Roots) {
    for (Function *Root : Roots)
      map(Root);
    for (const NamedMDNode &List : From.named_metadata())
      for (const MDNode *Node : List.operands())
        To.getOrInsertNamedMetadata(List.getName())->addOperand(map(Node));
    while (!Undefined.empty())
      if (Error Failure = define(*Undefined.pop_back_val()))
        return Failure;
    // The caller has checked for duplicates, so any that remain are inline.
    for (Function *Root : Roots)
      map(Root)->setLinkage(GlobalValue::WeakODRLinkage);
    return Error::success();
  }

private:
  template <typename Kind> Kind *map(const Kind *Old) {
    ValueMapper Mapper(Copies, RF_None, nullptr, this);
    if constexpr (std::is_same_v<Kind, MDNode>)
      return Mapper.mapMDNode(*Old);
    else
      return cast<Kind>(Mapper.mapValue(*Old));
  }

  template <typename Kind> Kind *declared(Kind *New, Kind *Old) {
    New->copyAttributesFrom(Old);
    if (!Old->isDeclaration()) {
      New->setVisibility(GlobalValue::DefaultVisibility);
      New->setLinkage(GlobalValue::InternalLinkage);
      Undefined.push_back(Old);
    }
    return New;
  }

  Value *materialize(Value *Old) override {
    if (auto *F = dyn_cast<Function>(Old))
      return declared(Function::Create(F->getFunctionType(), F->getLinkage(),
                                       F->getAddressSpace(), F->getName(), &To),
                      F);
    if (auto *Variable = dyn_cast<GlobalVariable>(Old))
      return declared(new GlobalVariable(
                          To, Variable->getValueType(), Variable->isConstant(),
                          Variable->getLinkage(), nullptr, Variable->getName(),
                          nullptr, Variable->getThreadLocalMode(),
                          Variable->getAddressSpace()),
                      Variable);
    if (auto *Alias = dyn_cast<GlobalAlias>(Old))
      return declared(
          GlobalAlias::create(Alias->getValueType(), Alias->getAddressSpace(),
                              Alias->getLinkage(), Alias->getName(), &To),
          Alias);
    return nullptr;
  }

  Error define(GlobalValue &Old) {
    if (Error Failure = Old.materialize())
      return Failure;
    if (auto *F = dyn_cast<Function>(&Old)) {
      for (auto [Argument, Copy] : zip(F->args(), map(F)->args())) {
        Copy.setName(Argument.getName());
        Copies[&Argument] = &Copy;
      }
      SmallVector<ReturnInst *> Returns;
      CloneFunctionInto(map(F), F, Copies,
                        CloneFunctionChangeType::ClonedModule, Returns, "",
                        nullptr, nullptr, this);
    } else if (auto *Variable = dyn_cast<GlobalVariable>(&Old)) {
      map(Variable)->setInitializer(map(Variable->getInitializer()));
      SmallVector<std::pair<unsigned, MDNode *>> Attachments;
      Variable->getAllMetadata(Attachments);
      for (auto [Kind, Node] : Attachments)
        map(Variable)->addMetadata(Kind, *map(Node));
    } else {
      auto *Alias = cast<GlobalAlias>(&Old);
      map(Alias)->setAliasee(map(Alias->getAliasee()));
    }
    return Error::success();
  }

  Module &To;
  ValueToValueMapTy Copies;
  SmallVector<GlobalValue *> Undefined;
};

} // namespace

Error PortableLibrary::open(Source &New, StringRef Name, StringRef Code) {
  Expected<SharedBytes> Plain = decompress(SharedBytes(Code.str()));
  if (!Plain)
    return Plain.takeError();
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = getLazyIRModule(
      MemoryBuffer::getMemBufferCopy(Plain->ref(), Name), Problem, Context);
  if (!M)
    return createStringError(Problem.getMessage());
  if (Error Failure = checkVersion(*M))
    return Failure;
  for (Function &F : *M)
    if (isKernel(F))
      New.Kernels.push_back(&F);
    else if (F.hasFnAttribute(ExportAttribute))
      New.Exports.push_back(&F);
  New.Lazy = std::move(M);
  return Error::success();
}

Expected<std::unique_ptr<Module>>
PortableLibrary::extract(StringRef Name, StringRef Code,
                         std::optional<ArrayRef<std::string>> Kernels) {
  Source &From = Sources[Name];
  if (Error Failure = From.Lazy ? Error::success() : open(From, Name, Code))
    return Failure;

  SmallVector<Function *> Roots(ArrayRef(From.Exports));
  if (!Kernels)
    append_range(Roots, From.Kernels);
  for (const std::string &Symbol : Kernels.value_or(ArrayRef<std::string>())) {
    Function *Kernel = From.Lazy->getFunction(Symbol);
    if (!Kernel || !isKernel(*Kernel))
      return createStringError("no kernel is named '" + Symbol + "'");
    Roots.push_back(Kernel);
  }

  auto Part = std::make_unique<Module>(Name, Context);
  Part->setSourceFileName(From.Lazy->getSourceFileName());
  Part->setDataLayout(From.Lazy->getDataLayout());
  Part->setTargetTriple(From.Lazy->getTargetTriple());
  if (Error Failure = Copier(*Part).copy(*From.Lazy, Roots))
    return Failure;
  return Part;
}

} // namespace lanewise

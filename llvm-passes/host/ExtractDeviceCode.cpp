// A translation unit is mostly host code, so this copies on demand from the
// kernels outwards where llvm::CloneModule would copy everything.
#include "llvm-passes/host/Passes.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanewise {
namespace {

class Extractor final : ValueMaterializer {
public:
  Extractor(const Module &Host, Module &Device) : Host(Host), Device(Device) {
    // A compile unit lists every global and using-declaration of the file.
    MDTuple *Empty = MDTuple::get(Host.getContext(), {});
    for (const DICompileUnit *Unit : Host.debug_compile_units())
      for (Metadata *List :
           {Unit->getRawEnumTypes(), Unit->getRawRetainedTypes(),
            Unit->getRawGlobalVariables(), Unit->getRawImportedEntities(),
            Unit->getRawMacros()})
        if (List)
          Copies.MD()[List].reset(Empty);
  }

  void extract(ArrayRef<const GlobalValue *> Roots) {
    for (const GlobalValue *Root : Roots)
      copyOf(Root);
    while (!Undefined.empty())
      define(*Undefined.pop_back_val());
    copyCompileUnits();
  }

private:
  Constant *copyOf(const Constant *Original) {
    return MapValue(Original, Copies, RF_None, nullptr, this);
  }

  Value *materialize(Value *Original) override {
    auto *Global = dyn_cast<GlobalValue>(Original);
    if (!Global)
      return nullptr;
    Undefined.push_back(Global);
    const GlobalObject *Object = Global->getAliaseeObject();
    if (const auto *Variable = dyn_cast_or_null<GlobalVariable>(Object))
      return declareVariable(*Variable, Global->getName());

    Function *Copy = Function::Create(
        cast<FunctionType>(Global->getValueType()),
        GlobalValue::ExternalLinkage, Global->getName(), Device);
    if (const auto *F = dyn_cast_or_null<Function>(Object))
      Copy->setAttributes(F->getAttributes());
    return Copy;
  }

  GlobalVariable *declareVariable(const GlobalVariable &Original,
                                  StringRef Name) {
    auto *Copy = new GlobalVariable(
        Device, Original.getValueType(), Original.isConstant(),
        GlobalValue::ExternalLinkage, nullptr, Name);
    Copy->setAlignment(Original.getAlign());
    Copy->setUnnamedAddr(Original.getUnnamedAddr());
    if (Original.hasLocalLinkage())
      Copy->addAttribute(FileLocalAttribute);
    return Copy;
  }

  void define(const GlobalValue &Original) {
    auto *Copy = cast<GlobalObject>(copyOf(&Original));
    const GlobalObject *Object = Original.getAliaseeObject();
    if (auto *Variable = dyn_cast<GlobalVariable>(Copy))
      defineVariable(*Variable, *cast<GlobalVariable>(Object));
    else if (isa<GlobalAlias>(Original))
      defineForwarder(*cast<Function>(Copy), *cast<Function>(Object));
    else if (const auto *F = dyn_cast<Function>(&Original))
      defineFunction(*cast<Function>(Copy), *F);
    if (!Copy->isDeclaration())
      Copy->setLinkage(linkageOfCopy(Original));
  }

  /// Only roots stay visible, so that what later passes disconnect is dead.
  static GlobalValue::LinkageTypes linkageOfCopy(const GlobalValue &Original) {
    const auto *F = dyn_cast<Function>(Original.getAliaseeObject());
    if (F && isDeviceRoot(*F))
      return Original.isWeakForLinker() ? GlobalValue::WeakODRLinkage
                                        : GlobalValue::ExternalLinkage;
    return GlobalValue::InternalLinkage;
  }

  void defineVariable(GlobalVariable &Copy, const GlobalVariable &Original) {
    // A polymorphic object may be constructed, but its table is never read.
    if (Original.getName().starts_with("_ZTV"))
      Copy.setInitializer(Constant::getNullValue(Copy.getValueType()));
    else if (Original.isConstant() && Original.hasInitializer())
      Copy.setInitializer(copyOf(Original.getInitializer()));
  }

  void defineFunction(Function &Copy, const Function &Original) {
    if (Original.isDeclaration())
      return;
    for (auto [From, To] : zip_equal(Original.args(), Copy.args()))
      Copies[&From] = &To;
    SmallVector<ReturnInst *> Returns;
    CloneFunctionInto(&Copy, &Original, Copies,
                      CloneFunctionChangeType::ClonedModule, Returns, "",
                      nullptr, nullptr, this);
  }

  /// Clang makes one constructor or destructor an alias of another.
  void defineForwarder(Function &Copy, const Function &Aliasee) {
    IRBuilder<> Builder(BasicBlock::Create(Copy.getContext(), "", &Copy));
    SmallVector<Value *> Arguments(make_pointer_range(Copy.args()));
    CallInst *Call =
        Builder.CreateCall(cast<Function>(copyOf(&Aliasee)), Arguments);
    Call->setAttributes(
        Aliasee.getAttributes().removeFnAttributes(Copy.getContext()));
    Builder.CreateRet(Call->getType()->isVoidTy() ? nullptr : Call);
  }

  void copyCompileUnits() {
    const NamedMDNode *Units = Host.getNamedMetadata("llvm.dbg.cu");
    if (!Units)
      return;
    for (const MDNode *Unit : Units->operands())
      if (std::optional<Metadata *> Copy = Copies.getMappedMD(Unit))
        Device.getOrInsertNamedMetadata("llvm.dbg.cu")
            ->addOperand(cast<MDNode>(*Copy));
    for (StringRef Flag : {"Debug Info Version", "Dwarf Version"})
      if (Metadata *Value = Host.getModuleFlag(Flag))
        Device.addModuleFlag(Module::Max, Flag, Value);
  }

  const Module &Host;
  Module &Device;
  ValueToValueMapTy Copies;
  SmallVector<const GlobalValue *> Undefined;
};

} // namespace

std::unique_ptr<Module> extractDeviceCode(const Module &Host) {
  SmallVector<const GlobalValue *> Roots;
  for (const GlobalValue &Global : Host.global_values())
    if (const auto *F = dyn_cast_or_null<Function>(Global.getAliaseeObject()))
      if (isDeviceRoot(*F))
        Roots.push_back(&Global);
  if (Roots.empty())
    return nullptr;

  auto Device = std::make_unique<Module>("device", Host.getContext());
  Device->setSourceFileName(Host.getSourceFileName());
  Device->setTargetTriple(Host.getTargetTriple());
  Device->setDataLayout(Host.getDataLayout());
  Extractor(Host, *Device).extract(Roots);
  return Device;
}

} // namespace lanewise

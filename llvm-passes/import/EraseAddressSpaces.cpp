// A value's type cannot change, so each global is made anew and each function's
// body is moved to a new function and remapped there.
#include "llvm-passes/device/FlattenKernels.h"
#include "llvm-passes/import/Passes.h"
#include "llvm-passes/import/builtins/BuiltinCall.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Operator.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace lanewise {
namespace {

class Eraser final : ValueMapTypeRemapper, ValueMaterializer {
public:
  explicit Eraser(Module &M) : M(M) {}

  Error run() {
    auto Variables = to_vector(make_pointer_range(M.globals()));
    auto Functions = to_vector(make_pointer_range(M));
    for (GlobalVariable *Old : Variables)
      Map[Old] = redeclare(*Old);
    for (Function *Old : Functions)
      Map[Old] = redeclare(*Old);
    for (GlobalVariable *Old : Variables)
      if (Old->hasInitializer())
        cast<GlobalVariable>(Map[Old])->setInitializer(
            cast<Constant>(map(Old->getInitializer())));
    for (Function *Old : Functions)
      moveBody(*Old, *cast<Function>(Map[Old]));

    Map.clear();
    for (GlobalVariable *Old : Variables)
      Old->dropAllReferences();
    auto Erase = [](GlobalValue *Old) {
      Old->removeDeadConstantUsers();
      Old->eraseFromParent();
    };
    for_each(Variables, Erase);
    for_each(Functions, Erase);
    if (Unsupported)
      return createStringError(
          "the code uses the type '" + Unsupported->getName() +
          "'; images, samplers, pipes and device queues are not supported");
    renameIntrinsics();
    return Error::success();
  }

private:
  Type *remapType(Type *Old) override {
    if (Type *Known = Types.lookup(Old))
      return Known;
    Type *New = rebuild(Old);
    return Types[Old] = New;
  }

  Type *rebuild(Type *Old) {
    auto *Special = dyn_cast<TargetExtType>(Old);
    if (Special && Special->getName() != "spirv.Event")
      Unsupported = Special;
    if (Special || Old->isPointerTy())
      return PointerType::getUnqual(M.getContext());
    auto Parts = map_to_vector(Old->subtypes(),
                               [&](Type *Part) { return remapType(Part); });
    if (equal(Parts, Old->subtypes()))
      return Old;
    if (auto *Struct = dyn_cast<StructType>(Old))
      return StructType::get(M.getContext(), Parts, Struct->isPacked());
    if (auto *Signature = dyn_cast<FunctionType>(Old))
      return FunctionType::get(Parts[0], ArrayRef(Parts).drop_front(),
                               Signature->isVarArg());
    if (Old->isArrayTy())
      return ArrayType::get(Parts[0], Old->getArrayNumElements());
    return Old->getWithNewType(Parts[0]);
  }

  Value *materialize(Value *Old) override {
    if (isa<Constant>(Old) && isa<AddrSpaceCastOperator>(Old))
      return map(cast<User>(Old)->getOperand(0));
    return nullptr;
  }

  ValueMapper mapper() {
    return ValueMapper(
        Map, RF_IgnoreMissingLocals | RF_ReuseAndMutateDistinctMDs, this, this);
  }
  Value *map(Value *Old) { return mapper().mapValue(*Old); }

  GlobalVariable *redeclare(GlobalVariable &Old) {
    auto *New = new GlobalVariable(
        M, remapType(Old.getValueType()),
        Old.isConstant() || Old.getAddressSpace() == ConstantSpace,
        Old.getLinkage(), nullptr, "", nullptr, GlobalValue::NotThreadLocal, 0);
    New->takeName(&Old);
    New->setAlignment(Old.getAlign().value_or(
        M.getDataLayout().getABITypeAlign(Old.getValueType())));
    if (Old.getAddressSpace() == LocalSpace) {
      New->addAttribute(LocalAttribute);
      Old.setInitializer(UndefValue::get(Old.getValueType()));
    }
    return New;
  }

  Function *redeclare(Function &Old) {
    Function *New =
        Function::Create(cast<FunctionType>(remapType(Old.getFunctionType())),
                         Old.getLinkage(), 0, "", &M);
    New->takeName(&Old);
    New->updateAfterNameChange();
    New->copyMetadata(&Old, 0);
    Old.clearMetadata();
    New->setAttributes(Old.getAttributes());
    for (Argument &Parameter : Old.args())
      for (auto Kind : {Attribute::ByVal, Attribute::StructRet})
        if (Attribute Typed = Parameter.getAttribute(Kind); Typed.isValid())
          New->addParamAttr(Parameter.getArgNo(),
                            Attribute::get(M.getContext(), Kind,
                                           remapType(Typed.getValueAsType())));
    return New;
  }

  void moveBody(Function &Old, Function &New) {
    New.splice(New.end(), &Old);
    for (auto [From, To] : zip_equal(Old.args(), New.args()))
      Map[&From] = &To;
    mapper().remapFunction(New);
    for (Instruction &I : make_early_inc_range(instructions(New)))
      if (isa<AddrSpaceCastInst>(I)) {
        I.replaceAllUsesWith(I.getOperand(0));
        I.eraseFromParent();
      }
  }

  /// Their names spell their parameters' address spaces.
  void renameIntrinsics() {
    for (Function &F : make_early_inc_range(M))
      if (auto Renamed = Intrinsic::remangleIntrinsicFunction(&F)) {
        F.replaceAllUsesWith(*Renamed);
        F.eraseFromParent();
      }
  }

  Module &M;
  ValueToValueMapTy Map;
  DenseMap<Type *, Type *> Types;
  TargetExtType *Unsupported = nullptr;
};

} // namespace

Error eraseAddressSpaces(Module &M) { return Eraser(M).run(); }

} // namespace lanewise

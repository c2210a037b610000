// Address space 0 is generic in portable IR and private in SPIR-V. By now no
// memory holds a pointer type, so values can change their type in place.
#include "llvm-passes/device/FlattenKernels.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/device/RunPasses.h"
#include "llvm-passes/spirv/Passes.h"
#include "llvm-passes/spirv/Rewrite.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"

using namespace llvm;

namespace lanewise::spirv {
namespace {

bool isUnassigned(const Value *X) {
  return X->getType()->isPointerTy() &&
         X->getType()->getPointerAddressSpace() == 0;
}

/// Constants go to global memory, because generic pointers cannot reach the
/// constant space.
GlobalVariable *moveVariable(GlobalVariable &Old, const Function &Kernel) {
  auto *New = new GlobalVariable(
      *Old.getParent(), Old.getValueType(), Old.isConstant(), Old.getLinkage(),
      Old.hasInitializer() ? Old.getInitializer() : nullptr, "", nullptr,
      GlobalValue::NotThreadLocal,
      Old.hasAttribute(LocalAttribute) ? LocalSpace : GlobalSpace);
  New->setAlignment(Old.getAlign());
  New->takeName(&Old);
  // PoCL shares a variable among all work-groups unless it is named so.
  if (Old.hasAttribute(LocalAttribute))
    New->setName(Kernel.getName() + ".local");
  return New;
}

class Renumbering {
public:
  explicit Renumbering(Module &M)
      : GenericPointer(PointerType::get(M.getContext(), GenericSpace)) {}

  void run(Function &Kernel) {
    SmallVector<Instruction *> Original(
        make_pointer_range(instructions(Kernel)));
    for (Instruction *I : Original)
      if (isUnassigned(I) && !isa<AllocaInst>(I))
        I->mutateType(GenericPointer);
    for (Instruction *I : Original)
      for (Use &Operand : I->operands())
        if (isUnassigned(Operand) && !isDeclaredPrivate(Operand))
          Operand = genericForm(Operand);
  }

private:
  /// The callee, or a temporary that a builtin writes to.
  static bool isDeclaredPrivate(Use &Operand) {
    auto *Call = dyn_cast<CallInst>(Operand.getUser());
    return Call &&
           (Call->isCallee(&Operand) ||
            Operand.getOperandNo() < Call->getFunctionType()->getNumParams());
  }

  Value *genericForm(Use &Operand) {
    Value *Object = Operand;
    if (isa<ConstantData>(Object))
      return ConstantPointerNull::get(GenericPointer);
    if (auto *Variable = dyn_cast<GlobalVariable>(Object)) {
      GlobalVariable *&Moved = Variables[Variable];
      if (!Moved)
        Moved = moveVariable(
            *Variable, *cast<Instruction>(Operand.getUser())->getFunction());
      Object = Moved;
    }
    auto *User = cast<Instruction>(Operand.getUser());
    if (auto *Phi = dyn_cast<PHINode>(User))
      User = Phi->getIncomingBlock(Operand)->getTerminator();
    Value *&Cast = Casts[{Object, User}];
    if (!Cast)
      Cast = new AddrSpaceCastInst(Object, GenericPointer, "",
                                   User->getIterator());
    return Cast;
  }

  PointerType *GenericPointer;
  DenseMap<GlobalVariable *, GlobalVariable *> Variables;
  /// A phi must get one value from a block that it names twice.
  DenseMap<std::pair<Value *, Instruction *>, Value *> Casts;
};

/// Older drivers lack the instructions that compare pointers.
Value *compareAsIntegers(IRBuilder<> &B, Instruction &I) {
  auto *Compare = dyn_cast<ICmpInst>(&I);
  if (!Compare || !I.getOperand(0)->getType()->isPointerTy())
    return nullptr;
  return B.CreateICmp(Compare->getPredicate(),
                      B.CreatePtrToInt(I.getOperand(0), B.getInt64Ty()),
                      B.CreatePtrToInt(I.getOperand(1), B.getInt64Ty()));
}

} // namespace

void assignAddressSpaces(Module &M) {
  expandConstantExpressions(M);
  Renumbering Pointers(M);
  FunctionAnalysisManager Analyses;
  PassBuilder().registerFunctionAnalyses(Analyses);
  for (Function *Kernel : kernelsOf(M)) {
    Pointers.run(*Kernel);
    InferAddressSpacesPass(GenericSpace).run(*Kernel, Analyses);
  }
  rewrite(M, compareAsIntegers);
  runPasses(M, "function(adce),globaldce");
  expandConstantExpressions(M);
}

} // namespace lanewise::spirv

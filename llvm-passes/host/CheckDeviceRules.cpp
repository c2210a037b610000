#include "llvm-passes/host/CallWalker.h"
#include "llvm-passes/host/Passes.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

/// What device code cannot do, as the rest of a sentence; empty if all is well.
using Offence = std::string;

std::string quoted(const GlobalValue &Global) {
  return "'" + demangle(Global.getName()) + "'";
}

bool startsWithAny(StringRef Name, std::initializer_list<StringRef> Prefixes) {
  return any_of(Prefixes, [&](StringRef P) { return Name.starts_with(P); });
}

Offence checkUndefinedCallee(const Function &Callee) {
  StringRef Name = Callee.getName();
  if (Callee.isTargetIntrinsic())
    return "use the CPU intrinsic " + quoted(Callee);
  if (Name == DescriptorBuiltin)
    return "launch a kernel";
  if (Callee.isIntrinsic() || Name.starts_with(BuiltinPrefix) ||
      isMathFunction(Name))
    return {};
  if (std::optional<FunctionFacts> Facts = factsOf(Callee))
    if (Facts->IsExternal)
      return {};

  if (is_contained({"__cxa_allocate_exception", "__cxa_throw", "__cxa_rethrow"},
                   Name) ||
      (Name.starts_with("_ZSt") && Name.contains("__throw_")))
    return "throw an exception";
  if (startsWithAny(Name, {"_Znw", "_Zna"}))
    return "allocate memory with 'new'";
  if (startsWithAny(Name, {"_Zdl", "_Zda"}))
    return "free memory with 'delete'";
  if (is_contained({"__dynamic_cast", "__cxa_bad_typeid"}, Name))
    return "use run-time type information";
  return "call " + quoted(Callee) +
         ", which is neither defined in this file nor declared SYCL_EXTERNAL";
}

bool passesConstantAddress(const CallBase &Call) {
  return isa<GlobalVariable>(Call.getArgOperand(0));
}

Offence checkCall(const CallBase &Call, CallChain Chain) {
  if (Call.isInlineAsm())
    return "use inline assembly";
  const Function *Callee = calleeOf(Call);
  if (!Callee)
    return "call a virtual function or call through a function pointer";
  if (Callee == Call.getFunction() || any_of(Chain, [&](const CallBase *Outer) {
        return Outer->getFunction() == Callee;
      }))
    return "be recursive, as this call of " + quoted(*Callee) + " is";
  if (Callee->getName() == "__lanewise_specialization_constant" &&
      !passesConstantAddress(Call))
    return "choose a specialization constant at run time";
  if (Callee->isDeclaration())
    return checkUndefinedCallee(*Callee);
  if (Callee->isVarArg())
    return "call the variadic function " + quoted(*Callee);
  return {};
}

bool isExtendedFloat(const Value *V) {
  Type *Scalar = V->getType()->getScalarType();
  return Scalar->isX86_FP80Ty() || Scalar->isFP128Ty();
}

class RuleChecker {
public:
  Offence check(const Instruction &I, CallChain Chain) {
    const auto *Call = dyn_cast<CallBase>(&I);
    if (Call)
      if (Offence Found = checkCall(*Call, Chain); !Found.empty())
        return Found;
    if (const auto *Alloca = dyn_cast<AllocaInst>(&I))
      if (!isa<Constant>(Alloca->getArraySize()))
        return "use an array whose size is known only at run time";
    if (isa<IndirectBrInst>(I))
      return "use a computed 'goto'";
    if (isExtendedFloat(&I) || any_of(I.operand_values(), isExtendedFloat))
      return "use 'long double' or '__float128'";

    for (const Use &Operand : I.operands())
      if (isa<Constant>(Operand) && !(Call && Call->isCallee(&Operand)))
        if (Offence Found = checkConstant(*cast<Constant>(Operand), false);
            !Found.empty())
          return Found;
    return {};
  }

private:
  Offence checkConstant(const Constant &C, bool InInitializer) {
    if (isa<ConstantData>(C) || !Checked.insert({&C, InInitializer}).second)
      return {};
    Offence Found = checkParts(C, InInitializer);
    if (!Found.empty())
      Checked.erase({&C, InInitializer});
    return Found;
  }

  Offence checkParts(const Constant &C, bool InInitializer) {
    if (isa<BlockAddress>(C))
      return "take the address of a label";
    if (const auto *F = dyn_cast<Function>(&C))
      return "take the address of the function " + quoted(*F);
    if (const auto *Variable = dyn_cast<GlobalVariable>(&C)) {
      if (Variable->getName().starts_with("_ZTI"))
        return "use run-time type information";
      if (Variable->getName().starts_with("_ZGV"))
        return "use a static variable that is initialised at run time";
      // Its address is not known before run time, so no table can hold it.
      if (isDeviceGlobal(*Variable) && !InInitializer)
        return {};
      if (!Variable->isConstant())
        return "use the global variable " + quoted(*Variable) +
               ", which is mutable or initialised at run time";
      if (Variable->isDeclaration())
        return "use the constant " + quoted(*Variable) +
               ", which is defined in another file";
    }
    for (const Value *Part : C.operand_values())
      if (Offence Found = checkConstant(
              *cast<Constant>(Part), InInitializer || isa<GlobalVariable>(C));
          !Found.empty())
        return Found;
    return {};
  }

  /// Those found harmless, and those being checked: constants can form cycles.
  DenseSet<PointerIntPair<const Constant *, 1, bool>> Checked;
};

} // namespace

void checkDeviceRules(const Module &Device, Reporter &Diagnostics) {
  CallWalker Walker;
  RuleChecker Checker;
  for (const Function &Root : make_filter_range(Device, isDeviceRoot))
    Walker.walkUnvisited(Root, [&](const Function &F, CallChain Chain) {
      for (const Instruction &I : instructions(F))
        if (Offence Found = Checker.check(I, Chain); !Found.empty())
          Diagnostics.report(Severity::Error, I, Chain,
                             "device code cannot " + Found);
    });
}

} // namespace lanewise

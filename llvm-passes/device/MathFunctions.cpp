#include "llvm-passes/device/MathFunctions.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

constexpr MathFunction Functions[] = {
#define LANEWISE_MATH(Name, Operands, Variant, FloatLimit, DoubleLimit)        \
  {#Name, Operands, Variant, FloatLimit, DoubleLimit},
#include "lanewise/math_functions.def"
};

constexpr StringLiteral ExactFunctions[] = {
#define LANEWISE_EXACT_MATH(Name, Operands) #Name,
#include "lanewise/math_functions.def"
};

Value *callIntrinsic(IRBuilder<> &B, StringRef Name,
                     ArrayRef<Value *> Operands) {
  Name = StringSwitch<StringRef>(Name)
             .Case("fmax", "maximumnum")
             .Case("fmin", "minimumnum")
             .Default(Name);
  Intrinsic::ID Id =
      Intrinsic::lookupIntrinsicID(("llvm." + Name + ".f32").str());
  return B.CreateIntrinsic(Operands[0]->getType(), Id, Operands);
}

/// The call's value from simpler operations, or null to keep the call.
Value *expand(CallInst &Call, StringRef Name) {
  IRBuilder<> B(&Call);
  if (isa<FPMathOperator>(Call))
    B.setFastMathFlags(Call.getFastMathFlags());
  SmallVector<Value *> Operands(Call.args());
  bool IsIntrinsic = Call.getCalledFunction()->isIntrinsic();

  if (!IsIntrinsic && is_contained(ExactFunctions, Name))
    return callIntrinsic(B, Name, Operands);
  if (is_contained({"lrint", "llrint", "lround", "llround"}, Name))
    return B.CreateFreeze(B.CreateFPToSI(
        callIntrinsic(B, Name.ltrim('l'), Operands), Call.getType()));
  if (Name != "sincos")
    return nullptr;
  Value *Sin = callIntrinsic(B, "sin", Operands[0]);
  Value *Cos = callIntrinsic(B, "cos", Operands[0]);
  if (IsIntrinsic)
    return B.CreateInsertValue(
        B.CreateInsertValue(PoisonValue::get(Call.getType()), Sin, 0), Cos, 1);
  B.CreateStore(Sin, Operands[1]);
  return B.CreateStore(Cos, Operands[2]);
}

} // namespace

StringRef mathNameOf(const Function &F) {
  StringRef Name = F.getName();
  if (Name.consume_front("llvm."))
    return Name.split('.').first;
  if (!F.isDeclaration() || F.arg_empty())
    return {};
  Type *Operand = F.getArg(0)->getType();
  if (Operand->isDoubleTy() || (Operand->isFloatTy() && Name.consume_back("f")))
    return Name;
  return {};
}

const MathFunction *findMathFunction(StringRef Name) {
  const MathFunction *Found = find_if(
      Functions, [&](const MathFunction &Row) { return Row.Name == Name; });
  return Found == std::end(Functions) ? nullptr : Found;
}

const MathFunction *mathFunctionOf(const Instruction &I) {
  if (!I.getType()->isFloatTy() && !I.getType()->isDoubleTy())
    return nullptr;
  if (I.getOpcode() == Instruction::FRem)
    return findMathFunction("fmod");
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->getCalledFunction())
    return nullptr;
  return findMathFunction(mathNameOf(*Call->getCalledFunction()));
}

void canonicalizeMath(Module &M) {
  for (Function &F : M) {
    StringRef Name = mathNameOf(F);
    if (Name.empty())
      continue;
    bool Pure = !F.isIntrinsic() && findMathFunction(Name);
    if (Pure) {
      F.setAttributes({});
      F.setDoesNotAccessMemory();
      F.setDoesNotThrow();
      F.setWillReturn();
    }
    for (User *U : make_early_inc_range(F.users())) {
      auto *Call = dyn_cast<CallInst>(U);
      if (!Call)
        continue;
      if (Pure) {
        Call->setAttributes({});
      } else if (Value *Expanded = expand(*Call, Name)) {
        if (!Call->use_empty())
          Call->replaceAllUsesWith(Expanded);
        Call->eraseFromParent();
      }
    }
  }
}

} // namespace lanewise

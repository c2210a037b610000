// OpenCL's extended instructions have the C library's names and SYCL's limits
// on error, so nearly every function maps to one.
#include "llvm-passes/device/MathFunctions.h"
#include "llvm-passes/spirv/Passes.h"
#include "llvm-passes/spirv/Rewrite.h"

#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace lanewise::spirv {
namespace {

constexpr StringLiteral SameName[] = {
#define LANEWISE_MATH(Name, ...) #Name,
#define LANEWISE_EXACT_MATH(Name, ...) #Name,
#define LANEWISE_MIXED_MATH(Name) #Name,
#include "lanewise/math_functions.def"
};

/// Empty if the function is not math.
StringRef instructionFor(const Function &Callee) {
  StringRef Name = mathNameOf(Callee);
  return StringSwitch<StringRef>(Name)
      .Cases({"nearbyint", "roundeven"}, "rint")
      .Cases({"maxnum", "maximumnum"}, "fmax")
      .Cases({"minnum", "minimumnum"}, "fmin")
      .Case("fmuladd", "mad")
      .Case("scalbn", "ldexp")
      .Case("powi", "pown")
      .Default(is_contained(SameName, Name) ? Name : "");
}

Value *lower(IRBuilder<> &B, Instruction &I) {
  auto Call = [&](StringRef Name, Type *Result, ArrayRef<Value *> Operands) {
    return callBuiltin(B, "__spirv_ocl_" + Name, Result, Operands);
  };
  if (I.getOpcode() == Instruction::FRem)
    return Call("fmod", I.getType(), {I.getOperand(0), I.getOperand(1)});
  auto *Original = dyn_cast<CallInst>(&I);
  const Function *Callee = Original ? Original->getCalledFunction() : nullptr;
  StringRef Name = Callee ? instructionFor(*Callee) : "";
  if (Name.empty())
    return nullptr;
  SmallVector<Value *> Operands(Original->args());
  if (!is_contained({"frexp", "modf", "remquo"}, Name))
    return Call(Name, I.getType(), Operands);

  // The second result goes through private memory, which every driver takes.
  Type *Real = Operands[0]->getType();
  Type *SecondType = Name == "modf" ? Real : B.getInt32Ty();
  Value *Destination =
      Callee->isIntrinsic() ? nullptr : Operands.pop_back_val();
  Operands.push_back(createTemporary(B, SecondType));
  Value *First = Call(Name, Real, Operands);
  Value *Second = B.CreateLoad(SecondType, Operands.back());
  if (!Destination)
    return createPair(B, First, Second);
  B.CreateStore(Second, Destination);
  return First;
}

} // namespace

void lowerMath(Module &M) { rewrite(M, lower); }

} // namespace lanewise::spirv

// Given what it does not support, the back end may abort, or write a valid
// module that computes something else. So it gets only what is listed here.
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/spirv/Passes.h"
#include "llvm-passes/spirv/Rewrite.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise::spirv {
namespace {

bool isAllowed(Type *Ty) {
  if (Ty->isIntegerTy())
    return Ty->isIntegerTy(1) || isLegalWidth(Ty->getIntegerBitWidth());
  return Ty->isVoidTy() || Ty->isLabelTy() || Ty->isPointerTy() ||
         Ty->isHalfTy() || Ty->isFloatTy() || Ty->isDoubleTy();
}

bool isLowered(const Value *X) {
  const auto *Call = dyn_cast<CallInst>(X);
  return Call && Call->getCallingConv() == CallingConv::SPIR_FUNC;
}

std::string spell(const auto &Printable) {
  std::string Text;
  raw_string_ostream(Text) << Printable;
  return StringRef(Text).trim().str();
}

// These return nothing if the instruction is allowed.

std::string problemWithCall(Instruction &I) {
  if (builtinOf(&I) == Builtin::Printf)
    return "a printf whose format is not a string literal";
  if (auto *Call = dyn_cast<CallInst>(&I); Call && !isLowered(Call))
    return "a call to " + demangle(Call->getCalledOperand()->getName());
  return "";
}

std::string problemWith(Instruction &I) {
  if (std::string Problem = problemWithCall(I); !Problem.empty())
    return Problem;
  if (auto *Variable = dyn_cast<AllocaInst>(&I))
    return Variable->isStaticAlloca() ? "" : "an array of variable length";

  // The only vector is a ballot's.
  bool IsBallot = isa<ExtractElementInst>(I) && isLowered(I.getOperand(0));
  if (!isAllowed(I.getType()) && !isLowered(&I))
    return "the type " + spell(*I.getType());
  for (Value *Operand : I.operands()) {
    if (!isAllowed(Operand->getType()) && !IsBallot)
      return "the type " + spell(*Operand->getType());
    if (isa<Function>(Operand) && !isLowered(&I))
      return "the address of " + demangle(Operand->getName());
    auto *Variable = dyn_cast<GlobalVariable>(Operand);
    if (Variable && !Variable->hasInitializer())
      return "the undefined variable " + demangle(Variable->getName());
    if (Variable && Variable->getInitializer()->needsRelocation())
      return "a constant that holds an address, " +
             demangle(Variable->getName());
  }
  if (IsBallot ||
      isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, PHINode,
          GetElementPtrInst, LoadInst, StoreInst, CallInst, BranchInst,
          ReturnInst, UnreachableInst>(I))
    return "";
  return "the instruction '" + spell(I) + "'";
}

Error check(Module &M, std::string (*ProblemWith)(Instruction &)) {
  for (Function *Kernel : kernelsOf(M))
    for (Instruction &I : instructions(Kernel))
      if (std::string Problem = ProblemWith(I); !Problem.empty())
        return createStringError("kernel " + demangle(Kernel->getName()) +
                                 " cannot be written as SPIR-V: it uses " +
                                 Problem);
  return Error::success();
}

} // namespace

Error checkCallsAreLowered(Module &M) { return check(M, problemWithCall); }
Error checkAllowed(Module &M) { return check(M, problemWith); }

} // namespace lanewise::spirv

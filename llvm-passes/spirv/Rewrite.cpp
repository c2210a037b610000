#include "llvm-passes/spirv/Rewrite.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"

using namespace llvm;

namespace lanewise::spirv {
namespace {

/// The back end needs a mangled name only to tell overloads apart.
std::string mangle(Type *Ty) {
  if (Ty->isPointerTy())
    return "PU3AS" + std::to_string(Ty->getPointerAddressSpace()) + "v";
  if (Ty->isFloatingPointTy())
    return Ty->isHalfTy() ? "Dh" : Ty->isFloatTy() ? "f" : "d";
  switch (Ty->getScalarSizeInBits()) {
  case 1:
    return "b";
  case 8:
    return "c";
  case 16:
    return "s";
  case 32:
    return "i";
  default:
    return "l";
  }
}

} // namespace

void rewrite(Module &M,
             function_ref<Value *(IRBuilder<> &, Instruction &)> Replacement) {
  for (Function &F : M) {
    SmallVector<WeakVH> Original;
    for (Instruction &I : instructions(F))
      Original.emplace_back(&I);
    for (Value *Each : Original) {
      auto *I = cast_or_null<Instruction>(Each);
      if (!I)
        continue;
      IRBuilder<> B(I);
      if (Value *New = Replacement(B, *I)) {
        if (!I->use_empty())
          I->replaceAllUsesWith(New);
        I->eraseFromParent();
      }
    }
  }
}

void expandConstantExpressions(Module &M) {
  SmallVector<Constant *> Expressions;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      for (Value *Operand : I.operands())
        if (auto *Expression = dyn_cast<ConstantExpr>(Operand))
          Expressions.push_back(Expression);
  if (convertUsersOfConstantsToInstructions(Expressions, nullptr,
                                            /*RemoveDeadConstants=*/false,
                                            /*IncludeSelf=*/true))
    expandConstantExpressions(M);
}

CallInst *callBuiltin(IRBuilderBase &B, const Twine &Name, Type *Result,
                      ArrayRef<Value *> Arguments) {
  auto Parameters =
      map_to_vector(Arguments, [](Value *V) { return V->getType(); });
  std::string Plain = Name.str();
  std::string Symbol = "_Z" + std::to_string(Plain.size()) + Plain;
  for (Type *Ty : Parameters)
    Symbol += mangle(Ty);
  if (Parameters.empty())
    Symbol += "v";
  return callBuiltin(B,
                     B.GetInsertBlock()->getModule()->getOrInsertFunction(
                         Symbol, FunctionType::get(Result, Parameters, false)),
                     Arguments);
}

CallInst *callBuiltin(IRBuilderBase &B, FunctionCallee Callee,
                      ArrayRef<Value *> Arguments) {
  cast<Function>(Callee.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  CallInst *Call = B.CreateCall(Callee, Arguments);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  return Call;
}

Value *semanticsOf(IRBuilderBase &B, AtomicOrdering Order) {
  constexpr uint32_t LocalAndGlobal = 0x300;
  switch (Order) {
  case AtomicOrdering::Acquire:
    return B.getInt32(LocalAndGlobal | 0x2);
  case AtomicOrdering::Release:
    return B.getInt32(LocalAndGlobal | 0x4);
  case AtomicOrdering::AcquireRelease:
    return B.getInt32(LocalAndGlobal | 0x8);
  case AtomicOrdering::SequentiallyConsistent:
    return B.getInt32(LocalAndGlobal | 0x10);
  default:
    return B.getInt32(0);
  }
}

AllocaInst *createTemporary(IRBuilderBase &B, Type *Ty) {
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  return IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Ty);
}

Value *createPair(IRBuilderBase &B, Value *First, Value *Second) {
  Value *Pair =
      PoisonValue::get(StructType::get(First->getType(), Second->getType()));
  return B.CreateInsertValue(B.CreateInsertValue(Pair, First, 0), Second, 1);
}

} // namespace lanewise::spirv

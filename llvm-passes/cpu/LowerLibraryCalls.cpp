#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/cpu/VectorOperations.h"
#include "llvm-passes/device/MathFunctions.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace lanewise {
namespace {

FunctionCallee declare(Module &M, const Twine &Name, Type *Ty,
                       unsigned Operands) {
  FunctionCallee Callee = M.getOrInsertFunction(
      Name.str(),
      FunctionType::get(Ty, SmallVector<Type *, 2>(Operands, Ty), false));
  auto *F = cast<Function>(Callee.getCallee());
  F->setDoesNotAccessMemory();
  F->setDoesNotThrow();
  F->setWillReturn();
  // Calls go straight through the GOT.
  F->addFnAttr(Attribute::NonLazyBind);
  return Callee;
}

std::string vectorSymbol(const MathFunction &Math, const FixedVectorType &Ty,
                         CpuVectorSet Set) {
  bool Float = Ty.getElementType()->isFloatTy();
  std::string Lanes = std::to_string(Ty.getNumElements());
  unsigned Bits = Ty.getPrimitiveSizeInBits();
  if (Math.Variant == "libmvec") {
    StringRef Isa = Bits == 512 ? "e" : Bits == 256 ? "d" : "b";
    return ("_ZGV" + Isa + "N" + Lanes + std::string(Math.Operands, 'v') + "_" +
            Math.Name + (Float ? "f" : ""))
        .str();
  }
  StringRef Isa = Set == CpuVectorSet::Sse2 ? "sse2"
                  : Bits == 512             ? "avx512f"
                  : Bits == 256             ? "avx2"
                                            : "avx2128";
  return ("Sleef_" + Math.Name + (Float ? "f" : "d") + Lanes + "_" +
          Math.Variant + Isa)
      .str();
}

Value *callLibrary(IRBuilder<> &B, const MathFunction &Math,
                   ArrayRef<Value *> Operands) {
  Function &Caller = *B.GetInsertBlock()->getParent();
  Type *Ty = Operands[0]->getType();
  CpuVectorSet Set = vectorSetOf(Caller);
  unsigned Bits = std::clamp<unsigned>(Ty->getPrimitiveSizeInBits(), 128,
                                       128U << unsigned(Set));
  unsigned Lanes = Bits / Ty->getScalarSizeInBits();
  auto *Register = FixedVectorType::get(Ty->getScalarType(), Lanes);
  FunctionCallee Callee =
      declare(*Caller.getParent(), vectorSymbol(Math, *Register, Set), Register,
              Math.Operands);
  return inPieces(B, Operands, Lanes, [&](ArrayRef<Value *> Pieces) {
    return B.CreateCall(Callee, Pieces);
  });
}

/// The C library's result, one lane at a time.
Value *callScalarLibrary(CallInst &Call, const MathFunction &Math) {
  IRBuilder<> B(&Call);
  Type *Element = Call.getType()->getScalarType();
  FunctionCallee Callee =
      declare(*Call.getModule(), Math.Name + (Element->isFloatTy() ? "f" : ""),
              Element, Math.Operands);
  BasicBlock *Before = Call.getParent();
  auto [Body, Lane] = SplitBlockAndInsertSimpleForLoop(
      B.getInt32(laneCount(&Call)), Call.getIterator());
  B.SetInsertPoint(Body);
  PHINode *SoFar = B.CreatePHI(Call.getType(), 2);
  auto Operands = map_to_vector(Call.args(), [&](Value *Operand) {
    return B.CreateExtractElement(Operand, Lane);
  });
  Value *Updated =
      B.CreateInsertElement(SoFar, B.CreateCall(Callee, Operands), Lane);
  SoFar->addIncoming(PoisonValue::get(Call.getType()), Before);
  SoFar->addIncoming(Updated, SoFar->getParent());
  return Updated;
}

void lowerMath(CallInst &Call, const MathFunction &Math) {
  SmallVector<Value *> Operands(Call.args());
  IRBuilder<> B(&Call);
  Value *Result = nullptr;
  if (double Limit = Call.getType()->getScalarType()->isFloatTy()
                         ? Math.FloatLimit
                         : Math.DoubleLimit) {
    auto Magnitude = [&](Value *V) {
      return B.CreateUnaryIntrinsic(Intrinsic::fabs, V);
    };
    Value *Bound = ConstantFP::get(Call.getType(), Limit);
    if (Math.Operands == 2)
      Bound = B.CreateFMul(Bound, Magnitude(Operands[1]));
    addFastPath(
        Call, B.CreateAndReduce(B.CreateFCmpULE(Magnitude(Operands[0]), Bound)),
        [&](IRBuilder<> &B) { return callLibrary(B, Math, Operands); });
    Result = callScalarLibrary(Call, Math);
  } else {
    Result = callLibrary(B, Math, Operands);
  }
  Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
}

} // namespace

void lowerLibraryCalls(Module &M) {
  for (Function &F : make_early_inc_range(M)) {
    StringRef Name = F.getName();
    if (!Name.consume_front(MathPrefix))
      continue;
    for (User *Call : make_early_inc_range(F.users()))
      lowerMath(*cast<CallInst>(Call),
                *findMathFunction(Name.split('.').first));
    F.eraseFromParent();
  }

  for (auto [Builtin, Library] :
       {std::pair{"__lanewise_printf", "printf"},
        std::pair{"__lanewise_assert_fail", "__assert_fail"}})
    if (Function *F = M.getFunction(Builtin))
      F->replaceAllUsesWith(
          M.getOrInsertFunction(Library, F->getFunctionType()).getCallee());
}

} // namespace lanewise

// Without AVX-512 a mask is a vector of 32-bit lanes, all ones or all zeros.
// The back end would pack a vector of i1 into shorts, and unpack it for each
// use.
#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/device/RunPasses.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

class MaskWidener {
public:
  explicit MaskWidener(Function &F) : F(F), B(F.getContext()) {}
  void run();

private:
  Value *wideOf(Value *Mask) {
    return isa<Constant>(Mask)
               ? B.CreateSExt(Mask, Mask->getType()->getWithNewBitWidth(32))
               : Wide.at(Mask);
  }
  Value *computeWide(Instruction &I);

  Function &F;
  IRBuilder<> B;
  DenseMap<Value *, Value *> Wide;
};

/// Null unless the instruction is logic on masks.
Value *MaskWidener::computeWide(Instruction &I) {
  Type *Ty = I.getType()->getWithNewBitWidth(32);
  auto Operand = [&](unsigned Index) { return wideOf(I.getOperand(Index)); };
  if (isa<PHINode>(I))
    return B.CreatePHI(Ty, I.getNumOperands());
  if (I.isBitwiseLogicOp())
    return B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(), Operand(0),
                         Operand(1));
  if (Value *Bit = isa<ShuffleVectorInst>(I) ? getSplatValue(&I) : nullptr)
    return B.CreateVectorSplat(cast<VectorType>(Ty)->getElementCount(),
                               B.CreateSExt(Bit, B.getInt32Ty()));
  if (!isa<SelectInst>(I) || !I.getOperand(0)->getType()->isVectorTy())
    return nullptr;
  return B.CreateOr(
      B.CreateAnd(Operand(0), B.CreateFreeze(Operand(1))),
      B.CreateAnd(B.CreateNot(Operand(0)), B.CreateFreeze(Operand(2))));
}

void MaskWidener::run() {
  SmallVector<Instruction *> Masks;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block)
      if (I.getType()->isVectorTy() && I.getType()->isIntOrIntVectorTy(1))
        Masks.push_back(&I);

  SmallPtrSet<Value *, 16> Replaced;
  for (Instruction *Mask : Masks) {
    B.SetInsertPoint(isa<PHINode>(Mask) ? Mask : Mask->getNextNode());
    Value *Computed = computeWide(*Mask);
    if (Computed)
      Replaced.insert(Mask);
    Wide[Mask] =
        Computed ? Computed
                 : B.CreateSExt(Mask, Mask->getType()->getWithNewBitWidth(32));
  }

  for (Instruction *Mask : Masks) {
    if (auto *Phi = dyn_cast<PHINode>(Mask))
      for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks()))
        cast<PHINode>(Wide[Mask])->addIncoming(wideOf(Incoming), From);
    for (Use &U : make_early_inc_range(Mask->uses())) {
      auto *User = cast<Instruction>(U.getUser());
      if (Replaced.contains(User) ||
          (!Replaced.contains(Mask) && User->getParent() == Mask->getParent()))
        continue;
      B.SetInsertPoint(User);
      U.set(B.CreateIsNeg(Wide[Mask]));
    }
  }
}

} // namespace

void widenMasks(Module &M) {
  for (Function &F : M)
    if (!F.isDeclaration() && vectorSetOf(F) != CpuVectorSet::Avx512)
      MaskWidener(F).run();
  runPasses(M, "function(instsimplify,adce)");
}

} // namespace lanewise

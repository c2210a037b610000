// LLVM orders the terms of a sum by rank, so `A + (X + 1)` and `B + (X + 1)`
// may stop sharing an addition. Each then takes a three-way one, which only the
// unit for shifts and logic can run; a two-way one can also use the multiplier.
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/nvptx/Passes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace lanewise::nvptx {
namespace {

/// Matches `X + Y + Addend`. A sum that cannot wrap may be an index, whose
/// constant is better left to the address.
bool matchSum(Instruction &Sum, Value *&X, Value *&Y, ConstantInt *&Addend) {
  if (!Sum.getType()->isIntegerTy(32) || Sum.hasPoisonGeneratingFlags())
    return false;
  if (match(&Sum, m_Add(m_OneUse(m_Add(m_Value(X), m_Value(Y))),
                        m_ConstantInt(Addend))))
    return true;
  Value *Inner;
  return match(&Sum,
               m_c_Add(m_Value(Inner, m_Add(m_Value(X), m_ConstantInt(Addend))),
                       m_Value(Y))) &&
         !Inner->hasNUsesOrMore(3);
}

void shareIn(BasicBlock &Block) {
  struct Sum {
    Instruction *Whole;
    Value *OtherTerm;
  };
  MapVector<std::pair<Value *, ConstantInt *>, SmallVector<Sum, 2>> SumsWith;
  for (Instruction &I : Block) {
    Value *X, *Y;
    ConstantInt *Addend;
    if (!matchSum(I, X, Y, Addend) || X == Y)
      continue;
    SumsWith[{X, Addend}].push_back({&I, Y});
    SumsWith[{Y, Addend}].push_back({&I, X});
  }

  SmallPtrSet<Instruction *, 16> Rewritten;
  SmallVector<WeakTrackingVH> MaybeUnused;
  for (auto &[Common, Sums] : SumsWith) {
    erase_if(Sums, [&](Sum Each) { return Rewritten.contains(Each.Whole); });
    if (Sums.size() < 2)
      continue;
    Value *Shared =
        IRBuilder<>(Sums.front().Whole).CreateAdd(Common.first, Common.second);
    for (auto [Whole, OtherTerm] : Sums) {
      append_range(MaybeUnused, Whole->operand_values());
      Whole->setOperand(0, Shared);
      Whole->setOperand(1, OtherTerm);
      Rewritten.insert(Whole);
    }
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(MaybeUnused);
}

} // namespace

void shareAddends(Module &M) {
  for (Function *Kernel : kernelsOf(M))
    for (BasicBlock &Block : *Kernel)
      shareIn(Block);
}

} // namespace lanewise::nvptx

// In `for (int I = First; I < N; I += item.get_local_range(0))` the sum is a
// size_t, so `I` may wrap and the loop has no count by which to unroll it. It
// gets a copy for bounds that near the largest int, and is then known not to.
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/device/RunPasses.h"
#include "llvm-passes/nvptx/Passes.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace lanewise::nvptx {
namespace {

/// The loop goes on while `Next`, which is `Index + Step`, is below `Bound`.
struct Counter {
  PHINode *Index;
  Instruction *Next;
  const APInt *Step;
  Value *Bound;
};

bool isWorthCopying(const Loop &L) {
  bool Loads = false;
  for (const BasicBlock *Block : L.blocks())
    for (const Instruction &I : *Block) {
      if (const auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->isConvergent())
        return false;
      Loads |= isa<LoadInst>(I);
    }
  return Loads && L.isInnermost() && L.isLoopSimplifyForm() &&
         L.getExitingBlock() == L.getLoopLatch() && L.getExitBlock();
}

/// InstCombine keeps such an int in 64 bits, and extends its sign each time.
void narrowIndex(PHINode &Wide, const Loop &L) {
  constexpr unsigned Bits = 32;
  BasicBlock *Before = L.getLoopPreheader(), *Latch = L.getLoopLatch();
  Value *WideNext = Wide.getIncomingValueForBlock(Latch), *Extended;
  ConstantInt *Step;
  auto Extension = m_AShr(m_Shl(m_Specific(&Wide), m_SpecificInt(Bits)),
                          m_SpecificInt(Bits));
  if (!Wide.getType()->isIntegerTy(2 * Bits) ||
      !match(WideNext,
             m_Add(m_Value(Extended, Extension), m_ConstantInt(Step))))
    return;

  IRBuilder<> B(&Wide);
  Type *Int = B.getIntNTy(Bits);
  PHINode *Index = B.CreatePHI(Int, 2);
  B.SetInsertPoint(Before->getTerminator());
  Index->addIncoming(B.CreateTrunc(Wide.getIncomingValueForBlock(Before), Int),
                     Before);
  B.SetInsertPoint(cast<Instruction>(Extended));
  Extended->replaceAllUsesWith(B.CreateSExt(Index, Wide.getType()));
  Value *Next = B.CreateAdd(Index, B.CreateTrunc(Step, Int));
  Index->addIncoming(Next, Latch);
  for (User *Each : WideNext->users())
    if (isa<TruncInst>(Each) && Each->getType() == Int)
      Each->replaceAllUsesWith(Next);
}

std::optional<Counter> findWrappingCounter(const Loop &L) {
  Counter Found;
  Value *Index;
  BasicBlock *Exit;
  CmpPredicate Order;
  auto Next =
      m_Instruction(Found.Next, m_Add(m_Value(Index), m_APInt(Found.Step)));
  if (!match(L.getLoopLatch()->getTerminator(),
             m_Br(m_c_ICmp(Order, Next, m_Value(Found.Bound)),
                  m_SpecificBB(L.getHeader()), m_BasicBlock(Exit))) ||
      Order != CmpInst::ICMP_SLT)
    return std::nullopt;
  Found.Index = dyn_cast<PHINode>(Index);
  if (!Found.Index || Found.Index->getParent() != L.getHeader() ||
      Found.Index->getIncomingValueForBlock(L.getLoopLatch()) != Found.Next ||
      Found.Next->hasNoSignedWrap() || !Found.Step->sgt(1) ||
      !L.isLoopInvariant(Found.Bound))
    return std::nullopt;
  return Found;
}

void version(Loop &L, const Counter &Count, LoopInfo &Loops,
             DominatorTree &Dominators) {
  BasicBlock *Check = L.getLoopPreheader(), *Exit = L.getExitBlock();
  Value *First = Count.Index->getIncomingValueForBlock(Check);
  BasicBlock *Preheader =
      SplitBlock(Check, Check->getTerminator(), &Dominators, &Loops);
  ValueToValueMapTy Copies;
  SmallVector<BasicBlock *> Blocks;
  Loop *Wrapping = cloneLoopWithPreheader(Exit, Check, &L, Copies, ".wrapping",
                                          &Loops, &Dominators, Blocks);
  remapInstructionsInBlocks(Blocks, Copies);
  // The assembler would unroll it as if it could not wrap.
  Wrapping->setLoopAlreadyUnrolled();
  for (PHINode &Result : Exit->phis()) {
    Value *Original = Result.getIncomingValue(0);
    Value *Copy = Copies.lookup(Original);
    Result.addIncoming(Copy ? Copy : Original, Wrapping->getLoopLatch());
  }

  Check->getTerminator()->eraseFromParent();
  IRBuilder<> B(Check);
  APInt Largest = APInt::getSignedMaxValue(Count.Step->getBitWidth());
  Value *Highest = B.CreateBinaryIntrinsic(Intrinsic::smax, First, Count.Bound);
  B.CreateCondBr(B.CreateICmpSLE(Highest, B.getInt(Largest - *Count.Step)),
                 Preheader, Blocks.front());
  Dominators.changeImmediateDominator(Exit, Check);
  Count.Next->setHasNoSignedWrap(true);
}

} // namespace

void versionWrappingLoops(Module &M) {
  runPasses(M, "function(loop-simplify,lcssa)");
  for (Function *Kernel : kernelsOf(M)) {
    DominatorTree Dominators(*Kernel);
    LoopInfo Loops(Dominators);
    for (Loop *L : Loops.getLoopsInPreorder()) {
      if (!isWorthCopying(*L))
        continue;
      for (PHINode &Each : L->getHeader()->phis())
        narrowIndex(Each, *L);
      if (std::optional<Counter> Count = findWrappingCounter(*L))
        version(*L, *Count, Loops, Dominators);
    }
  }
}

} // namespace lanewise::nvptx

#include "llvm-passes/cpu/VectorOperations.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace lanewise {

Value *callVectorOperation(IRBuilderBase &B, const Twine &Name,
                           ArrayRef<Value *> Operands) {
  auto Types = map_to_vector(Operands, [](Value *V) { return V->getType(); });
  std::string Symbol = (Name + "v" + Twine(laneCount(Operands[0]))).str();
  raw_string_ostream(Symbol) << *Types[0]->getScalarType();
  auto *Callee =
      cast<Function>(B.GetInsertBlock()
                         ->getModule()
                         ->getOrInsertFunction(
                             Symbol, FunctionType::get(Types[0], Types, false))
                         .getCallee());
  Callee->setDoesNotAccessMemory();
  Callee->setDoesNotThrow();
  Callee->setWillReturn();
  return B.CreateCall(Callee, Operands);
}

Value *slice(IRBuilderBase &B, Value *Vector, unsigned First, unsigned Count) {
  unsigned Width = laneCount(Vector);
  if (Count == Width)
    return Vector;
  return B.CreateShuffleVector(
      Vector, map_to_vector(seq(First, First + Count),
                            [&](unsigned Lane) { return int(Lane % Width); }));
}

void addFastPath(Instruction &I, Value *Condition,
                 function_ref<Value *(IRBuilder<> &)> Quick) {
  Instruction *Then = nullptr, *Else = nullptr;
  SplitBlockAndInsertIfThenElse(Condition, I.getIterator(), &Then, &Else);
  BasicBlock *Join = I.getParent();
  I.moveBefore(Else->getIterator());
  IRBuilder<> B(Then);
  Value *Result = Quick(B);
  if (I.use_empty())
    return;
  PHINode *Merged = PHINode::Create(I.getType(), 2, "", Join->begin());
  I.replaceAllUsesWith(Merged);
  Merged->addIncoming(Result, Then->getParent());
  Merged->addIncoming(&I, Else->getParent());
}

Value *concatenate(IRBuilderBase &B, ArrayRef<Value *> Pieces) {
  return Pieces.size() == 1 ? Pieces[0] : concatenateVectors(B, Pieces);
}

Value *inPieces(IRBuilderBase &B, ArrayRef<Value *> Operands, unsigned Lanes,
                function_ref<Value *(ArrayRef<Value *>)> Operation) {
  unsigned Width = laneCount(Operands[0]);
  SmallVector<Value *> Results;
  for (unsigned First = 0; First < Width; First += Lanes)
    Results.push_back(Operation(map_to_vector(
        Operands, [&](Value *V) { return slice(B, V, First, Lanes); })));
  return slice(B, concatenate(B, Results), 0, Width);
}

} // namespace lanewise

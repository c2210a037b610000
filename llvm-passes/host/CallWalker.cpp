#include "llvm-passes/host/CallWalker.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace lanewise {

const Function *calleeOf(const CallBase &Call) {
  return dyn_cast<Function>(Call.getCalledOperand());
}

void CallWalker::walk(const Function &Root, Visitor Visit) {
  FunctionSet Visited;
  descend(Root, Visited, Visit);
}

void CallWalker::walkUnvisited(const Function &Root, Visitor Visit) {
  descend(Root, EverVisited, Visit);
}

void CallWalker::descend(const Function &F, FunctionSet &Visited,
                         Visitor Visit) {
  if (!Visited.insert(&F).second)
    return;
  Visit(F, Chain);

  auto [Entry, IsNew] = Calls.try_emplace(&F);
  if (IsNew)
    for (const Instruction &I : instructions(F))
      if (const auto *Call = dyn_cast<CallBase>(&I); Call && calleeOf(*Call))
        Entry->second.push_back(Call);

  // The map may grow below, which moves its vectors but not their elements.
  for (const CallBase *Call : CallChain(Entry->second)) {
    Chain.push_back(Call);
    descend(*calleeOf(*Call), Visited, Visit);
    Chain.pop_back();
  }
}

} // namespace lanewise

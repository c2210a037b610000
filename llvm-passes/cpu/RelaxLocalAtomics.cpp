#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/cpu/loops/LaunchLoops.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace lanewise {
namespace {

bool isLocal(const Value *Address) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Address, Objects, nullptr, /*MaxLookup=*/0);
  return all_of(Objects, [](const Value *Object) {
    const auto *Parameter = dyn_cast<Argument>(Object);
    return Parameter && Parameter->getArgNo() >= LaunchLoops::LocalMemory;
  });
}

} // namespace

void relaxLocalAtomics(Module &M) {
  for (Function &F : M) {
    if (F.getFunctionType() != LaunchLoops::runType(M.getContext()))
      continue;
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (!I.isAtomic() || isa<FenceInst>(I) ||
          !isLocal(I.getOperand(isa<StoreInst>(I) ? 1 : 0)))
        continue;
      if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
        lowerAtomicRMWInst(Update);
      else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
        lowerAtomicCmpXchgInst(Exchange);
      else if (auto *Load = dyn_cast<LoadInst>(&I))
        Load->setAtomic(AtomicOrdering::NotAtomic);
      else
        cast<StoreInst>(I).setAtomic(AtomicOrdering::NotAtomic);
    }
  }
}

} // namespace lanewise

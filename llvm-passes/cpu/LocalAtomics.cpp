// One thread runs a whole work-group, so atomics on its memory need no lock.
// Addresses are easy to follow before vectorization, but the operations must
// stay atomic until the loops are built: each lane and vector sees its own
// value.
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/device/FlattenKernels.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace lanewise {

void markLocalAtomics(Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (I.isAtomic() && !isa<FenceInst>(I) &&
          isInLocalMemory(I.getOperand(isa<StoreInst>(I) ? 1 : 0)))
        setAtomicSyncScopeID(&I, SyncScope::SingleThread);
}

void lowerLocalAtomics(Module &M) {
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (getAtomicSyncScopeID(&I) != SyncScope::SingleThread)
        continue;
      if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
        lowerAtomicRMWInst(Update);
      else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
        lowerAtomicCmpXchgInst(Exchange);
      else if (auto *Load = dyn_cast<LoadInst>(&I))
        Load->setAtomic(AtomicOrdering::NotAtomic);
      else if (auto *Store = dyn_cast<StoreInst>(&I))
        Store->setAtomic(AtomicOrdering::NotAtomic);
    }
  }
}

} // namespace lanewise

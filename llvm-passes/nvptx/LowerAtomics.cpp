// LLVM's NVPTX target ignores the order and scope of `atomicrmw`, and before
// sm_70 it refuses any order on a load or store. So those become relaxed
// operations between fences.
#include "llvm-passes/nvptx/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;

namespace lanewise::nvptx {
namespace {

template <typename Access> void relax(Access &I) {
  AtomicOrdering Order = I.getOrdering();
  I.setOrdering(AtomicOrdering::Monotonic);
  IRBuilder<> B(&I);
  if (Order == AtomicOrdering::SequentiallyConsistent)
    B.CreateFence(Order, I.getSyncScopeID());
  else if (isReleaseOrStronger(Order))
    B.CreateFence(AtomicOrdering::Release, I.getSyncScopeID());
  B.SetInsertPoint(I.getNextNode());
  if (isAcquireOrStronger(Order) && !isa<StoreInst>(I))
    B.CreateFence(AtomicOrdering::Acquire, I.getSyncScopeID());
}

/// The target has an instruction for a sum, but would loop for a difference.
void subtractByAdding(AtomicRMWInst &Update) {
  IRBuilder<> B(&Update);
  Value *Operand = Update.getValOperand();
  if (Update.getOperation() == AtomicRMWInst::FSub) {
    Update.setOperand(1, B.CreateFNeg(Operand));
    Update.setOperation(AtomicRMWInst::FAdd);
  } else if (Update.getOperation() == AtomicRMWInst::Sub) {
    Update.setOperand(1, B.CreateNeg(Operand));
    Update.setOperation(AtomicRMWInst::Add);
  }
}

/// The operation and the kind of its type; empty if `atom` has no such form.
StringRef spell(AtomicRMWInst::BinOp Operation) {
  switch (Operation) {
  case AtomicRMWInst::Xchg:
    return "exch.b";
  case AtomicRMWInst::Add:
    return "add.u";
  case AtomicRMWInst::FAdd:
    return "add.f";
  case AtomicRMWInst::And:
    return "and.b";
  case AtomicRMWInst::Or:
    return "or.b";
  case AtomicRMWInst::Xor:
    return "xor.b";
  case AtomicRMWInst::Min:
    return "min.s";
  case AtomicRMWInst::Max:
    return "max.s";
  case AtomicRMWInst::UMin:
    return "min.u";
  case AtomicRMWInst::UMax:
    return "max.u";
  default:
    return "";
  }
}

/// The target's `atom` has the scope of the device. Its other updates are loops
/// around `atom.cas`, which does keep its scope.
void widenToSystem(AtomicRMWInst &Update) {
  Type *Ty = Update.getType();
  uint64_t Bits = Update.getDataLayout().getTypeSizeInBits(Ty);
  StringRef Operation = spell(Update.getOperation());
  unsigned Space = Update.getPointerAddressSpace();
  if (Operation.empty() || Bits < 32 || Bits > 64 ||
      Space > NVPTXAS::ADDRESS_SPACE_GLOBAL)
    return;
  Value *Address = Update.getPointerOperand();
  InlineAsm *Instruction = InlineAsm::get(
      FunctionType::get(Ty, {Address->getType(), Ty}, false),
      formatv("atom.sys{0}.{1}{2} $0, [$1], $2;", Space ? ".global" : "",
              Operation, Bits)
          .str(),
      formatv("={0},l,{0},~{{memory}", Bits == 32 ? 'r' : 'l').str(),
      /*hasSideEffects=*/true);
  Update.replaceAllUsesWith(IRBuilder<>(&Update).CreateCall(
      Instruction, {Address, Update.getValOperand()}));
  Update.eraseFromParent();
}

void lower(Instruction &I, unsigned Capability) {
  if (auto *Load = dyn_cast<LoadInst>(&I); Load && Capability < 70)
    relax(*Load);
  if (auto *Store = dyn_cast<StoreInst>(&I); Store && Capability < 70)
    relax(*Store);
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    relax(*Update);
    subtractByAdding(*Update);
    if (Update->getSyncScopeID() == SyncScope::System && Capability >= 60)
      widenToSystem(*Update);
  }
}

} // namespace

void lowerAtomics(Module &M) {
  for (Function &F : M)
    for (Instruction *I : to_vector(make_pointer_range(instructions(F))))
      if (I->isAtomic())
        lower(*I, computeCapability(F));
}

} // namespace lanewise::nvptx

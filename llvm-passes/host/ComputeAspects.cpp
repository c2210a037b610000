// A type counts as used only when code computes with it or writes a literal of
// it. Moving one proves nothing: the host ABI passes two floats as a double.
#include "llvm-passes/host/CallWalker.h"
#include "llvm-passes/host/Passes.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

#include <map>
#include <set>

using namespace llvm;

namespace lanewise {
namespace {

constexpr StringLiteral AspectsMetadata = "lanewise.aspects";

bool isPrintf(const User *U) {
  const auto *Call = dyn_cast<CallBase>(U);
  return Call && Call->getCalledOperand()->getName() == "__lanewise_printf";
}

bool computes(const Instruction &I) {
  // C promotes the floats that it passes to printf.
  if (isPrintf(&I) || (isa<FPExtInst>(I) && all_of(I.users(), isPrintf)))
    return false;
  if (const auto *Call = dyn_cast<CallBase>(&I))
    if (const Function *Callee = calleeOf(*Call))
      if (Callee->isDeclaration() && !Callee->hasFnAttribute(FactsAttribute))
        return true;
  return isa<UnaryOperator, BinaryOperator, CmpInst, AtomicRMWInst>(I) ||
         (isa<CastInst>(I) && !isa<BitCastInst>(I)) ||
         any_of(I.operand_values(), IsaPred<ConstantFP>);
}

Type *atomicTypeOf(const Instruction &I) {
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return Store->getValueOperand()->getType();
  if (const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    return Exchange->getNewValOperand()->getType();
  return I.getType();
}

/// The first instruction of one function that needs each aspect.
using AspectUses = std::map<Aspect, const Instruction *>;

AspectUses findUses(const Function &F) {
  AspectUses Uses;
  for (const Instruction &I : instructions(F)) {
    if (I.isAtomic() && !isa<FenceInst>(I) &&
        F.getDataLayout().getTypeSizeInBits(atomicTypeOf(I)) == 64)
      Uses.emplace(Aspect::atomic64, &I);
    if (!computes(I))
      continue;
    auto Note = [&](const Value *V) {
      Type *Scalar = V->getType()->getScalarType();
      if (Scalar->isDoubleTy())
        Uses.emplace(Aspect::fp64, &I);
      else if (Scalar->isHalfTy())
        Uses.emplace(Aspect::fp16, &I);
    };
    Note(&I);
    for_each(I.operand_values(), Note);
  }
  return Uses;
}

void setAspects(Function &F, const std::set<Aspect> &Aspects) {
  SmallVector<Metadata *> Numbers;
  for (Aspect Needed : Aspects)
    Numbers.push_back(ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(F.getContext()), uint32_t(Needed))));
  F.setMetadata(AspectsMetadata, MDNode::get(F.getContext(), Numbers));
}

} // namespace

void computeAspects(Module &Device, Reporter &Diagnostics) {
  DenseMap<const Function *, AspectUses> Uses;
  DenseMap<const Function *, std::set<Aspect>> Declared;
  for (const Function &F : Device) {
    Uses[&F] = findUses(F);
    std::optional<FunctionFacts> Facts = factsOf(F);
    if (Facts && Facts->DeclaredAspects) {
      std::set<Aspect> &Listed = Declared[&F];
      for (uint32_t Number : *Facts->DeclaredAspects)
        Listed.insert(Aspect(Number));
    }
  }

  CallWalker Walker;
  for (Function &F : Device) {
    const bool HasList = Declared.contains(&F);
    if (!HasList && !isDeviceRoot(F))
      continue;
    std::set<Aspect> Needed;
    std::set<Aspect> Mentioned = Declared.lookup(&F);
    Walker.walk(F, [&](const Function &Reached, CallChain Chain) {
      Needed.merge(Declared.lookup(&Reached));
      for (auto [Used, Cause] : Uses[&Reached]) {
        Needed.insert(Used);
        if (HasList && Mentioned.insert(Used).second)
          Diagnostics.report(Severity::Warning, *Cause, Chain,
                             "this needs aspect::" + aspectName(Used) +
                                 ", which the 'device_has' of " +
                                 describe(*factsOf(F)) + " does not list");
      }
    });
    if (isDeviceRoot(F))
      setAspects(F, Needed);
  }
}

std::vector<Aspect> aspectsOf(const Function &F) {
  std::vector<Aspect> Aspects;
  if (const MDNode *Numbers = F.getMetadata(AspectsMetadata))
    for (const MDOperand &Number : Numbers->operands())
      Aspects.push_back(
          Aspect(mdconst::extract<ConstantInt>(Number)->getZExtValue()));
  return Aspects;
}

} // namespace lanewise

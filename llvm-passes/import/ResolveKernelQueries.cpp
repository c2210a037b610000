#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/device/RunPasses.h"
#include "llvm-passes/host/CallWalker.h"
#include "llvm-passes/import/Passes.h"
#include "llvm-passes/import/builtins/BuiltinCall.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace lanewise {
namespace {

constexpr StringLiteral WorkDimensions = "_Z12get_work_dimv";

std::optional<AddressSpace> spaceTestedBy(StringRef Symbol) {
  if (Symbol == "__to_global")
    return GlobalSpace;
  if (Symbol == "__to_local")
    return LocalSpace;
  if (Symbol == "__to_private")
    return PrivateSpace;
  return std::nullopt;
}

bool isQuery(const Function &F) {
  StringRef Symbol = F.getName();
  return F.isDeclaration() && !F.use_empty() &&
         (Symbol == WorkDimensions || Symbol.starts_with("_Z9get_fenceP") ||
          spaceTestedBy(Symbol));
}

/// An export that makes a query has no kernel to answer it, so it is dropped.
void inlineIntoKernels(Module &M) {
  CallWalker Walker;
  for (Function &F : M) {
    if (F.isDeclaration() || isKernel(F))
      continue;
    F.removeFnAttr(Attribute::OptimizeNone);
    F.removeFnAttr(Attribute::NoInline);
    F.addFnAttr(Attribute::AlwaysInline);
    Walker.walk(F, [&](const Function &Reached, CallChain) {
      if (isQuery(Reached))
        F.setLinkage(GlobalValue::InternalLinkage);
    });
  }
  runPasses(M, "always-inline,globaldce,function(sroa)");
}

/// Computes, beside each generic pointer, the address space that it came from.
class SpaceTracker {
public:
  explicit SpaceTracker(Function &Kernel) : Kernel(Kernel) {}

  /// Null if it is not known.
  Value *spaceOf(Value *Pointer) {
    if (Value *Known = Spaces.lookup(Pointer))
      return Known;
    Value *Space = compute(Pointer);
    return Spaces[Pointer] = Space;
  }

private:
  Constant *named(unsigned Space) const {
    return ConstantInt::get(Type::getInt32Ty(Kernel.getContext()), Space);
  }

  Value *compute(Value *Pointer) {
    unsigned Space = Pointer->getType()->getPointerAddressSpace();
    if (Space != GenericSpace)
      return named(Space > GenericSpace ? GlobalSpace : Space);
    if (isa<ConstantData>(Pointer))
      return named(GlobalSpace);
    if (isa<GEPOperator, AddrSpaceCastOperator, BitCastOperator>(Pointer))
      return spaceOf(cast<User>(Pointer)->getOperand(0));
    if (auto *Load = dyn_cast<LoadInst>(Pointer)) {
      bool IsFromHost =
          getUnderlyingObject(Load->getPointerOperand(), 0) == Kernel.getArg(0);
      return IsFromHost ? named(GlobalSpace) : nullptr;
    }
    if (auto *Select = dyn_cast<SelectInst>(Pointer)) {
      Value *IfTrue = spaceOf(Select->getTrueValue());
      Value *IfFalse = spaceOf(Select->getFalseValue());
      return IfTrue && IfFalse ? IRBuilder<>(Select).CreateSelect(
                                     Select->getCondition(), IfTrue, IfFalse)
                               : nullptr;
    }
    auto *Phi = dyn_cast<PHINode>(Pointer);
    return Phi ? merge(*Phi) : nullptr;
  }

  Value *merge(PHINode &Phi) {
    PHINode *Merged = IRBuilder<>(&Phi).CreatePHI(named(0)->getType(), 2);
    Spaces[&Phi] = Merged;
    for (auto [Incoming, Block] : zip(Phi.incoming_values(), Phi.blocks())) {
      Value *Space = spaceOf(Incoming);
      if (!Space)
        return nullptr;
      Merged->addIncoming(Space, Block);
    }
    return Merged;
  }

  Function &Kernel;
  DenseMap<Value *, Value *> Spaces;
};

Value *answer(CallInst &Call, StringRef Symbol) {
  Function &Kernel = *Call.getFunction();
  if (!isKernel(Kernel))
    return nullptr;
  IRBuilder<> B(&Call);
  if (Symbol == WorkDimensions)
    return B.CreateLoad(B.getInt32Ty(), Kernel.getArg(0));
  Value *Space = SpaceTracker(Kernel).spaceOf(Call.getArgOperand(0));
  if (!Space)
    return nullptr;
  auto Is = [&](AddressSpace Tested) {
    return B.CreateICmpEQ(Space, B.getInt32(Tested));
  };
  if (std::optional<AddressSpace> Tested = spaceTestedBy(Symbol))
    return B.CreateSelect(
        Is(*Tested),
        B.CreateAddrSpaceCast(Call.getArgOperand(0), Call.getType()),
        Constant::getNullValue(Call.getType()));
  constexpr uint32_t LocalFence = 1, GlobalFence = 2;
  return B.CreateSelect(Is(LocalSpace), B.getInt32(LocalFence),
                        B.getInt32(GlobalFence));
}

} // namespace

Error resolveKernelQueries(Module &M) {
  if (none_of(M, isQuery))
    return Error::success();
  inlineIntoKernels(M);
  for (Function &Query : make_filter_range(M, isQuery))
    for (User *U : make_early_inc_range(Query.users())) {
      auto *Call = dyn_cast<CallInst>(U);
      if (!Call)
        continue;
      Value *Answer = answer(*Call, Query.getName());
      if (!Answer)
        return createStringError(
            "cannot tell the address space of a pointer in '" +
            Call->getFunction()->getName() +
            "'; to_global, to_local, to_private and get_fence need one that "
            "has not been kept in memory");
      Call->replaceAllUsesWith(Answer);
      Call->eraseFromParent();
    }
  return Error::success();
}

} // namespace lanewise

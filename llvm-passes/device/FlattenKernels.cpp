#include "llvm-passes/device/FlattenKernels.h"

#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/ForwardClosureCopies.h"
#include "llvm-passes/device/MathFunctions.h"
#include "llvm-passes/device/MemoryScopes.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/device/RunPasses.h"
#include "llvm-passes/device/SeparateScopes.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace lanewise {
namespace {

void forceInlining(Module &M) {
  removeFromUsedLists(M, [](Constant *) { return true; });
  for (GlobalObject &Global : M.global_objects()) {
    auto *F = dyn_cast<Function>(&Global);
    if (Global.isDeclaration())
      continue;
    Global.setComdat(nullptr);
    Global.setVisibility(GlobalValue::DefaultVisibility);
    Global.setLinkage(F && isKernel(*F) ? GlobalValue::ExternalLinkage
                                        : GlobalValue::InternalLinkage);
    if (!F)
      continue;
    F->removeFnAttr(Attribute::OptimizeNone);
    F->removeFnAttr(Attribute::NoInline);
    if (!isKernel(*F) && !isWorkItemScope(*F))
      F->addFnAttr(Attribute::AlwaysInline);
    for (User *U : F->users())
      if (auto *Call = dyn_cast<CallBase>(U))
        Call->removeFnAttr(Attribute::NoInline);
  }
}

bool hasInlinableCall(Module &M) {
  return any_of(M, [](Function &F) {
    return !F.isDeclaration() && !isKernel(F) &&
           F.hasFnAttribute(Attribute::AlwaysInline) &&
           any_of(F.users(), IsaPred<CallBase>);
  });
}

void createLocalVariables(Function &Kernel) {
  replaceCalls(
      Kernel, Builtin::StaticLocalMemory, [](IRBuilder<> &, CallInst &Call) {
        auto Argument = [&](unsigned Index) {
          return cast<ConstantInt>(Call.getArgOperand(Index))->getZExtValue();
        };
        return createLocalVariable(*Call.getModule(), Argument(0), Argument(1));
      });
}

/// Inlining says that calls leave `__restrict` memory alone, but other
/// work-items write to it while this one waits.
void restoreSynchronization(Function &Kernel) {
  for (Instruction &I : instructions(Kernel)) {
    std::optional<Builtin> Kind = builtinOf(&I);
    if (I.isAtomic() || (Kind && isGroupOperation(*Kind))) {
      I.setMetadata(LLVMContext::MD_noalias, nullptr);
      I.setMetadata(LLVMContext::MD_alias_scope, nullptr);
    }
  }
}

bool writesTo(Function &Kernel, const Argument &Closure) {
  return any_of(instructions(Kernel), [&](Instruction &I) {
    SmallVector<const Value *> Objects;
    if (auto *Store = dyn_cast<StoreInst>(&I))
      getUnderlyingObjects(Store->getPointerOperand(), Objects);
    else if (auto *Fill = dyn_cast<MemIntrinsic>(&I))
      getUnderlyingObjects(Fill->getDest(), Objects);
    return is_contained(Objects, &Closure);
  });
}

/// Work-items share the closure, so one that changes a `mutable` member needs
/// its own copy.
void protectClosure(Function &Kernel) {
  if (Kernel.arg_size() != 1)
    return;
  Argument &Closure = *Kernel.getArg(0);
  if (writesTo(Kernel, Closure)) {
    IRBuilder<> B(&Kernel.getEntryBlock(), Kernel.getEntryBlock().begin());
    uint64_t Bytes = Closure.getDereferenceableBytes();
    Align Alignment = Closure.getParamAlign().valueOrOne();
    AllocaInst *Copy = B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Bytes));
    Copy->setAlignment(Alignment);
    Closure.replaceAllUsesWith(Copy);
    B.CreateMemCpy(Copy, Alignment, &Closure, Alignment, Bytes);
  }
  Closure.addAttr(Attribute::NoAlias);
  Closure.addAttr(Attribute::ReadOnly);
}

} // namespace

bool isInLocalMemory(const Value *Address) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Address, Objects, nullptr, /*MaxLookup=*/0);
  return all_of(Objects, [](const Value *Object) {
    const auto *Global = dyn_cast<GlobalVariable>(Object);
    return builtinOf(Object) == Builtin::LocalMemory ||
           (Global && Global->hasAttribute(LocalAttribute));
  });
}

GlobalVariable *createLocalVariable(Module &M, uint64_t Bytes,
                                    uint64_t Alignment) {
  Type *Ty = ArrayType::get(Type::getInt8Ty(M.getContext()), Bytes);
  auto *Variable = new GlobalVariable(M, Ty, /*isConstant=*/false,
                                      GlobalValue::InternalLinkage,
                                      UndefValue::get(Ty), "local");
  Variable->setAlignment(Align(Alignment));
  Variable->addAttribute(LocalAttribute);
  return Variable;
}

void flattenKernels(Module &M) {
  bool IsSanitized = any_of(M, [](const Function &F) {
    return F.hasFnAttribute(Attribute::SanitizeAddress);
  });
  forceInlining(M);
  describeBuiltins(M);
  canonicalizeMath(M);
  // Inlining can reveal the target of a call through a constant pointer. The
  // bound stops at recursion, which only linking can have brought about.
  constexpr unsigned MaxRounds = 8;
  unsigned Round = 0;
  do
    runPasses(M, "globaldce,function(sroa,lower-expect),always-inline,"
                 "globaldce,function(sroa,instsimplify,simplifycfg)");
  while (hasInlinableCall(M) && ++Round < MaxRounds);

  noteMemoryScopes(M);
  // Their functions are dead once separateScopes has inlined them.
  bool HasScopes = any_of(M, isWorkItemScope);
  for (Function *Kernel : kernelsOf(M)) {
    if (IsSanitized)
      Kernel->addFnAttr(Attribute::SanitizeAddress);
    protectClosure(*Kernel);
    forwardClosureCopies(*Kernel);
    separateScopes(*Kernel);
    createLocalVariables(*Kernel);
    restoreSynchronization(*Kernel);
  }
  if (HasScopes)
    runPasses(M, "globaldce");
}

} // namespace lanewise

// A thread that runs one small work-item has too few loads in flight to use a
// GPU's bandwidth. The work-items of a range are independent, so a coarse
// kernel interleaves several, instruction by instruction. What does not depend
// on the id is computed once for them all.
#include "formats/PtxImage.h"
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/nvptx/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanewise::nvptx {
namespace {

/// A longer body has enough work of its own, and would run out of registers.
constexpr size_t MaxVaryingInstructions = 64;
/// One that moves more has enough in flight, and would thrash the cache.
constexpr uint64_t MaxVaryingBytes = 32;

using InstructionSet = SetVector<Instruction *>;

/// Moves the kernel's code to `void(ptr closure, i64 fastest_id)`.
Function *extractBody(Function &Kernel) {
  LLVMContext &C = Kernel.getContext();
  auto *Signature = FunctionType::get(
      Type::getVoidTy(C), {PointerType::getUnqual(C), Type::getInt64Ty(C)},
      false);
  Function *Body = Function::Create(Signature, GlobalValue::InternalLinkage,
                                    "body", Kernel.getParent());
  Body->splice(Body->end(), &Kernel);
  Body->setSubprogram(Kernel.getSubprogram());
  Kernel.setSubprogram(nullptr);
  Kernel.getArg(0)->replaceAllUsesWith(Body->getArg(0));
  replaceCalls(*Body, Builtin::GlobalId, [&](IRBuilder<> &, CallInst &Call) {
    return cast<Constant>(Call.getArgOperand(0))->isNullValue()
               ? Body->getArg(1)
               : nullptr;
  });
  return Body;
}

/// Whether one execution can serve several work-items that agree on its
/// operands, and several may be reordered.
bool canInterleave(const Instruction &I) {
  if (isa<AllocaInst>(I) || I.isAtomic() || I.isVolatile())
    return false;
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || isa<AssumeInst, NoAliasScopeDeclInst>(Call))
    return true;
  if (std::optional<Builtin> Kind = builtinOf(Call))
    return Kind <= Builtin::GlobalOffset;
  return isa<IntrinsicInst>(Call) && Call->doesNotAccessMemory() &&
         !Call->isConvergent();
}

size_t workOf(const InstructionSet &Part, Function &Body) {
  constexpr size_t LoopWeight = 4;
  LoopInfo Loops{DominatorTree(Body)};
  size_t Work = 0;
  for (Instruction *I : Part)
    Work += Loops.getLoopFor(I->getParent()) ? LoopWeight : 1;
  return Work;
}

uint64_t bytesMoved(const InstructionSet &By) {
  uint64_t Bytes = 0;
  for (Instruction *I : By)
    if (isa<LoadInst, StoreInst>(I))
      Bytes += I->getDataLayout().getTypeStoreSize(getLoadStoreType(I));
  return Bytes;
}

/// What depends on the fastest id; nothing if the body is not worth coarsening
/// or its work-items may take different paths.
InstructionSet findVarying(Function &Body) {
  if (!all_of(instructions(Body), canInterleave))
    return {};
  InstructionSet Varying;
  auto AddUsers = [&](Value *V) {
    for (User *U : V->users())
      Varying.insert(cast<Instruction>(U));
  };
  AddUsers(Body.getArg(1));
  for (size_t Next = 0; Next != Varying.size(); ++Next)
    AddUsers(Varying[Next]);
  if (workOf(Varying, Body) > MaxVaryingInstructions ||
      bytesMoved(Varying) > MaxVaryingBytes ||
      any_of(Varying, [](Instruction *I) { return I->isTerminator(); }))
    return {};
  return Varying;
}

Value *nthId(IRBuilder<> &B, Value *First, Value *N) {
  Value *Step = B.CreateMul(createQuery(B, Builtin::LocalSize, 0), N, "",
                            /*HasNUW=*/true, /*HasNSW=*/true);
  return B.CreateAdd(First, Step, "", /*HasNUW=*/true, /*HasNSW=*/true);
}

void interleave(Function &Body) {
  InstructionSet Varying = findVarying(Body);
  IRBuilder<> B(&Body.getEntryBlock().front());
  for (unsigned N = PtxCoarseness - 1; N != 0; --N) {
    ValueToValueMapTy Copies;
    Copies[Body.getArg(1)] = nthId(B, Body.getArg(1), B.getInt64(N));
    for (Instruction *I : Varying) {
      Instruction *Copy = I->clone();
      Copy->insertAfter(I->getIterator());
      Copies[I] = Copy;
    }
    for (Instruction *I : Varying)
      RemapInstruction(cast<Instruction>(Copies[I]), Copies,
                       RF_NoModuleLevelChanges | RF_IgnoreMissingLocals);
  }
}

/// Writes a kernel as a series of calls to bodies.
class Guards {
public:
  explicit Guards(Function &Kernel)
      : Kernel(Kernel), B(newBlock()), Done(newBlock()) {
    ReturnInst::Create(B.getContext(), Done);
    for (unsigned D = 1; D < kernelDimensions(Kernel); ++D)
      require(isInside(createQuery(B, Builtin::GlobalId, D), D), Done);
  }

  void runOne(Function &Body) {
    Value *Id = createQuery(B, Builtin::GlobalId, 0);
    require(isInside(Id, 0), Done);
    run(Body, Id);
    B.CreateBr(Done);
    finish();
  }

  /// Only in the last block of a row does a thread have fewer.
  void runSeveral(Function &Interleaved, Function &Body) {
    Value *First = createQuery(B, Builtin::GlobalId, 0);
    BasicBlock *Fewer = newBlock(), *Loop = newBlock();
    require(isInside(nthId(B, First, B.getInt64(PtxCoarseness - 1)), 0), Fewer);
    run(Interleaved, First);
    B.CreateBr(Done);

    BranchInst::Create(Loop, Fewer);
    B.SetInsertPoint(Loop);
    PHINode *Id = B.CreatePHI(B.getInt64Ty(), 2);
    require(isInside(Id, 0), Done);
    run(Body, Id);
    Id->addIncoming(First, Fewer);
    Id->addIncoming(nthId(B, Id, B.getInt64(1)), B.GetInsertBlock());
    MDNode *Once =
        MDNode::get(B.getContext(),
                    MDString::get(B.getContext(), "llvm.loop.unroll.disable"));
    MDNode *Hints = MDNode::getDistinct(B.getContext(), {nullptr, Once});
    Hints->replaceOperandWith(0, Hints);
    B.CreateBr(Loop)->setMetadata(LLVMContext::MD_loop, Hints);
    finish();
  }

private:
  BasicBlock *newBlock() {
    return BasicBlock::Create(Kernel.getContext(), "", &Kernel);
  }

  Value *isInside(Value *Id, unsigned Dimension) {
    Value *Index =
        B.CreateSub(Id, createQuery(B, Builtin::GlobalOffset, Dimension));
    return B.CreateICmpULT(Index,
                           createQuery(B, Builtin::GlobalSize, Dimension));
  }

  void require(Value *Condition, BasicBlock *Otherwise) {
    BasicBlock *Then = newBlock();
    B.CreateCondBr(Condition, Then, Otherwise);
    B.SetInsertPoint(Then);
  }

  void run(Function &Body, Value *Id) {
    Calls.push_back(B.CreateCall(&Body, {Kernel.getArg(0), Id}));
  }

  void finish() {
    for (CallInst *Call : Calls) {
      InlineFunctionInfo Unused;
      InlineFunction(*Call, Unused);
    }
  }

  Function &Kernel;
  IRBuilder<> B;
  BasicBlock *Done;
  SmallVector<CallInst *, 2> Calls;
};

void addCoarseKernel(Function &Kernel, Function &Body) {
  ValueToValueMapTy Unused;
  Function *Interleaved = CloneFunction(&Body, Unused);
  interleave(*Interleaved);
  Function *Coarse =
      Function::Create(Kernel.getFunctionType(), Kernel.getLinkage(), "coarse",
                       Kernel.getParent());
  Coarse->copyAttributesFrom(&Kernel);
  Coarse->copyMetadata(&Kernel, 0);
  Coarse->addFnAttr(CoarseAttribute, Kernel.getName());
  Guards(*Coarse).runSeveral(*Interleaved, Body);
  Interleaved->eraseFromParent();
}

} // namespace

void guardRanges(Module &M) {
  for (Function *Kernel : kernelsOf(M)) {
    if (kernelForm(*Kernel) != KernelForm::Range)
      continue;
    Function *Body = extractBody(*Kernel);
    DISubprogram *DebugInfo = Body->getSubprogram();
    if (!DebugInfo && !findVarying(*Body).empty())
      addCoarseKernel(*Kernel, *Body);
    Guards(*Kernel).runOne(*Body);
    Body->eraseFromParent();
    Kernel->setSubprogram(DebugInfo);
  }
  foldQueries(M);
}

} // namespace lanewise::nvptx

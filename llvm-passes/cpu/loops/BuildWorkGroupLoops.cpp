// Each region between barriers is copied into a loop over the work-group's
// vectors. A value that crosses a barrier first becomes a variable: a region
// sets it on entry, and saves it when it leaves for another.
#include "formats/CpuImage.h"
#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/cpu/loops/LaunchLoops.h"
#include "llvm-passes/cpu/loops/Regions.h"
#include "llvm-passes/device/FlattenKernels.h"
#include "llvm-passes/device/RunPasses.h"
#include "llvm-passes/device/Simplify.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Hands out parts of a block of memory.
struct Arena {
  uint64_t Bytes = 0;
  Align Strictest;

  uint64_t allocate(uint64_t Size, Align Alignment) {
    if (Alignment.value() > CpuMemoryAlignment)
      reportFatalUsageError("a kernel's variable is aligned to more than " +
                            Twine(CpuMemoryAlignment) + " bytes");
    Strictest = std::max(Strictest, Alignment);
    Bytes = alignTo(Bytes, Alignment) + Size;
    return Bytes - Size;
  }
  uint64_t alignedBytes() const { return alignTo(Bytes, Strictest); }
};

class LoopBuilder {
public:
  explicit LoopBuilder(Function &Kernel)
      : Kernel(Kernel), Layout(Kernel.getDataLayout()), Cut(Kernel),
        B(Kernel.getContext()) {}

  void run();

private:
  /// A value that crosses barriers.
  struct Carried {
    /// Where the kernel's code finds it.
    AllocaInst *Variable = nullptr;
    /// Where it waits: a shared variable, or an offset in the vector's state.
    AllocaInst *Shared = nullptr;
    uint64_t Offset = 0;
    /// For a recomputed value, a detached copy with its original operands.
    unique_value Recipe;
  };

  void createRunFunction();
  void placeMemory();
  void demoteCrossingValues();
  void emitRegion(unsigned Index, ArrayRef<BasicBlock *> Starts);
  void emitVector(const Region &R, ValueToValueMapTy &SharedValues,
                  function_ref<void(unsigned)> Leave);
  void restore(const Region &R, ValueToValueMapTy &Values);
  void save(const Region &From, const Region &To);
  void answerQueries(BasicBlock &Block);
  Value *vectorState(uint64_t Offset);
  Align stateAlignment(Type *Ty) const {
    return std::min(Layout.getABITypeAlign(Ty), Align(64));
  }
  void exportKernel();

  Function &Kernel;
  const DataLayout &Layout;
  Regions Cut;
  IRBuilder<> B;
  Function *Run = nullptr;
  std::optional<LaunchLoops> Loops;

  /// Scratch holds the fixed part, then each vector's state.
  Arena Fixed{0, Align(CpuMemoryAlignment)};
  Arena PerVector;
  MapVector<Instruction *, Carried> Values;
  /// Private arrays that live in each vector's state.
  MapVector<AllocaInst *, uint64_t> VectorArrays;
  /// Where a vector that may stray keeps the region it waits to enter.
  uint64_t WaitingOffset = 0;
};

void LoopBuilder::createRunFunction() {
  LLVMContext &Context = Kernel.getContext();
  Run = Function::Create(LaunchLoops::runType(Context),
                         GlobalValue::InternalLinkage, "", Kernel.getParent());
  Run->takeName(&Kernel);
  for (Attribute Setting : Kernel.getAttributes().getFnAttrs())
    if (Setting.isStringAttribute() &&
        !Setting.getKindAsString().starts_with("lanewise-"))
      Run->addFnAttr(Setting);
  Run->setDoesNotThrow();
  Run->setUWTableKind(UWTableKind::Async);
  Run->setSubprogram(Kernel.getSubprogram());
  for (Argument &Parameter : Run->args())
    if (Parameter.getType()->isPointerTy())
      Parameter.addAttr(Attribute::NoAlias);
  for (auto Aligned : {LaunchLoops::LocalMemory, LaunchLoops::Scratch})
    Run->addParamAttr(Aligned, Attribute::getWithAlignment(
                                   Context, Align(CpuMemoryAlignment)));
  if (!Kernel.arg_empty()) {
    Run->addParamAttrs(
        LaunchLoops::Closure,
        AttrBuilder(Context, Kernel.getAttributes().getParamAttrs(0)));
    Kernel.getArg(0)->replaceAllUsesWith(Run->getArg(LaunchLoops::Closure));
  }
  B.SetInsertPoint(BasicBlock::Create(Context, "entry", Run));
}

void LoopBuilder::placeMemory() {
  auto InScratch = [&](uint64_t Bytes, Align Alignment) {
    return B.CreateInBoundsPtrAdd(Run->getArg(LaunchLoops::Scratch),
                                  B.getInt64(Fixed.allocate(Bytes, Alignment)));
  };
  for (GlobalVariable &Global : Kernel.getParent()->globals()) {
    auto InKernel = [&](Use &U) {
      auto *I = dyn_cast<Instruction>(U.getUser());
      return I && I->getFunction() == &Kernel;
    };
    if (Global.hasAttribute(LocalAttribute) && any_of(Global.uses(), InKernel))
      Global.replaceUsesWithIf(
          InScratch(Layout.getTypeAllocSize(Global.getValueType()),
                    Global.getAlign().valueOrOne()),
          InKernel);
  }

  uint64_t StackBytes = 0;
  for (Instruction &I : make_early_inc_range(Kernel.getEntryBlock())) {
    auto *Variable = dyn_cast<AllocaInst>(&I);
    if (!Variable || !Variable->hasMetadata(PrivateMetadata))
      continue;
    uint64_t Bytes = *Variable->getAllocationSize(Layout);
    if (Cut.All.size() > 1) {
      VectorArrays[Variable] = PerVector.allocate(Bytes, Variable->getAlign());
    } else if (StackBytes + Bytes > MaxPrivateStackBytes) {
      Variable->replaceAllUsesWith(InScratch(Bytes, Variable->getAlign()));
      Variable->eraseFromParent();
    } else {
      StackBytes += Bytes;
    }
  }
}

void LoopBuilder::demoteCrossingValues() {
  for (const Region &R : Cut.All)
    for (Instruction *I : R.LiveIn)
      Values.try_emplace(I);
  for (auto &[I, Carry] : Values) {
    Type *Ty = I->getType();
    switch (Cut.Crossings.at(I)) {
    case Crossing::Recomputed:
      Carry.Recipe.reset(I->clone());
      break;
    case Crossing::Shared:
      Carry.Shared = B.CreateAlloca(Ty, nullptr, I->getName() + ".shared");
      break;
    case Crossing::PerVector:
      Carry.Offset =
          PerVector.allocate(Layout.getTypeAllocSize(Ty), stateAlignment(Ty));
    }
    Carry.Variable = B.CreateAlloca(Ty, nullptr, I->getName());
  }

  for (auto &[I, Carry] : Values) {
    DenseMap<BasicBlock *, Value *> Reloads;
    for (Use &U : make_early_inc_range(I->uses())) {
      auto *User = cast<Instruction>(U.getUser());
      auto *Phi = dyn_cast<PHINode>(User);
      BasicBlock *Block = Phi ? Phi->getIncomingBlock(U) : User->getParent();
      if (!Block || Block == I->getParent())
        continue;
      Value *&Reload = Reloads[Block];
      if (!Reload)
        Reload = new LoadInst(I->getType(), Carry.Variable, "", false,
                              Carry.Variable->getAlign(),
                              Block->getFirstInsertionPt());
      U.set(Reload);
    }
    new StoreInst(I, Carry.Variable, false, Carry.Variable->getAlign(),
                  *I->getInsertionPointAfterDef());
  }
  if (!Cut.StayTogether)
    WaitingOffset = PerVector.allocate(4, Align(4));
}

Value *LoopBuilder::vectorState(uint64_t Offset) {
  Value *Index =
      B.CreateZExt(Loops->answer(Builtin::SubGroupId), B.getInt64Ty());
  Value *State = B.CreateInBoundsGEP(
      ArrayType::get(B.getInt8Ty(), PerVector.alignedBytes()),
      Run->getArg(LaunchLoops::Scratch), Index);
  return B.CreateInBoundsPtrAdd(State,
                                B.getInt64(Fixed.alignedBytes() + Offset));
}

/// `Restored` has the addresses of private arrays, and the shared values.
void LoopBuilder::restore(const Region &R, ValueToValueMapTy &Restored) {
  for (Instruction *I : R.LiveIn) {
    const Carried &Carry = Values[I];
    if (Carry.Recipe) {
      Instruction *Copy =
          B.Insert(cast<Instruction>(*Carry.Recipe).clone(), I->getName());
      RemapInstruction(Copy, Restored,
                       RF_IgnoreMissingLocals | RF_NoModuleLevelChanges);
      Restored[I] = Copy;
    } else if (!Carry.Shared) {
      Restored[I] =
          B.CreateAlignedLoad(I->getType(), vectorState(Carry.Offset),
                              stateAlignment(I->getType()), I->getName());
    }
    B.CreateStore(Restored[I], Carry.Variable);
  }
}

void LoopBuilder::save(const Region &From, const Region &To) {
  for (Instruction *I : To.LiveIn) {
    const Carried &Carry = Values[I];
    if (Carry.Recipe || !From.Blocks.contains(I->getParent()))
      continue;
    B.CreateAlignedStore(B.CreateLoad(I->getType(), Carry.Variable),
                         Carry.Shared ? Carry.Shared
                                      : vectorState(Carry.Offset),
                         stateAlignment(I->getType()));
  }
}

void LoopBuilder::answerQueries(BasicBlock &Block) {
  IRBuilderBase::InsertPointGuard Guard(B);
  for (Instruction &I : make_early_inc_range(Block)) {
    std::optional<Builtin> Kind = builtinOf(&I);
    if (!Kind || !isQuery(*Kind))
      continue;
    B.SetInsertPoint(&I);
    Value *Answer = Loops->answer(
        *Kind, hasDimension(*Kind)
                   ? cast<ConstantInt>(I.getOperand(0))->getZExtValue()
                   : 0);
    I.replaceAllUsesWith(B.CreateTrunc(Answer, I.getType(), "", true, true));
    I.eraseFromParent();
  }
}

/// `Leave` is told of each way out: the next region, or the number of regions.
void LoopBuilder::emitVector(const Region &R, ValueToValueMapTy &Restored,
                             function_ref<void(unsigned)> Leave) {
  ValueToValueMapTy Copies;
  for (auto [Variable, Offset] : VectorArrays)
    Copies[Variable] = Restored[Variable] = vectorState(Offset);
  restore(R, Restored);

  SmallVector<BasicBlock *> Blocks;
  for (BasicBlock *Block : R.Blocks)
    Copies[Block] =
        Blocks.emplace_back(CloneBasicBlock(Block, Copies, "", Run));
  B.CreateBr(Blocks.front());
  answerQueries(*B.GetInsertBlock());
  for (BasicBlock *Copy : Blocks)
    for (PHINode &Phi : Copy->phis())
      Phi.removeIncomingValueIf(
          [&](unsigned I) {
            return !R.Blocks.contains(Phi.getIncomingBlock(I));
          },
          /*DeletePHIIfEmpty=*/false);
  remapInstructionsInBlocks(Blocks, Copies);

  auto *Done = BasicBlock::Create(B.getContext(), "vector.end", Run);
  for (auto [Block, Copy] : zip(R.Blocks, Blocks)) {
    answerQueries(*Copy);
    std::optional<unsigned> Next =
        isa<ReturnInst>(Block->getTerminator())
            ? Cut.All.size()
            : Cut.regionEnteredAt(Block->getSingleSuccessor());
    if (!Next)
      continue;
    Copy->getTerminator()->eraseFromParent();
    B.SetInsertPoint(Copy);
    if (*Next != Cut.All.size())
      save(R, Cut.All[*Next]);
    Leave(*Next);
    B.CreateBr(Done);
  }
  B.SetInsertPoint(Done);
}

/// Vectors that wait at different barriers go on from the earliest.
void LoopBuilder::emitRegion(unsigned Index, ArrayRef<BasicBlock *> Starts) {
  const Region &R = Cut.All[Index];
  B.SetInsertPoint(Starts[Index]);
  ValueToValueMapTy Restored;
  for (Instruction *I : R.LiveIn)
    if (AllocaInst *Shared = Values[I].Shared)
      Restored[I] = B.CreateLoad(I->getType(), Shared, I->getName());
  Type *Id = B.getInt32Ty();
  Value *NextRegion =
      IRBuilder<>(&Run->getEntryBlock(), Run->getEntryBlock().begin())
          .CreateAlloca(Id, nullptr, "next");
  B.CreateStore(B.getInt32(Cut.All.size()), NextRegion);

  SmallSetVector<unsigned, 4> Exits;
  Loops->forEachVector([&] {
    Value *Waiting = Cut.StayTogether ? NextRegion : vectorState(WaitingOffset);
    auto *Skip = BasicBlock::Create(B.getContext(), "vector.next", Run);
    if (!Cut.StayTogether && Index != 0) {
      auto *Resume = BasicBlock::Create(B.getContext(), "resume", Run);
      B.CreateCondBr(
          B.CreateICmpEQ(B.CreateLoad(Id, Waiting), B.getInt32(Index)), Resume,
          Skip);
      B.SetInsertPoint(Resume);
    }
    emitVector(R, Restored, [&](unsigned Next) {
      B.CreateStore(B.getInt32(Next), Waiting);
      Exits.insert(Next);
    });
    B.CreateBr(Skip);
    B.SetInsertPoint(Skip);
    if (!Cut.StayTogether)
      B.CreateStore(B.CreateBinaryIntrinsic(Intrinsic::umin,
                                            B.CreateLoad(Id, NextRegion),
                                            B.CreateLoad(Id, Waiting)),
                    NextRegion);
  });

  if (!Cut.StayTogether || Exits.empty())
    Exits.insert_range(seq<unsigned>(1, Cut.All.size() + 1));
  SwitchInst *Dispatch =
      B.CreateSwitch(B.CreateLoad(Id, NextRegion), Starts[Exits.back()]);
  for (unsigned Next : drop_end(Exits))
    Dispatch->addCase(B.getInt32(Next), Starts[Next]);
}

void LoopBuilder::exportKernel() {
  uint32_t Width = subGroupSize(Kernel).Value;
  Constant *Fields = ConstantStruct::getAnon(
      {Run,
       B.getInt32(
           Kernel.getFnAttributeAsParsedInteger(ReportedSizeAttribute, Width)),
       B.getInt32(Width), B.getInt64(Fixed.alignedBytes()),
       B.getInt64(PerVector.alignedBytes()),
       B.getInt64(Kernel.getFnAttributeAsParsedInteger(WorkBoundAttribute))});
  new GlobalVariable(*Run->getParent(), Fields->getType(), /*isConstant=*/true,
                     GlobalValue::ExternalLinkage, Fields,
                     CpuKernelSymbolPrefix + Run->getName());
}

void LoopBuilder::run() {
  createRunFunction();
  placeMemory();
  demoteCrossingValues();
  for (Instruction &I : make_early_inc_range(Kernel.getEntryBlock()))
    if (isa<AllocaInst>(I))
      I.moveBefore(Run->getEntryBlock(), Run->getEntryBlock().begin());

  Loops.emplace(B, Kernel);
  Loops->forEachGroup([&] {
    SmallVector<BasicBlock *> Starts;
    for (unsigned Index = 0; Index <= Cut.All.size(); ++Index)
      Starts.push_back(BasicBlock::Create(B.getContext(), "region", Run));
    B.CreateBr(Starts.front());
    for (unsigned Index = 0; Index != Cut.All.size(); ++Index)
      emitRegion(Index, Starts);
    B.SetInsertPoint(Starts.back());
  });
  B.CreateRetVoid();

  exportKernel();
  Values.clear();
  Kernel.eraseFromParent();
}

} // namespace

void buildWorkGroupLoops(Module &M) {
  normalizeControlFlow(M);
  SmallVector<Constant *> LocalVariables;
  for (GlobalVariable &Global : M.globals())
    if (Global.hasAttribute(LocalAttribute))
      LocalVariables.push_back(&Global);
  convertUsersOfConstantsToInstructions(LocalVariables);

  for (Function *Kernel : kernelsOf(M))
    if (!Kernel->hasFnAttribute(ExportAttribute))
      LoopBuilder(*Kernel).run();
  runPasses(M, "function(mem2reg,simplifycfg),globaldce");
}

} // namespace lanewise

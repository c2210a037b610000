// A hierarchical kernel's work-group scope has to seem to run once. Here every
// work-item follows its control flow and computes its values, which are the
// same for all. Only its effects on memory are left to the group's leader.
//
// A variable of that scope stays in registers unless work-items write to it or
// index it, and otherwise goes to local memory. Barriers then separate the
// three kinds of access: reads by all, writes by the leader, work-item code.
#include "llvm-passes/device/SeparateScopes.h"

#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/FlattenKernels.h"
#include "llvm-passes/device/RunPasses.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanewise {
namespace {

constexpr StringLiteral GroupMarker = "__lanewise_work_group_scope";
constexpr StringLiteral ItemMarker = "__lanewise_work_item_scope";
constexpr StringLiteral ReservePrivate = "__lanewise_reserve_private";
constexpr StringLiteral PrivateMemory = "__lanewise_private_memory";
/// Returns its argument. SROA leaves alone a variable that is passed to it.
constexpr StringLiteral Pin = "lanewise.pin";
/// On an alloca of which each work-item has its own.
constexpr StringLiteral OwnMetadata = "lanewise.own";

SmallVector<CallInst *> callsNamed(const Function &Caller, StringRef Name) {
  SmallVector<CallInst *> Calls;
  if (Function *Callee = Caller.getParent()->getFunction(Name))
    for (User *U : Callee->users())
      if (cast<CallInst>(U)->getFunction() == &Caller)
        Calls.push_back(cast<CallInst>(U));
  return Calls;
}

SmallVector<CallInst *> workItemScopesIn(Function &F) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I))
      if (Call->getCalledFunction() &&
          isWorkItemScope(*Call->getCalledFunction()))
        Calls.push_back(Call);
  return Calls;
}

void replace(Instruction &Old, Value *New) {
  Old.replaceAllUsesWith(New);
  Old.eraseFromParent();
}

Value *pin(Value *Address, Instruction *Before) {
  Type *Pointer = Address->getType();
  return IRBuilder<>(Before).CreateCall(
      Before->getModule()->getOrInsertFunction(Pin, Pointer, Pointer), Address);
}

void pinVariablesOf(Function &Items) {
  for (Instruction *I : to_vector(make_pointer_range(instructions(Items)))) {
    if (isa<AllocaInst>(I)) {
      I->setMetadata(OwnMetadata, MDNode::get(I->getContext(), {}));
      pin(I, &*Items.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    } else if (isa<StoreInst, MemIntrinsic>(I)) {
      Use &Written = I->getOperandUse(isa<StoreInst>(I));
      Written.set(pin(Written, I));
    }
  }
}

bool isShared(const Instruction &I) {
  std::optional<Builtin> Kind = builtinOf(&I);
  return Kind && isGroupOperation(*Kind);
}

bool hasEffect(const Instruction &I) {
  if (std::optional<Builtin> Kind = builtinOf(&I))
    return Kind == Builtin::Printf;
  const auto *Hint = dyn_cast<IntrinsicInst>(&I);
  return I.mayWriteToMemory() && !(Hint && Hint->isAssumeLikeIntrinsic());
}

bool readsVariable(const Instruction &I) {
  if (!isa<LoadInst>(I))
    return false;
  const Value *Object = getUnderlyingObject(I.getOperand(0));
  const auto *Global = dyn_cast<GlobalVariable>(Object);
  return !isa<Argument>(Object) && !(Global && Global->isConstant());
}

class Separator {
public:
  explicit Separator(Function &Kernel)
      : Kernel(Kernel), M(*Kernel.getParent()), Layout(M.getDataLayout()) {}

  void run();

private:
  enum class Access { Read, Leader, Items };

  void inlineWorkItemScopes();
  void shareVariables();
  void layOutPrivateMemory();
  void leaveLoopsToLeader();
  void leaveEffectsToLeader();
  void leaveToLeader(BasicBlock &Before, ArrayRef<BasicBlock *> Blocks);
  bool followsConflict(Instruction &I, Access Kind) const;
  void placeBarriers();

  Function &Kernel;
  Module &M;
  const DataLayout &Layout;
  /// The blocks of the work-group scope that every work-item runs.
  SetVector<BasicBlock *> Common;
  /// A branch stands for the leader's or work-items' code that follows it.
  MapVector<Instruction *, Access> Accesses;
};

void Separator::inlineWorkItemScopes() {
  SmallVector<CallInst *> Scopes = workItemScopesIn(Kernel);
  for (CallInst *Call : Scopes) {
    BasicBlock *Own = SplitBlock(Call->getParent(), Call);
    SplitBlock(Own, Call->getNextNode());
  }
  Common.insert_range(make_pointer_range(Kernel));
  for (CallInst *Call : Scopes) {
    Common.remove(Call->getParent());
    Accesses[Call->getParent()->getSinglePredecessor()->getTerminator()] =
        Access::Items;
    // Other kernels may call the original.
    ValueToValueMapTy Unused;
    Function *Items = CloneFunction(Call->getCalledFunction(), Unused);
    callsNamed(*Items, ItemMarker).front()->eraseFromParent();
    pinVariablesOf(*Items);
    Call->setCalledFunction(Items);
    InlineFunctionInfo Info;
    InlineFunction(*Call, Info);
    Items->eraseFromParent();
  }
}

void Separator::shareVariables() {
  runPasses(Kernel, "sroa<preserve-cfg>");
  for (CallInst *Call : callsNamed(Kernel, Pin))
    replace(*Call, Call->getArgOperand(0));
  for (Instruction &I : make_early_inc_range(instructions(Kernel)))
    if (I.isLifetimeStartOrEnd())
      I.eraseFromParent();
  for (Instruction &I : make_early_inc_range(Kernel.getEntryBlock()))
    if (auto *Variable = dyn_cast<AllocaInst>(&I))
      if (!Variable->hasMetadata(OwnMetadata))
        replace(I, createLocalVariable(M, *Variable->getAllocationSize(Layout),
                                       Variable->getAlign().value()));
}

void Separator::layOutPrivateMemory() {
  uint64_t Bytes = 0;
  Align Strictest;
  for (CallInst *Call : callsNamed(Kernel, ReservePrivate)) {
    Align Alignment(cast<ConstantInt>(Call->getArgOperand(1))->getZExtValue());
    uint64_t Offset = alignTo(Bytes, Alignment);
    Bytes = Offset + cast<ConstantInt>(Call->getArgOperand(0))->getZExtValue();
    Strictest = std::max(Strictest, Alignment);
    replace(*Call, ConstantInt::get(Call->getType(), Offset));
  }
  IRBuilder<> B(&Kernel.getEntryBlock().front());
  AllocaInst *Block = B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Bytes));
  Block->setAlignment(Strictest);
  for (CallInst *Call : callsNamed(Kernel, PrivateMemory))
    replace(*Call, Block);
}

/// Control enters the blocks only from `Before`, and leaves from the last.
void Separator::leaveToLeader(BasicBlock &Before,
                              ArrayRef<BasicBlock *> Blocks) {
  BasicBlock *After = SplitBlock(Blocks.back(), Blocks.back()->getTerminator());
  Common.insert(&Before);
  Common.insert(After);
  SmallPtrSet<BasicBlock *, 8> Inside(from_range, Blocks);
  Common.set_subtract(Inside);

  auto IsOutside = [&](const Use &U) {
    return !Inside.contains(cast<Instruction>(U.getUser())->getParent());
  };
  SmallVector<Instruction *> Results;
  for (BasicBlock *Block : Blocks)
    for (Instruction &I : *Block)
      if (any_of(I.uses(), IsOutside))
        Results.push_back(&I);
  for (Instruction *Result : Results) {
    Type *Ty = Result->getType();
    Value *Slot = createLocalVariable(M, Layout.getTypeAllocSize(Ty),
                                      Layout.getABITypeAlign(Ty).value());
    Result->replaceUsesWithIf(IRBuilder<>(&After->front()).CreateLoad(Ty, Slot),
                              IsOutside);
    IRBuilder<>(Blocks.back()->getTerminator()).CreateStore(Result, Slot);
  }

  Instruction *Entry = Before.getTerminator();
  IRBuilder<> B(Entry);
  Accesses[B.CreateCondBr(B.CreateIsNull(linearLocalId(B)),
                          Entry->getSuccessor(0), After)] = Access::Leader;
  Entry->eraseFromParent();
}

/// A whole loop needs no barrier in each iteration.
void Separator::leaveLoopsToLeader() {
  struct Serial {
    SmallVector<BasicBlock *> Blocks;
    BasicBlock *Exiting;
  };
  SmallVector<Serial> Found;
  LoopInfo Loops((DominatorTree(Kernel)));
  for (SmallVector<Loop *> Pending(Loops.begin(), Loops.end());
       !Pending.empty();) {
    Loop *L = Pending.pop_back_val();
    auto Has = [&](auto Test) {
      return any_of(L->blocks(),
                    [&](BasicBlock *Block) { return any_of(*Block, Test); });
    };
    if (L->getLoopPredecessor() && L->getExitingBlock() && L->getExitBlock() &&
        !Has([&](Instruction &I) {
          return !Common.contains(I.getParent()) || isShared(I);
        }) &&
        (Has(hasEffect) || Has(readsVariable)))
      Found.push_back({to_vector(L->blocks()), L->getExitingBlock()});
    else
      append_range(Pending, L->getSubLoops());
  }

  for (auto &[Blocks, Exiting] : Found) {
    auto IsOutside = [&](BasicBlock *Block) {
      return !is_contained(Blocks, Block);
    };
    BasicBlock *Before = SplitBlockPredecessors(
        Blocks.front(), *find_if(predecessors(Blocks.front()), IsOutside), "");
    Blocks.push_back(SplitBlockPredecessors(
        *find_if(successors(Exiting), IsOutside), Exiting, ""));
    leaveToLeader(*Before, Blocks);
  }
}

void Separator::leaveEffectsToLeader() {
  SmallVector<Instruction *> Effects;
  for (BasicBlock *Block : Common)
    for (Instruction &I : *Block)
      if (hasEffect(I))
        Effects.push_back(&I);
  for (Instruction *I : Effects) {
    BasicBlock *Before = I->getParent();
    BasicBlock *Own = SplitBlock(Before, I);
    Common.insert(SplitBlock(Own, I->getNextNode()));
    leaveToLeader(*Before, Own);
  }
}

bool Separator::followsConflict(Instruction &I, Access Kind) const {
  SmallPtrSet<BasicBlock *, 16> Seen;
  SmallVector<std::pair<BasicBlock *, Instruction *>> Pending{
      {I.getParent(), I.getPrevNode()}};
  while (!Pending.empty()) {
    auto [Block, Earlier] = Pending.pop_back_val();
    while (Earlier && !Accesses.contains(Earlier))
      Earlier = Earlier->getPrevNode();
    if (Earlier && (Kind == Access::Items || Accesses.lookup(Earlier) != Kind))
      return true;
    if (!Earlier)
      for (BasicBlock *From : predecessors(Block))
        if (Seen.insert(From).second)
          Pending.emplace_back(From, From->getTerminator());
  }
  return false;
}

void Separator::placeBarriers() {
  for (BasicBlock *Block : Common)
    for (Instruction &I : *Block)
      if (readsVariable(I))
        Accesses[&I] = Access::Read;
  for (auto [I, Kind] : Accesses) {
    IRBuilder<> B(I);
    if (followsConflict(*I, Kind))
      createBarrier(B, GroupScope::WorkGroup);
  }
}

void Separator::run() {
  inlineWorkItemScopes();
  shareVariables();
  layOutPrivateMemory();
  leaveLoopsToLeader();
  leaveEffectsToLeader();
  placeBarriers();
}

} // namespace

bool isWorkItemScope(const Function &F) {
  return !F.isDeclaration() && any_of(F.getEntryBlock(), [](const auto &I) {
    const auto *Call = dyn_cast<CallInst>(&I);
    return Call && Call->getCalledOperand()->getName() == ItemMarker;
  });
}

void separateScopes(Function &Kernel) {
  for (CallInst *Marker : callsNamed(Kernel, GroupMarker)) {
    Marker->eraseFromParent();
    Separator(Kernel).run();
  }
  if (!workItemScopesIn(Kernel).empty())
    reportFatalUsageError("parallel_for_work_item may be called only from the "
                          "work-group scope of parallel_for_work_group");
}

} // namespace lanewise

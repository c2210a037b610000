#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/device/EmbeddedBitcode.h"
#include "llvm-passes/device/MathFunctions.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/device/RunPasses.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanewise {
namespace {

// ccache overlooks embedded files, unless a source mentions __TIME__.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc23-extensions"
constexpr unsigned char Bitcode[] = {
#embed "Elementary.bc"
};
#pragma clang diagnostic pop

/// With more, the code would take long to build and overflow the CPU's caches.
constexpr size_t MaxCallsInKernel = 48;

/// Empty unless the instruction may be a math function.
StringRef mathName(const Instruction &I) {
  if (I.getOpcode() == Instruction::FRem)
    return "fmod";
  const auto *Call = dyn_cast<CallInst>(&I);
  StringRef Name = Call && Call->getCalledFunction()
                       ? mathNameOf(*Call->getCalledFunction())
                       : "";
  return findMathFunction(Name) ||
                 is_contained({"frexp", "ilogb", "ldexp"}, Name)
             ? Name
             : "";
}

/// The first call of that function on the same operand, in the same block.
Instruction *findSibling(Instruction &I, StringRef Name) {
  if (isa<Constant>(I.getOperand(0)))
    return nullptr;
  Instruction *First = nullptr;
  for (User *U : I.getOperand(0)->users())
    if (auto *Other = cast<Instruction>(U);
        Other->getParent() == I.getParent() && mathName(*Other) == Name &&
        (!First || Other->comesBefore(First)))
      First = Other;
  return First;
}

struct Site {
  Instruction *Call;
  /// The cosine that goes with a sine, or null.
  Instruction *Cosine = nullptr;

  std::string inlineName() const {
    StringRef Math = Cosine ? "sincos" : mathName(*Call);
    std::string Name = "lanewise.inline.";
    raw_string_ostream(Name)
        << Math << (Math == "pow" && Call->hasApproxFunc() ? ".fast." : ".")
        << *Call->getOperand(0)->getType();
    return Name;
  }
};

SmallVector<Site> findSites(Function &Kernel) {
  SmallVector<Site> Sites;
  for (Instruction &I : instructions(Kernel)) {
    StringRef Name = mathName(I);
    bool IsFirst =
        (Name == "sin" || Name == "cos") && findSibling(I, Name) == &I;
    Instruction *Partner =
        IsFirst ? findSibling(I, Name == "sin" ? "cos" : "sin") : nullptr;
    if (!Name.empty() && !(Partner && Name == "cos"))
      Sites.push_back({&I, Partner});
  }
  return Sites;
}

CallInst *redirect(Site Old, const Function &Definition) {
  Instruction &I = *Old.Call;
  IRBuilder<> B(Old.Cosine && Old.Cosine->comesBefore(&I) ? Old.Cosine : &I);
  SmallVector<Value *> Arguments(isa<CallInst>(I) ? cast<CallInst>(I).args()
                                                  : I.operands());
  // LLVM's frexp returns the exponent that C's stores.
  bool GivesPair = I.getType()->isStructTy();
  Type *Second = GivesPair ? B.getInt32Ty() : I.getType();
  if (GivesPair || Old.Cosine) {
    BasicBlock &Entry = I.getFunction()->getEntryBlock();
    Arguments.push_back(
        IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(Second));
  }
  CallInst *Call =
      B.CreateCall(I.getModule()->getOrInsertFunction(
                       Definition.getName(), Definition.getFunctionType()),
                   Arguments);
  Value *Result = Call;
  if (GivesPair)
    Result = B.CreateInsertValue(
        B.CreateInsertValue(PoisonValue::get(I.getType()), Call, 0),
        B.CreateLoad(Second, Arguments.back()), 1);
  if (Old.Cosine) {
    Old.Cosine->replaceAllUsesWith(B.CreateLoad(Second, Arguments.back()));
    Old.Cosine->eraseFromParent();
  }
  I.replaceAllUsesWith(Result);
  I.eraseFromParent();
  return Call;
}

bool hasFusedMultiplyAdd(const Function &Kernel) {
  return is_contained(
      split(Kernel.getFnAttribute("target-features").getValueAsString(), ','),
      "+fma");
}

} // namespace

void inlineMath(Module &M) {
  std::unique_ptr<Module> Library;
  SmallVector<CallInst *> Redirected;
  for (Function *Kernel : kernelsOf(M)) {
    if (!hasFusedMultiplyAdd(*Kernel))
      continue;
    SmallVector<std::pair<Site, Function *>> Calls;
    for (Site Each : findSites(*Kernel)) {
      if (!Library)
        Library = openEmbeddedBitcode(Bitcode, M);
      if (Function *Definition = Library->getFunction(Each.inlineName()))
        Calls.emplace_back(Each, Definition);
    }
    if (Calls.size() <= MaxCallsInKernel)
      for (auto [Call, Definition] : Calls)
        Redirected.push_back(redirect(Call, *Definition));
  }
  if (Redirected.empty())
    return;

  linkNeeded(M, std::move(Library));
  for (CallInst *Call : Redirected) {
    InlineFunctionInfo Info;
    InlineFunction(*Call, Info);
  }
  runPasses(M, "globaldce,function(mem2reg)");
}

} // namespace lanewise

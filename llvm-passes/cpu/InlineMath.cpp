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
std::string inlineName(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  StringRef Math = I.getOpcode() == Instruction::FRem ? "fmod"
                   : Call && Call->getCalledFunction()
                       ? mathNameOf(*Call->getCalledFunction())
                       : "";
  if (!findMathFunction(Math) &&
      !is_contained({"frexp", "ilogb", "ldexp"}, Math))
    return "";
  std::string Name = "lanewise.inline.";
  raw_string_ostream(Name) << Math
                           << (Math == "pow" && I.hasApproxFunc() ? ".fast."
                                                                  : ".")
                           << *I.getOperand(0)->getType();
  return Name;
}

CallInst *redirect(Instruction &I, const Function &Definition) {
  IRBuilder<> B(&I);
  auto *Old = dyn_cast<CallInst>(&I);
  SmallVector<Value *> Arguments(Old ? Old->args() : I.operands());
  // LLVM's frexp returns the exponent that C's stores.
  bool GivesPair = I.getType()->isStructTy();
  if (GivesPair) {
    BasicBlock &Entry = I.getFunction()->getEntryBlock();
    Arguments.push_back(
        IRBuilder<>(&Entry, Entry.begin()).CreateAlloca(B.getInt32Ty()));
  }
  CallInst *Call =
      B.CreateCall(I.getModule()->getOrInsertFunction(
                       Definition.getName(), Definition.getFunctionType()),
                   Arguments);
  I.replaceAllUsesWith(
      GivesPair
          ? B.CreateInsertValue(
                B.CreateInsertValue(PoisonValue::get(I.getType()), Call, 0),
                B.CreateLoad(B.getInt32Ty(), Arguments.back()), 1)
          : Call);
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
    SmallVector<std::pair<Instruction *, Function *>> Calls;
    for (Instruction &I : instructions(Kernel)) {
      std::string Name = inlineName(I);
      if (Name.empty())
        continue;
      if (!Library)
        Library = openEmbeddedBitcode(Bitcode, M);
      if (Function *Definition = Library->getFunction(Name))
        Calls.emplace_back(&I, Definition);
    }
    if (Calls.size() <= MaxCallsInKernel)
      for (auto [Call, Definition] : Calls)
        Redirected.push_back(redirect(*Call, *Definition));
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

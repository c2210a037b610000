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

std::string inlineName(const Instruction &I) {
  std::string Name = "lanewise.inline.";
  raw_string_ostream(Name) << mathFunctionOf(I)->Name
                           << (mathFunctionOf(I)->Name == "pow" &&
                                       I.hasApproxFunc()
                                   ? ".fast."
                                   : ".")
                           << *I.getType();
  return Name;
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
    SmallVector<std::pair<CallInst *, Function *>> Calls;
    for (Instruction &I : instructions(Kernel)) {
      if (!isa<CallInst>(I) || !mathFunctionOf(I))
        continue;
      if (!Library)
        Library = openEmbeddedBitcode(Bitcode, M);
      if (Function *Definition = Library->getFunction(inlineName(I)))
        Calls.emplace_back(cast<CallInst>(&I), Definition);
    }
    if (Calls.size() > MaxCallsInKernel)
      continue;
    for (auto [Call, Definition] : Calls) {
      Call->setCalledFunction(M.getOrInsertFunction(
          Definition->getName(), Definition->getFunctionType()));
      Redirected.push_back(Call);
    }
  }
  if (Redirected.empty())
    return;

  linkNeeded(M, std::move(Library));
  for (CallInst *Call : Redirected) {
    InlineFunctionInfo Info;
    InlineFunction(*Call, Info);
  }
  runPasses(M, "globaldce");
}

} // namespace lanewise

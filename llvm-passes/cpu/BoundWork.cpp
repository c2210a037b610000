#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/MathFunctions.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/device/Simplify.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

constexpr uint64_t Unbounded = UINT64_MAX;

uint64_t workOf(const Instruction &I) {
  constexpr uint64_t MathCallWork = 50;
  if (mathFunctionOf(I))
    return MathCallWork;
  if (const auto *Bulk = dyn_cast<MemIntrinsic>(&I)) {
    const auto *Length = dyn_cast<ConstantInt>(Bulk->getLength());
    return Length ? Length->getZExtValue() : Unbounded;
  }
  std::optional<Builtin> Kind = builtinOf(&I);
  bool Known = isa<IntrinsicInst>(I) || (Kind && Kind != Builtin::Printf);
  return isa<CallInst>(I) && !Known ? Unbounded : 1;
}

uint64_t workOf(Function &Kernel) {
  DominatorTree Dominators(Kernel);
  LoopInfo Loops(Dominators);
  TargetLibraryInfoImpl LibraryFacts(Kernel.getParent()->getTargetTriple());
  TargetLibraryInfo Library(LibraryFacts);
  AssumptionCache Assumptions(Kernel);
  ScalarEvolution Evolution(Kernel, Library, Assumptions, Dominators, Loops);

  uint64_t Total = 0;
  for (BasicBlock &Block : Kernel) {
    uint64_t Work = 0;
    for (Instruction &I : Block)
      Work = SaturatingAdd(Work, workOf(I));
    for (Loop *L = Loops.getLoopFor(&Block); L; L = L->getParentLoop()) {
      uint64_t Trips = Evolution.getSmallConstantMaxTripCount(L);
      Work = SaturatingMultiply(Work, Trips ? Trips : Unbounded);
    }
    Total = SaturatingAdd(Total, Work);
  }
  return Total;
}

} // namespace

void boundWork(Module &M) {
  normalizeControlFlow(M);
  for (Function *Kernel : kernelsOf(M))
    if (uint64_t Work = workOf(*Kernel); Work != Unbounded)
      Kernel->addFnAttr(WorkBoundAttribute, std::to_string(Work));
}

} // namespace lanewise

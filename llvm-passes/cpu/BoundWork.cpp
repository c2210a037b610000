#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/InstructionCosts.h"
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

#include <cmath>

using namespace llvm;

namespace lanewise {
namespace {

constexpr uint64_t Unbounded = UINT64_MAX;

bool isBounded(const Instruction &I) {
  if (const auto *Bulk = dyn_cast<MemIntrinsic>(&I))
    return isa<ConstantInt>(Bulk->getLength());
  std::optional<Builtin> Kind = builtinOf(&I);
  return !isa<CallInst>(I) || isa<IntrinsicInst>(I) || mathFunctionOf(I) ||
         (Kind && Kind != Builtin::Printf);
}

uint64_t workOf(const BasicBlock &Block, const InstructionCosts &Costs) {
  constexpr double InstructionsPerCycle = 3;
  if (!all_of(Block, isBounded))
    return Unbounded;
  double Cycles = 0;
  for (const Instruction &I : Block)
    Cycles += Costs.throughputOf(I);
  return std::ceil(std::min(Cycles * InstructionsPerCycle, 0x1p62));
}

uint64_t workOf(Function &Kernel) {
  DominatorTree Dominators(Kernel);
  LoopInfo Loops(Dominators);
  TargetLibraryInfoImpl LibraryFacts(Kernel.getParent()->getTargetTriple());
  TargetLibraryInfo Library(LibraryFacts);
  AssumptionCache Assumptions(Kernel);
  ScalarEvolution Evolution(Kernel, Library, Assumptions, Dominators, Loops);

  Target Cpu = nativeCpuTarget(vectorSetOf(Kernel));
  RowLoops Rows(Kernel);
  InstructionCosts Costs(Kernel, Cpu, subGroupSize(Kernel).Value, Rows);

  uint64_t Total = 0;
  for (BasicBlock &Block : Kernel) {
    uint64_t Work = workOf(Block, Costs);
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

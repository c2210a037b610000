#include "llvm-passes/cpu/ArrangeWorkItems.h"
#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/device/Simplify.h"
#include "llvm-passes/device/SizeCostModel.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

bool observesSubGroups(const Instruction &I) {
  // Volatile accesses are how code from CUDA relies on lockstep.
  if (I.isVolatile())
    return true;
  std::optional<Builtin> Kind = builtinOf(&I);
  if (Kind && isGroupOperation(*Kind))
    return scopeOf(cast<CallInst>(I)) == GroupScope::SubGroup;
  return Kind && *Kind >= Builtin::SubGroupLocalId &&
         *Kind <= Builtin::SubGroupSize;
}

/// Whether a run of `Width` linear local ids can span two rows.
bool spansRows(const Function &Kernel, unsigned Width) {
  if (kernelForm(Kernel) != KernelForm::NdRange || Width == 1 ||
      kernelDimensions(Kernel) == 1)
    return false;
  std::optional<WorkGroupSize> Local = requiredWorkGroupSize(Kernel);
  return !Local || ((*Local)[0] % Width != 0 && (*Local)[1] * (*Local)[2] != 1);
}

} // namespace

void chooseVectorWidths(Module &M) {
  normalizeControlFlow(M);
  for (Function *Kernel : kernelsOf(M)) {
    SubGroupSize Size = subGroupSize(*Kernel);
    Kernel->addFnAttr(ReportedSizeAttribute, Size.str());
    if (any_of(instructions(*Kernel), observesSubGroups)) {
      if (spansRows(*Kernel, Size.Value))
        Kernel->addFnAttr(FlatGroupAttribute);
    } else if (Kernel->hasFnAttribute(NamedSizeAttribute)) {
      arrangeWorkItems(*Kernel);
    }
  }
}

} // namespace lanewise

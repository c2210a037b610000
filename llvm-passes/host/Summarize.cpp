#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/host/CallWalker.h"
#include "llvm-passes/host/Passes.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Before inlining, a scope may not be a constant yet.
bool maySynchronizeWorkGroup(const Instruction &I) {
  std::optional<Builtin> Kind = builtinOf(&I);
  if (!Kind || !isGroupOperation(*Kind))
    return false;
  const auto &Call = cast<CallInst>(I);
  if (Kind == Builtin::Ballot || Kind == Builtin::Shuffle)
    return false;
  return !isa<ConstantInt>(Call.getArgOperand(0)) ||
         scopeOf(Call) == GroupScope::WorkGroup;
}

bool isExternal(const Function &F) {
  return F.hasFnAttribute(ExportAttribute) || F.hasFnAttribute(ImportAttribute);
}

template <typename Record>
Record describeFunction(const Function &F, const FunctionFacts &Facts,
                        CallWalker &Walker) {
  Record Result;
  Result.Symbol = F.getName();
  Result.SourceName = Facts.Name;
  Result.Size = subGroupSize(F);
  Result.SizeOrigin = subGroupSizeOrigin(F);
  Result.Aspects = aspectsOf(F);
  Walker.walk(F, [&](const Function &Reached, CallChain Chain) {
    if (!Chain.empty() && isExternal(Reached))
      Result.Calls.push_back(Reached.getName().str());
  });
  return Result;
}

KernelRecord describeKernel(const Function &F, CallWalker &Walker) {
  const FunctionFacts Facts = *factsOf(F);
  auto Kernel = describeFunction<KernelRecord>(F, Facts, Walker);
  Kernel.Form = kernelForm(F);
  Kernel.Dimensions = kernelDimensions(F);
  Kernel.RequiredWorkGroupSize =
      requiredWorkGroupSize(F).value_or(WorkGroupSize{});
  Kernel.IsFreeFunction = Facts.Kernel->IsFreeFunction;
  if (Kernel.IsFreeFunction) {
    for (const ValueLayout &Layout : Facts.Abi->Parameters)
      Kernel.Arguments.push_back({Layout.ClosureOffset, Layout.Size});
    Kernel.ClosureSize = Facts.Kernel->ClosureSize;
  }
  // Launch properties can give one function object several sizes, which makes
  // several kernels of one name. Only a default must agree between files.
  Kernel.IsMergeable =
      Facts.IsMergeable && Facts.SizeOrigin == SubGroupSizeOrigin::None;
  return Kernel;
}

ExportRecord describeExport(const Function &F, CallWalker &Walker) {
  auto Export = describeFunction<ExportRecord>(F, *factsOf(F), Walker);
  Export.IsMergeable = F.isWeakForLinker();
  Walker.walk(F, [&](const Function &Reached, CallChain) {
    Export.UsesBarriers |=
        any_of(instructions(Reached), maySynchronizeWorkGroup);
    Export.UsesLocalMemory |= is_contained(
        {"__lanewise_local_memory", "__lanewise_static_local_memory"},
        Reached.getName());
  });
  return Export;
}

} // namespace

CodeSummary summarize(const Module &Device) {
  CodeSummary Summary;
  Summary.SourceFile = Device.getSourceFileName();
  CallWalker Walker;
  for (const Function &F : Device) {
    if (isKernel(F))
      Summary.Kernels.push_back(describeKernel(F, Walker));
    else if (F.hasFnAttribute(ExportAttribute))
      Summary.Exports.push_back(describeExport(F, Walker));
    else if (F.hasFnAttribute(ImportAttribute))
      Summary.Imports.push_back(F.getName().str());
  }
  // All other variables are internal.
  for (const GlobalVariable &Shared : Device.globals()) {
    if (Shared.hasLocalLinkage())
      continue;
    auto &Records = Shared.isConstant() ? Summary.SpecializationConstants
                                        : Summary.DeviceGlobals;
    Records.push_back({Shared.getName().str(),
                       uint32_t(Device.getDataLayout().getTypeAllocSize(
                           Shared.getValueType()))});
  }
  return Summary;
}

} // namespace lanewise

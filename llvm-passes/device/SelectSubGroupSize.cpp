#include "llvm-passes/device/SelectSubGroupSize.h"

#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/FlattenKernels.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/device/Simplify.h"
#include "llvm-passes/device/SizeCostModel.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Whether the kernel meets code that is compiled apart from it.
bool crossesImages(Function &Kernel) {
  return Kernel.hasFnAttribute(ExportAttribute) ||
         any_of(instructions(Kernel), [](Instruction &I) {
           auto *Call = dyn_cast<CallInst>(&I);
           return Call && Call->hasFnAttr(ImportAttribute);
         });
}

SizeChoice choose(Function &Kernel, const Target &T,
                  function_ref<Function &(Function &)> OptimizedCopy) {
  SubGroupSize Requested = subGroupSize(Kernel);
  SubGroupSizeOrigin Origin = subGroupSizeOrigin(Kernel);
  if (Requested.isNumber())
    return {Requested.Value, Origin == SubGroupSizeOrigin::Flag
                                 ? "set by -fsycl-default-sub-group-size"
                                 : "the kernel requires it"};
  if (T.SubGroupSizes.empty())
    return {0, "'" + Requested.str() + "' stays open until a device is known"};
  if (Requested.Value == SubGroupSize::Primary)
    return {T.PrimarySubGroupSize,
            Origin == SubGroupSizeOrigin::None
                ? "the target's primary size, which is the default"
                : "the target's primary size"};
  if (T.SubGroupSizes.size() == 1)
    return {T.PrimarySubGroupSize, "automatic; the target has no other size"};
  if (crossesImages(Kernel))
    return {
        T.PrimarySubGroupSize,
        "automatic; code that is compiled apart agrees on the primary size"};
  SizeChoice Choice = chooseSize(OptimizedCopy(Kernel), T);
  return {Choice.Size, "automatic; " + Choice.Reason};
}

} // namespace

std::vector<SubGroupSelection> selectSubGroupSizes(Module &M, const Target &T) {
  flattenKernels(M);
  // The cost model needs optimised code, but each target optimises in its own
  // way, so the model gets a copy.
  std::unique_ptr<Module> Optimized;
  auto OptimizedCopy = [&](Function &Kernel) -> Function & {
    if (!Optimized) {
      Optimized = CloneModule(M);
      simplifyKernels(*Optimized);
      normalizeControlFlow(*Optimized);
    }
    return *Optimized->getFunction(Kernel.getName());
  };

  std::vector<SubGroupSelection> Selections;
  for (Function *Kernel : kernelsOf(M)) {
    auto [Size, Reason, Cycles] = choose(*Kernel, T, OptimizedCopy);
    bool Supported = T.supportsSubGroupSize(Size);
    if (!Supported)
      Reason = "the target supports only " +
               join(map_range(T.SubGroupSizes,
                              [](uint32_t N) { return std::to_string(N); }),
                    ", ");
    Selections.push_back({Kernel->getName().str(), subGroupSize(*Kernel), Size,
                          Supported, Reason});
    if (!Supported) {
      Kernel->eraseFromParent();
    } else if (Size != 0) {
      if (!subGroupSize(*Kernel).isNumber())
        Kernel->addFnAttr(NamedSizeAttribute);
      setSubGroupSize(*Kernel, {Size}, subGroupSizeOrigin(*Kernel));
      replaceCalls(
          *Kernel, Builtin::SubGroupMaxSize,
          [&](IRBuilder<> &B, CallInst &) { return B.getInt32(Size); });
    }
  }
  return Selections;
}

} // namespace lanewise

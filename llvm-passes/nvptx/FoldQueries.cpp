#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/DescribeLaunch.h"
#include "llvm-passes/device/PortableIR.h"
#include "llvm-passes/nvptx/Passes.h"

#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise::nvptx {
namespace {

constexpr Builtin Queries[] = {Builtin::GlobalId,     Builtin::GlobalSize,
                               Builtin::GlobalOffset, Builtin::LocalId,
                               Builtin::LocalSize,    Builtin::GroupId,
                               Builtin::GroupCount};

bool isSize(Builtin Kind) {
  return Kind == Builtin::GlobalSize || Kind == Builtin::LocalSize ||
         Kind == Builtin::GroupCount;
}

Value *answer(IRBuilder<> &B, Builtin Kind, uint64_t Dimension) {
  Function &Kernel = *B.GetInsertBlock()->getParent();
  if (Dimension >= kernelDimensions(Kernel) ||
      kernelForm(Kernel) == KernelForm::SingleTask)
    return B.getInt64(isSize(Kind));
  if (Kind == Builtin::GlobalOffset && !Kernel.hasFnAttribute(WideIdsAttribute))
    return B.getInt64(0);
  if (std::optional<WorkGroupSize> Size = requiredWorkGroupSize(Kernel);
      Size && Kind == Builtin::LocalSize &&
      kernelForm(Kernel) == KernelForm::NdRange)
    return B.getInt64((*Size)[Dimension]);
  return createQuery(B, Kind, Dimension);
}

} // namespace

void foldQueries(Module &M) {
  for (Function *Kernel : kernelsOf(M))
    for (Builtin Kind : Queries)
      replaceCalls(*Kernel, Kind, [&](IRBuilder<> &B, CallInst &Call) {
        Value *Asked = Call.getArgOperand(0);
        if (auto *Known = dyn_cast<ConstantInt>(Asked))
          return answer(B, Kind, Known->getZExtValue());
        Value *Result = B.getInt64(isSize(Kind));
        for (unsigned D = 0; D != 3; ++D) {
          Value *IsAsked = B.CreateICmpEQ(Asked, B.getInt32(D));
          Result = B.CreateSelect(IsAsked, answer(B, Kind, D), Result);
        }
        return Result;
      });
}

} // namespace lanewise::nvptx

#include "llvm-passes/device/SelectSubGroupSize.h"
#include "llvm-passes/host/Passes.h"

#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanewise {
namespace {

constexpr StringLiteral RemarkName = "lanewise-sub-group-size";

bool lacksASize(const Module &Device, const Target &T) {
  return any_of(make_filter_range(Device, isKernel), [&](const Function &F) {
    SubGroupSize Size = subGroupSize(F);
    return Size.isNumber() && !T.supportsSubGroupSize(Size.Value);
  });
}

} // namespace

void reportSubGroupSizes(const Module &Device, ArrayRef<Target> Targets,
                         Reporter &Diagnostics) {
  const bool WantsRemarks =
      Device.getContext().getDiagHandlerPtr()->isPassedOptRemarkEnabled(
          RemarkName);
  for (const Target &T : Targets) {
    // Selecting optimises the kernels, which takes time.
    if (!WantsRemarks && !lacksASize(Device, T))
      continue;
    for (const SubGroupSelection &Selected :
         selectSubGroupSizes(*CloneModule(Device), T)) {
      const FunctionFacts Kernel =
          *factsOf(*Device.getFunction(Selected.Kernel));
      const std::string Size = Selected.Size ? std::to_string(Selected.Size)
                                             : Selected.Requested.str();
      if (!Selected.Supported)
        Diagnostics.report(Severity::Warning, Kernel.Position,
                           describe(Kernel) + " is left out for " + T.Name +
                               ": it has sub-group size " + Size + ", and " +
                               Selected.Reason);
      else if (WantsRemarks)
        Diagnostics.report(Severity::Remark, Kernel.Position,
                           describe(Kernel) + " has sub-group size " + Size +
                               " on " + T.Name + ": " + Selected.Reason +
                               " [-Rpass=" + RemarkName + "]");
    }
  }
}

} // namespace lanewise

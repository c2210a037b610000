#include "formats/LinkCheck.h"
#include "llvm-passes/host/CallWalker.h"
#include "llvm-passes/host/Passes.h"

#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanewise {
namespace {

std::string describeSize(const FunctionFacts &Facts) {
  std::string Text = "sub-group size " + Facts.Size.str();
  if (Facts.SizeOrigin == SubGroupSizeOrigin::Flag)
    return Text + " from -fsycl-default-sub-group-size";
  return Facts.SizeOrigin == SubGroupSizeOrigin::None ? Text + " by default"
                                                      : Text;
}

/// An import that states no size has the default of the file that defines it,
/// which only the link can know.
bool hasKnownSize(const Function &F, const FunctionFacts &Facts) {
  // A free-function kernel may also be called as an ordinary function.
  if (Facts.Kernel && !Facts.IsExternal)
    return false;
  return Facts.SizeOrigin != SubGroupSizeOrigin::None ||
         (Facts.IsExternal && !F.isDeclaration());
}

void checkCall(const FunctionFacts &Root, const FunctionFacts &Callee,
               CallChain Chain, Reporter &Diagnostics) {
  if (mayCall(Root.Size, Root.SizeOrigin, Callee.Size, Callee.SizeOrigin))
    return;
  // Core SYCL gives the attribute no meaning on a function that a kernel calls.
  const bool IsValid = !Callee.IsExternal &&
                       Callee.SizeOrigin == SubGroupSizeOrigin::CoreAttribute;
  if (Diagnostics.report(IsValid ? Severity::Warning : Severity::Error,
                         *Chain.back(), Chain.drop_back(),
                         describe(Root) + " has " + describeSize(Root) +
                             ", but calls " + describe(Callee) +
                             ", which has " + describeSize(Callee) +
                             (IsValid ? "; the caller's size is used" : "")))
    Diagnostics.report(Severity::Note, Callee.Position,
                       "'" + Callee.Name + "' is declared here");
}

class SizeAssigner {
public:
  explicit SizeAssigner(const Module &Device) {
    for (const Function &F : Device)
      if (std::optional<FunctionFacts> Found = factsOf(F))
        Facts[&F] = *Found;
  }

  void assign(Function &Root, std::optional<SubGroupSize> Default) {
    FunctionFacts &Own = Facts.at(&Root);
    if (Own.SizeOrigin == SubGroupSizeOrigin::None && Default) {
      Own.Size = *Default;
      Own.SizeOrigin = SubGroupSizeOrigin::Flag;
    } else if (Own.SizeOrigin == SubGroupSizeOrigin::None && Own.Kernel &&
               allowsAnySize(Root)) {
      Own.Size = {SubGroupSize::Automatic};
    }
    setSubGroupSize(Root, Own.Size, Own.SizeOrigin);
  }

  void checkCalls(const Function &Root, Reporter &Diagnostics) {
    Walker.walk(Root, [&](const Function &Reached, CallChain Chain) {
      auto Callee = Facts.find(&Reached);
      if (!Chain.empty() && Callee != Facts.end() &&
          hasKnownSize(Reached, Callee->second))
        checkCall(Facts.at(&Root), Callee->second, Chain, Diagnostics);
    });
  }

private:
  bool allowsAnySize(const Function &Kernel) {
    bool IsAllowed = false, IsTied = false;
    Walker.walk(Kernel, [&](const Function &Reached, CallChain) {
      if (auto Found = Facts.find(&Reached); Found != Facts.end()) {
        IsAllowed |= Found->second.AllowsAnySize;
        IsTied |= Found->second.IsExternal;
      }
    });
    return IsAllowed && !IsTied;
  }

  DenseMap<const Function *, FunctionFacts> Facts;
  CallWalker Walker;
};

} // namespace

void assignSubGroupSizes(Module &Device, std::optional<SubGroupSize> Default,
                         Reporter &Diagnostics) {
  SizeAssigner Assigner(Device);
  for (Function &Root : make_filter_range(Device, isDeviceRoot))
    Assigner.assign(Root, Default);
  for (const Function &Root : make_filter_range(Device, isDeviceRoot))
    Assigner.checkCalls(Root, Diagnostics);
}

} // namespace lanewise

#include "device-build/BuildPlan.h"

#include "targets/BuildOptions.h"

#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace lanewise {

std::string OptionChange::applyTo(StringRef Stored) const {
  return appendOptions(Replacement ? *Replacement : Stored, Addition);
}

BuildPlan::BuildPlan(ArrayRef<const CodeModule *> Modules, const Target &Device,
                     const OptionChange &Compile, const OptionChange &Link,
                     const ConstantValues &Values) {
  StringSet<> SeenLinkOptions;
  for (const CodeModule *Module : Modules) {
    StageOptions Stored = Module->optionsFor(Device);
    // The host's -O0 is no stored option, so a replacement leaves it in force.
    Inputs.push_back(
        {Module, appendOptions(Module->OptimizationLevel ? "" : "-O0",
                               Compile.applyTo(Stored.Compile))});
    if (SeenLinkOptions.insert(Stored.Link).second)
      LinkOptions = appendOptions(LinkOptions, Stored.Link);
    for (const auto &[Symbol, Size] : Module->SpecializationConstants)
      if (auto Value = Values.find(Symbol); Value != Values.end())
        Constants.insert(*Value);
  }
  LinkOptions = Link.applyTo(LinkOptions);

  std::vector<std::string> Parts = {LinkOptions, std::to_string(Inputs.size())};
  for (const Input &Each : Inputs)
    Parts.insert(Parts.end(), {Each.Module->Hash, Each.CompileOptions});
  for (const auto &[Symbol, Value] : Constants)
    Parts.insert(Parts.end(), {Symbol, Value});
  Recipe = hashOfParts(Parts);
}

Error BuildPlan::checkCompileOptions() const {
  for (const Input &Each : Inputs)
    if (Error Failure =
            parseBuildOptions(Each.CompileOptions, BuildStage::Compile)
                .takeError())
      return Failure;
  return Error::success();
}

Error BuildPlan::checkOptions() const {
  if (Error Failure = checkCompileOptions())
    return Failure;
  return parseBuildOptions(LinkOptions, BuildStage::Link).takeError();
}

} // namespace lanewise

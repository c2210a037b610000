#include "tools/driver/TargetFlags.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanewise {
namespace {

/// DPC++ names a GPU by a triple, and its architecture in a back-end option.
struct GpuTriple {
  StringLiteral Triple;
  StringLiteral TargetPrefix;
  StringLiteral Option;
};

constexpr GpuTriple GpuTriples[] = {
    {"nvptx64-nvidia-cuda", "nvidia_gpu_", "--cuda-gpu-arch="},
    {"nvptx64-nvidia-cuda", "nvidia_gpu_", "--offload-arch="},
    {"amdgcn-amd-amdhsa", "amd_gpu_", "--offload-arch="},
    {"spir64_gen", "intel_gpu_", "-device "},
    {"spir64_gen-unknown-unknown", "intel_gpu_", "-device "},
};

/// The targets that `Name` stands for. Removes the options that said so.
Expected<std::vector<std::string>>
expandTriple(StringRef Name, MutableArrayRef<TargetFlags::StageOptions> Given) {
  std::vector<std::string> Names;
  const GpuTriple *Known = nullptr;
  for (const GpuTriple &Gpu : GpuTriples) {
    if (Name != Gpu.Triple)
      continue;
    Known = &Gpu;
    for (TargetFlags::StageOptions &Options : Given) {
      const size_t Start = Options.Text.find(Gpu.Option);
      if (Start == std::string::npos || Options.Stage != BuildStage::Compile ||
          !(Options.Target.empty() || Options.Target == Name))
        continue;
      auto [Architectures, Rest] =
          getToken(StringRef(Options.Text).substr(Start + Gpu.Option.size()));
      for (StringRef Architecture : split(Architectures, ','))
        Names.push_back((Gpu.TargetPrefix + Architecture).str());
      Options.Text = Options.Text.substr(0, Start) + Rest.str();
    }
  }
  if (!Names.empty())
    return Names;
  if (Known && errorToBool(findTarget(Name, {}).takeError()))
    return createStringError("target '" + Name +
                             "' needs an architecture: pass -Xsycl-target-" +
                             "backend '" + Known->Option + "NAME', or use " +
                             Known->TargetPrefix + "NAME");
  return std::vector{Name.str()};
}

bool isSameTarget(StringRef Name, const Target &Other) {
  std::optional<Target> Found = expectedToOptional(findTarget(Name, {}));
  return Found && Found->Name == Other.Name;
}

template <typename Holder>
void addOptions(Holder &To, const TargetFlags::StageOptions &Options) {
  std::string &List =
      Options.Stage == BuildStage::Compile ? To.CompileOptions : To.LinkOptions;
  List = appendOptions(List, StringRef(Options.Text).trim());
}

} // namespace

Error resolveTargets(TargetFlags Flags, CommandLine &Line) {
  if (!Flags.Names.empty())
    if (Error Failure = findCpu(Line.CpuName).moveInto(Line.NativeCpu))
      return Failure;

  // How the user wrote each of Line.Targets.
  std::vector<std::string> Written;
  for (const std::string &Name : Flags.Names) {
    Expected<std::vector<std::string>> Names =
        expandTriple(Name, Flags.Options);
    if (!Names)
      return Names.takeError();
    for (StringRef Each : *Names) {
      Expected<Target> Found = findTarget(Each, Line.NativeCpu.vectorSet());
      if (!Found)
        return Found.takeError();
      if (any_of(Line.Targets, [&](const TargetRequest &Earlier) {
            return Earlier.Device.Name == Found->Name;
          }))
        continue;
      Line.Targets.push_back({*Found, "", ""});
      Written.push_back(Name);
    }
  }

  for (const TargetFlags::StageOptions &Options : Flags.Options) {
    if (Error Failure =
            parseBuildOptions(Options.Text, Options.Stage).takeError())
      return Failure;
    // In DPC++, a program that names no target is built for spir64.
    if (Options.Target.empty() ||
        (Line.Targets.empty() &&
         isSameTarget(Options.Target, cantFail(findTarget("spir64", {}))))) {
      addOptions(Line, Options);
      continue;
    }
    bool IsUsed = false;
    for (auto [Request, Name] : zip_equal(Line.Targets, Written))
      if (Options.Target == Name ||
          isSameTarget(Options.Target, Request.Device)) {
        addOptions(Request, Options);
        IsUsed = true;
      }
    if (!IsUsed)
      return createStringError("options are given for '" + Options.Target +
                               "', which is not among the -fsycl-targets");
  }
  return Error::success();
}

} // namespace lanewise

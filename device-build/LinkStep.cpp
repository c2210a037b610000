#include "device-build/LinkStep.h"

#include "device-build/DeviceCompiler.h"

using namespace llvm;

namespace lanewise {
namespace {

class DeviceLinker {
public:
  explicit DeviceLinker(const LinkRequest &Request)
      : Request(Request), General{Request.CompileOptions, Request.LinkOptions} {
    for (const auto &[Device, Compile, Link] : Request.Targets)
      if (!Compile.empty() || !Link.empty())
        ByTarget[Device.Name] = {Compile, Link};
  }

  /// A linkable module is built alone, whatever it imports.
  Error link(bool AllowUnresolved, bool Linkable) {
    if (Error Failure = groupImages(Request.Images).moveInto(Linked))
      return Failure;
    if (Error Failure = groupImages(Request.LibraryImages).moveInto(Libraries))
      return Failure;
    if (Error Failure = checkModules(modulesOf(Linked), modulesOf(Libraries),
                                     AllowUnresolved))
      return Failure;
    for (auto &[Module, FirstImage] : concat<GroupedModule>(Linked, Libraries))
      Exports.add(Module);
    DeviceImage Options = optionsImage();
    for (auto &[Module, FirstImage] : Linked)
      if (Module.Portable)
        Module.addOptions(Options);

    for (auto &[Module, FirstImage] : Linked)
      if (Module.Portable)
        if (Error Failure = buildTargets(Module, Linkable))
          return Failure;
    return Error::success();
  }

  std::vector<DeviceImage> newImages() const {
    std::vector<DeviceImage> Images = Built;
    if (!Linked.empty() && (General != StageOptions() || !ByTarget.empty()))
      Images.push_back(optionsImage());
    return Images;
  }

  std::vector<AbstractModule> abstractModules() const {
    std::vector<AbstractModule> Modules;
    for (const GroupedModule &Each : Linked)
      Modules.push_back(Each.Module.images());
    return Modules;
  }

private:
  DeviceImage optionsImage() const {
    return makeOptionsImage(modulesOf(Linked), General, ByTarget);
  }

  static std::vector<const CodeModule *>
  modulesOf(ArrayRef<GroupedModule> Groups) {
    std::vector<const CodeModule *> Modules;
    for (const GroupedModule &Each : Groups)
      Modules.push_back(&Each.Module);
    return Modules;
  }

  Error buildTargets(CodeModule &Module, bool Linkable) {
    auto PlanFor = [&](const Target &Device) {
      return BuildPlan(Linkable && !Device.usesSpirv()
                           ? std::vector<const CodeModule *>{&Module}
                           : modulesNeededBy(Module, Exports),
                       Device, {}, {});
    };
    // Any program may be built for the CPU when it runs.
    if (Error Failure = PlanFor(nativeCpuTarget(Request.NativeCpu.vectorSet()))
                            .checkOptions())
      return Failure;
    for (const TargetRequest &Wanted : Request.Targets) {
      BuildPlan Plan = PlanFor(Wanted.Device);
      CompileJob Job{Plan, Wanted.Device, Request.NativeCpu};
      Job.Linkable = Linkable && !Wanted.Device.usesSpirv();
      Job.Kernels = buildableKernels(Module, Job.Linkable);
      if (Job.Kernels.empty() && (!Job.Linkable || Module.Exports.empty()))
        continue;
      Expected<NativeCode> Native = build(Job);
      // Only other runtimes read this image, so the program is whole without.
      if (!Native && Wanted.Device.Family == TargetFamily::Spir64) {
        Request.Warn(Module.SourceFile +
                     " has no SPIR-V: " + toString(Native.takeError()));
        continue;
      }
      if (!Native)
        return Native.takeError();
      Built.push_back(Native->Image);
      Module.Natives.push_back(std::move(*Native));
    }
    return Error::success();
  }

  /// A kernel whose imports are still open is left to the runtime.
  std::vector<std::string> buildableKernels(const CodeModule &Module,
                                            bool Linkable) const {
    std::vector<std::string> Symbols;
    for (const KernelRecord &Kernel : Module.Kernels)
      if (!errorToBool(Exports.calleesOf(Module, Kernel, Linkable).takeError()))
        Symbols.push_back(Kernel.Symbol);
    return Symbols;
  }

  Expected<std::vector<BuiltKernel>> supportedKernels(const CompileJob &Job) {
    std::vector<BuiltKernel> Kernels;
    if (Job.Kernels.empty())
      return Kernels;
    auto Choices = chooseSizes(Request.DeviceCompilerPath, Job);
    if (!Choices)
      return Choices.takeError();
    StringMap<StringRef> SourceNames;
    for (const KernelRecord &Kernel : Job.Plan.root().Kernels)
      SourceNames[Kernel.Symbol] = Kernel.SourceName;
    for (const ReportedSize &Choice : *Choices) {
      if (Choice.IsSupported)
        Kernels.push_back({Choice.Kernel, Choice.Size});
      if (Request.ReportSize && Choice.Size)
        Request.ReportSize(
            Choice.IsSupported,
            ("kernel '" + SourceNames[Choice.Kernel] + "' " +
             (Choice.IsSupported
                  ? "has sub-group size " + std::to_string(Choice.Size) + " on "
                  : "is left out for ") +
             Job.Device.Name + ": " + Choice.Reason)
                .str());
    }
    return Kernels;
  }

  /// Otherwise the image records only the sizes.
  static bool generatesCode(const CompileJob &Job) {
    if (Job.Device.Family == TargetFamily::NativeCpu)
      return Job.Linkable || !Job.Kernels.empty();
    if (Job.Device.usesSpirv())
      return !Job.Kernels.empty();
    // Only the CPU can bind open imports.
    bool IsOpen = Job.Linkable && !Job.Plan.root().Imports.empty();
    return Job.Device.Family == TargetFamily::Nvidia && !IsOpen &&
           !Job.Kernels.empty();
  }

  Expected<NativeCode> build(CompileJob &Job) {
    Expected<std::vector<BuiltKernel>> Kernels = supportedKernels(Job);
    if (!Kernels)
      return Kernels.takeError();
    Job.Kernels.clear();
    for (const BuiltKernel &Kernel : *Kernels)
      Job.Kernels.push_back(Kernel.Symbol);

    // Then no launch needs the device compiler.
    if (Job.Device.Family == TargetFamily::Nvidia)
      Job.ExtraFlags = {"--add-wide-ids"};
    std::string Code;
    if (generatesCode(Job))
      if (Error Failure =
              compileForDevice(Request.DeviceCompilerPath, Job).moveInto(Code))
        return Failure;
    return makeNativeCode(Job, SharedBytes(std::move(Code)),
                          std::move(*Kernels));
  }

  const LinkRequest &Request;
  StageOptions General;
  std::map<std::string, StageOptions> ByTarget;
  std::vector<GroupedModule> Linked, Libraries;
  ExportTable Exports;
  std::vector<DeviceImage> Built;
};

} // namespace

Expected<std::vector<DeviceImage>> linkImages(const LinkRequest &Request) {
  DeviceLinker Linker(Request);
  if (Error Failure = Linker.link(Request.AllowUnresolved, /*Linkable=*/false))
    return Failure;
  return Linker.newImages();
}

Expected<std::string> linkSyclbin(const LinkRequest &Request,
                                  BundleState State) {
  DeviceLinker Linker(Request);
  bool IsOpen = State != BundleState::Executable;
  if (Error Failure = Linker.link(IsOpen, IsOpen))
    return Failure;
  return writeSyclbin({State, Linker.abstractModules()});
}

} // namespace lanewise

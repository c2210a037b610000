#include "device-build/LinkStep.h"

#include "device-build/DeviceCompiler.h"
#include "targets/BuildOptions.h"

using namespace llvm;

namespace lanewise {
namespace {

class DeviceLinker {
public:
  explicit DeviceLinker(const LinkRequest &Request)
      : Request(Request), CompileOptions(Request.CompileOptions),
        LinkOptions(Request.LinkOptions) {
    // These also hold where the CPU's code is built at run time.
    for (const TargetRequest &Wanted : Request.Targets)
      if (runsOnCpu(Wanted.Device)) {
        CompileOptions = appendOptions(CompileOptions, Wanted.CompileOptions);
        LinkOptions = appendOptions(LinkOptions, Wanted.LinkOptions);
      }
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
    for (auto &[Module, FirstImage] : Linked)
      if (Module.Portable)
        Module.addOptions(CompileOptions, LinkOptions);

    for (auto &[Module, FirstImage] : Linked)
      if (Module.Portable)
        if (Error Failure = buildTargets(Module, Linkable))
          return Failure;
    return Error::success();
  }

  std::vector<DeviceImage> newImages() const {
    std::vector<DeviceImage> Images = Built;
    if (!Linked.empty() && !(CompileOptions.empty() && LinkOptions.empty()))
      Images.push_back(
          makeOptionsImage(modulesOf(Linked), CompileOptions, LinkOptions));
    return Images;
  }

  std::vector<AbstractModule> abstractModules() const {
    std::vector<AbstractModule> Modules;
    for (const GroupedModule &Each : Linked)
      Modules.push_back(Each.Module.images());
    return Modules;
  }

private:
  static bool runsOnCpu(const Target &Device) {
    return is_contained(CpuOptionTargets, Device.Name);
  }

  static std::vector<const CodeModule *>
  modulesOf(ArrayRef<GroupedModule> Groups) {
    std::vector<const CodeModule *> Modules;
    for (const GroupedModule &Each : Groups)
      Modules.push_back(&Each.Module);
    return Modules;
  }

  Error buildTargets(CodeModule &Module, bool Linkable) {
    BuildPlan Plan(Linkable ? std::vector<const CodeModule *>{&Module}
                            : modulesNeededBy(Module, Exports),
                   {}, {});
    if (Error Failure = Plan.checkOptions())
      return Failure;
    for (const TargetRequest &Wanted : Request.Targets) {
      // It names no device, so the portable IR is all that there is to store.
      if (Wanted.Device.Family == TargetFamily::Spir64)
        continue;
      CompileJob Job{Plan, Wanted.Device, Request.NativeCpu};
      Job.Linkable = Linkable;
      Job.Kernels = buildableKernels(Module, Linkable);
      if (Job.Kernels.empty() && (!Linkable || Module.Exports.empty()))
        continue;
      Expected<NativeCode> Native = build(Job);
      if (!Native)
        return Native.takeError();
      if (!runsOnCpu(Wanted.Device))
        setOptions(Native->Image, Module, Wanted);
      Built.push_back(Native->Image);
      Module.Natives.push_back(std::move(*Native));
    }
    return Error::success();
  }

  /// Leaves out those that are for the CPU alone.
  void setOptions(DeviceImage &Image, CodeModule Module,
                  const TargetRequest &Wanted) const {
    Module.CompileOptions = Module.Portable->CompileOptions;
    Module.LinkOptions = Module.Portable->LinkOptions;
    Module.addOptions(Request.CompileOptions, Request.LinkOptions);
    Module.addOptions(Wanted.CompileOptions, Wanted.LinkOptions);
    StageOptions Options = Module.optionsFor({Wanted.Device.Name});
    Image.CompileOptions = Options.Compile;
    Image.LinkOptions = Options.Link;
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
    for (const SizeChoice &Choice : *Choices) {
      if (Choice.IsSupported)
        Kernels.push_back({Choice.Kernel, Choice.Size});
      if (Request.ReportSize)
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

  Expected<NativeCode> build(CompileJob &Job) {
    Expected<std::vector<BuiltKernel>> Kernels = supportedKernels(Job);
    if (!Kernels)
      return Kernels.takeError();
    Job.Kernels.clear();
    for (const BuiltKernel &Kernel : *Kernels)
      Job.Kernels.push_back(Kernel.Symbol);

    // Only the CPU has a code generator; other images record just the sizes.
    std::string Code;
    if (Job.Device.Family == TargetFamily::NativeCpu &&
        (Job.Linkable || !Job.Kernels.empty()))
      if (Error Failure =
              compileForCpu(Request.DeviceCompilerPath, Job).moveInto(Code))
        return Failure;
    return makeNativeCode(Job, SharedBytes(std::move(Code)),
                          std::move(*Kernels));
  }

  const LinkRequest &Request;
  std::string CompileOptions, LinkOptions;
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

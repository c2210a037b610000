#include "device-build/CodeModule.h"

#include "targets/BuildOptions.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Lists the hashes of the portable images that the options are for.
constexpr char OptionsForSet[] = "Lanewise/options for";
/// By target: options that a link has added since the summary was written.
constexpr char TargetCompileSet[] = "Lanewise/target compile options";
constexpr char TargetLinkSet[] = "Lanewise/target link options";

/// Options that were given both when compiling and when linking count once.
void addOnce(std::string &Options, StringRef More) {
  if (Options != More)
    Options = appendOptions(Options, More);
}

void storeTargetOptions(DeviceImage &Image,
                        const std::map<std::string, StageOptions> &ByTarget) {
  for (const auto &[Name, Options] : ByTarget) {
    Image.Properties[TargetCompileSet][Name] = ByteArray{Options.Compile};
    Image.Properties[TargetLinkSet][Name] = ByteArray{Options.Link};
  }
}

} // namespace

void CodeModule::addOptions(StringRef Compile, StringRef Link) {
  addOnce(CompileOptions, Compile);
  addOnce(LinkOptions, Link);
}

void CodeModule::addOptions(const DeviceImage &Image) {
  addOptions(Image.CompileOptions, Image.LinkOptions);
  const PropertySet &Compile = findSet(Image.Properties, TargetCompileSet);
  const PropertySet &Link = findSet(Image.Properties, TargetLinkSet);
  for (const std::string &Name : keysOf(Compile)) {
    StageOptions &Options = TargetOptions[Name];
    // An image that was saved with its module's options repeats them.
    bool IsSaved = Image.Target != OptionsTarget;
    if (IsSaved)
      Options = {};
    addOnce(Options.Compile, findBytes(Compile, Name).value_or(""));
    addOnce(Options.Link, findBytes(Link, Name).value_or(""));
  }
}

StageOptions CodeModule::optionsFor(const Target &Device) const {
  StageOptions Options{CompileOptions, LinkOptions};
  auto Names = to_vector_of<StringRef>(make_first_range(TargetOptions));
  for (StringRef Name : targetsServing(Device, Names)) {
    const StageOptions &More = TargetOptions.at(Name.str());
    addOnce(Options.Compile, More.Compile);
    addOnce(Options.Link, More.Link);
  }
  return Options;
}

void CodeModule::ownBytes() {
  auto Own = [](DeviceImage &Image) {
    Image.Code = Image.Code.copy();
    Image.Manifest = Image.Manifest.copy();
  };
  if (Portable)
    Own(*Portable);
  for (NativeCode &Native : Natives)
    Own(Native.Image);
  for_each(Foreign, Own);
}

AbstractModule CodeModule::images() const {
  AbstractModule Images;
  if (Portable) {
    DeviceImage &Image = Images.emplace_back(*Portable);
    Image.CompileOptions = CompileOptions;
    Image.LinkOptions = LinkOptions;
    storeTargetOptions(Image, TargetOptions);
  }
  for (const NativeCode &Native : Natives)
    Images.push_back(Native.Image);
  append_range(Images, Foreign);
  return Images;
}

std::string CodeModule::describeImages() const {
  SmallVector<std::string> Names;
  if (Portable)
    Names.push_back(PortableTarget);
  for (const NativeCode &Native : Natives) {
    std::string Cpu = Native.Processor.Name;
    Names.push_back(Native.Image.Target + " (" + Cpu +
                    (Cpu.empty() ? "" : ", ") + "primary sub-group size " +
                    std::to_string(Native.PrimarySubGroupSize) + ")");
  }
  for (const DeviceImage &Image : Foreign)
    Names.push_back(Image.Target +
                    (detectFormat(Image.Code.ref()) == ImageFormat::SpirV
                         ? " (SPIR-V)"
                         : " (not built by Lanewise)"));
  return join(Names, ", ");
}

Expected<CodeModule> makeModule(AbstractModule Images) {
  CodeModule Module;
  if (Images.empty())
    return Module;
  auto Ours = find_if(Images, hasSummary);
  const DeviceImage &Lead = Ours == Images.end() ? Images[0] : *Ours;
  if (Error Failure =
          readSummary(Lead).moveInto(static_cast<CodeSummary &>(Module)))
    return Failure;
  if (Module.SourceFile.empty())
    Module.SourceFile = "an image for '" + Lead.Target + "'";
  Module.addOptions(Lead);

  for (DeviceImage &Image : Images) {
    if (hasNativeSummary(Image)) {
      Expected<NativeSummary> Summary = readNativeSummary(Image);
      if (!Summary)
        return Summary.takeError();
      Module.Natives.push_back({std::move(*Summary), std::move(Image)});
    } else if (hasSummary(Image)) {
      Module.Portable = std::move(Image);
    } else {
      Module.Foreign.push_back(std::move(Image));
    }
  }
  return Module;
}

Expected<std::vector<GroupedModule>>
groupImages(std::vector<DeviceImage> Images) {
  std::vector<GroupedModule> Modules, NativeOnly;
  std::vector<DeviceImage> Options;
  for (auto [Index, Image] : enumerate(Images)) {
    if (Image.Target == OptionsTarget) {
      Options.push_back(std::move(Image));
      continue;
    }
    AbstractModule Alone;
    Alone.push_back(std::move(Image));
    Expected<CodeModule> Module = makeModule(std::move(Alone));
    if (!Module)
      return Module.takeError();
    (Module->Natives.empty() ? Modules : NativeOnly)
        .push_back({std::move(*Module), Index});
  }

  // A file that was compiled twice gives two modules with one hash.
  StringMap<SmallVector<size_t, 1>> ByHash;
  for (auto [Index, Each] : enumerate(Modules))
    if (Each.Module.Portable)
      ByHash[Each.Module.Hash].push_back(Index);
  for (const DeviceImage &Image : Options)
    for (StringRef Hash : findSet(Image.Properties, OptionsForSet).keys())
      for (size_t Index : ByHash.lookup(Hash))
        Modules[Index].Module.addOptions(Image);
  for (GroupedModule &Each : NativeOnly) {
    SmallVector<size_t, 1> &Homes = ByHash[Each.Module.Hash];
    for (size_t Index : Homes)
      append_range(Modules[Index].Module.Natives, Each.Module.Natives);
    if (Homes.empty()) {
      Homes.push_back(Modules.size());
      Modules.push_back(std::move(Each));
    }
  }
  return Modules;
}

DeviceImage
makeOptionsImage(ArrayRef<const CodeModule *> Modules,
                 const StageOptions &General,
                 const std::map<std::string, StageOptions> &ByTarget) {
  DeviceImage Image;
  Image.Target = OptionsTarget;
  Image.CompileOptions = General.Compile;
  Image.LinkOptions = General.Link;
  storeTargetOptions(Image, ByTarget);
  for (const CodeModule *Module : Modules)
    if (Module->Portable)
      addNames(Image.Properties, OptionsForSet, Module->Hash);
  return Image;
}

std::vector<const CodeModule *> modulesNeededBy(const CodeModule &Root,
                                                const ExportTable &Exports) {
  std::vector<const CodeModule *> Modules;
  for (const CodeSummary *Needed : Exports.imagesNeededBy(Root))
    Modules.push_back(static_cast<const CodeModule *>(Needed));
  return Modules;
}

ExportTable exportsOf(ArrayRef<const CodeModule *> Modules) {
  ExportTable Exports;
  for (const CodeModule *Module : Modules)
    Exports.add(*Module);
  return Exports;
}

Error checkModules(ArrayRef<const CodeModule *> Linked,
                   ArrayRef<const CodeModule *> Libraries,
                   bool AllowUnresolved) {
  return checkLink(to_vector_of<const CodeSummary *>(Linked),
                   to_vector_of<const CodeSummary *>(Libraries),
                   AllowUnresolved);
}

} // namespace lanewise

// The images of one translation unit, taken together.
#pragma once

#include "formats/LinkCheck.h"
#include "formats/NativeSummary.h"
#include "formats/Syclbin.h"

namespace lanewise {

struct NativeCode : NativeSummary {
  DeviceImage Image;
};

struct CodeModule : CodeSummary {
  std::optional<DeviceImage> Portable;
  std::vector<NativeCode> Natives;
  /// Images from another toolchain.
  std::vector<DeviceImage> Foreign;
  /// Those given when it was compiled, then those given when it was linked.
  std::string CompileOptions, LinkOptions;

  void addOptions(llvm::StringRef Compile, llvm::StringRef Link);
  /// Adds all that the image has, those for single targets too.
  void addOptions(const DeviceImage &Image);
  /// With those that were given for that target alone.
  StageOptions optionsFor(const Target &Device) const;
  /// Stops borrowing the bytes of its images.
  void ownBytes();
  AbstractModule images() const;
  /// For messages: `lanewise_ir, native_cpu (x86-64-v3)`.
  std::string describeImages() const;
};

llvm::Expected<CodeModule> makeModule(AbstractModule Images);

struct GroupedModule {
  CodeModule Module;
  /// The index of the image whose entries are the module's.
  size_t FirstImage;
};

/// Gives each portable image its native images and link-time options.
llvm::Expected<std::vector<GroupedModule>>
groupImages(std::vector<DeviceImage> Images);

/// The target of an image that has no code, and only adds options to others in
/// the same program or library.
inline constexpr char OptionsTarget[] = "lanewise_options";

DeviceImage
makeOptionsImage(llvm::ArrayRef<const CodeModule *> Modules,
                 const StageOptions &General,
                 const std::map<std::string, StageOptions> &ByTarget);

/// `Root`, then each module of the table that it needs.
std::vector<const CodeModule *> modulesNeededBy(const CodeModule &Root,
                                                const ExportTable &Exports);

ExportTable exportsOf(llvm::ArrayRef<const CodeModule *> Modules);

llvm::Error checkModules(llvm::ArrayRef<const CodeModule *> Linked,
                         llvm::ArrayRef<const CodeModule *> Libraries,
                         bool AllowUnresolved);

} // namespace lanewise

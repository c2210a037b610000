#include "runtime/program/ForeignSpirV.h"

#include "formats/Compression.h"
#include "runtime/program/Importer.h"
#include "runtime/program/OrFail.h"
#include "runtime/program/Registry.h"

using namespace llvm;

namespace lanewise {
namespace {

constexpr char RemovedArgumentsSet[] = "SYCL/kernel param opt";
constexpr char DeviceGlobalsSet[] = "SYCL/device globals";

/// A compressed image does not say what it holds, but its target does.
const DeviceImage *spirVOf(const CodeModule &Module) {
  auto Found = find_if(Module.Foreign, [](const DeviceImage &Image) {
    return detectFormat(Image.Code.ref()) == ImageFormat::SpirV ||
           (Image.Format == ImageFormat::Compressed &&
            Image.Target == "spir64");
  });
  return Found == Module.Foreign.end() ? nullptr : &*Found;
}

/// The mask has a bit for each argument in the source, set if it is gone.
void restoreRemovedArguments(KernelRecord &Kernel, const PropertySet &Masks) {
  auto Found = Masks.find(Kernel.Symbol);
  const ByteArray *Mask =
      Found == Masks.end() ? nullptr : std::get_if<ByteArray>(&Found->second);
  for (size_t Index = 0; Mask && Index != Mask->Bits; ++Index) {
    if (!(Mask->Bytes[Index / 8] >> Index % 8 & 1))
      continue;
    if (Index > Kernel.Arguments.size())
      fail(sycl::errc::invalid, "the removed arguments of kernel '" +
                                    Kernel.Symbol + "' do not fit its SPIR-V");
    Kernel.Arguments.insert(Kernel.Arguments.begin() + Index,
                            {.Kind = ArgumentKind::Removed});
  }
}

/// The property sets name the kernels; the SPIR-V says what they are.
std::vector<KernelRecord> describeKernels(const CodeModule &Listed,
                                          const CodeSummary &Imported,
                                          const DeviceImage &SpirV) {
  std::vector<KernelRecord> Kernels;
  for (const KernelRecord &Named : Listed.Kernels) {
    auto Found = std::ranges::find(Imported.Kernels, Named.Symbol,
                                   &KernelRecord::Symbol);
    if (Found == Imported.Kernels.end())
      fail(sycl::errc::build, "the SPIR-V of " + Listed.SourceFile +
                                  " lacks the kernel '" + Named.Symbol + "'");
    KernelRecord &Kernel = Kernels.emplace_back(*Found);
    Kernel.SourceName = Named.SourceName;
    restoreRemovedArguments(Kernel,
                            findSet(SpirV.Properties, RemovedArgumentsSet));
  }
  return Kernels;
}

ModuleRef importModule(const CodeModule &Module) {
  const DeviceImage &SpirV = *spirVOf(Module);
  ImportJob Job;
  Job.Language = SourceLanguage::SpirV;
  Job.Source = orFail(sycl::errc::build, decompress(SpirV.Code)).ref();
  DeviceImage Imported = *importCached(std::move(Job)).Image;

  CodeSummary Summary = orFail(sycl::errc::build, readSummary(Imported));
  Summary.Kernels = describeKernels(Module, Summary, SpirV);
  Summary.SourceFile = Module.SourceFile;
  Summary.OptimizationLevel = Module.OptimizationLevel;
  // DPC++ leaves its library's functions visible in every module.
  for (ExportRecord &Export : Summary.Exports)
    Export.IsMergeable |=
        !findSet(SpirV.Properties, ExportedSymbolsSet).contains(Export.Symbol);

  DeviceImage Image = makePortableImage(Imported.Code.ref().str(), Summary);
  Image.CompileOptions = Module.CompileOptions;
  Image.LinkOptions = Module.LinkOptions;
  // Only DPC++'s runtime can set up a device_global of its own.
  if (findSet(SpirV.Properties, DeviceGlobalsSet).empty())
    Image.Properties[InitialValuesSet] =
        findSet(Imported.Properties, InitialValuesSet);
  return loadModule({std::move(Image)});
}

} // namespace

bool needsImport(const CodeModule &Module) {
  return !Module.Portable && spirVOf(Module);
}

std::vector<ImageRef> importFiles(ArrayRef<ImageRef> Images) {
  std::vector<ImageRef> Imported = Images;
  for (ImageRef &Image : Imported)
    if (!Image->Module->IsRegistered && needsImport(*Image->Module))
      Image = std::make_shared<BundleImage>(importModule(*Image->Module),
                                            Image->Kernels);
  return Imported;
}

Program &importedProgram(const LoadedModule &Module) {
  static std::mutex Lock;
  std::lock_guard Guard(Lock);
  if (Module.Imported)
    return *Module.Imported;

  std::vector<ModuleRef> Owners = registeredModules();
  ExportTable Exports;
  for (const ModuleRef &Each : Owners)
    if (Each->Portable || needsImport(*Each))
      Exports.add(*Each);
  std::vector<const CodeModule *> Needed = modulesNeededBy(Module, Exports);
  for (const CodeModule *&Each : Needed)
    if (needsImport(*Each))
      Each = Owners.emplace_back(importModule(*Each)).get();
  Module.Imported = std::make_shared<Program>(Needed, ConstantValues());
  return *Module.Imported;
}

} // namespace lanewise

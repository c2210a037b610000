// Kernel bundles from and to SYCLBIN files.
#include "formats/InputFile.h"
#include "runtime/program/Bundle.h"
#include "runtime/program/Importer.h"
#include "runtime/program/OrFail.h"
#include "runtime/program/Registry.h"
#include "sycl/ext/oneapi/syclbin.hpp"

#include "llvm/ADT/MapVector.h"

#include <ios>

using namespace llvm;

namespace lanewise {
namespace {

/// Holds the bytes of each specialization constant that has been given a value.
constexpr char ValuesSet[] = "Lanewise/specialization values";

Syclbin readFile(const char *Path) {
  auto File = openInputFile(Path);
  if (!File)
    throw std::ios_base::failure(std::string("cannot read '") + Path + "'",
                                 File.getError());
  Expected<Syclbin> Contents = readSyclbin((*File)->getBuffer());
  if (!Contents)
    orFail(sycl::errc::invalid, createFileError(Path, Contents.takeError()));
  return std::move(*Contents);
}

ModuleRef loadSavedModule(AbstractModule Images) {
  std::shared_ptr<LoadedModule> Module = loadModule(std::move(Images));
  if (Module->Portable) {
    const PropertySet &Values =
        findSet(Module->Portable->Properties, ValuesSet);
    for (const auto &[Symbol, Size] : Module->SpecializationConstants)
      if (std::optional<StringRef> Bytes = findBytes(Values, Symbol))
        Module->FixedConstants[Symbol] = *Bytes;
  }
  return Module;
}

AbstractModule saveModule(const CodeModule &Module, const Program *Executable,
                          const SpecializationValues &Values) {
  AbstractModule Images = Module.images();
  if (Executable)
    for (const NativeCode &Native : Executable->prebuilt())
      Images.push_back(Native.Image);
  for (const auto &[Symbol, Bytes] : constantsFor(&Module, Values))
    for (DeviceImage &Image : Images)
      Image.Properties[ValuesSet][Symbol] = ByteArray{Bytes};
  return Images;
}

} // namespace
} // namespace lanewise

namespace sycl::detail {

using namespace lanewise;

bundle_base syclbin_source::load(bundle_state State, const context &Context,
                                 const std::vector<device> &Wanted) const {
  auto Devices = checkDevices(Wanted, Context.get_devices(), "context");
  Syclbin File = m_path ? readFile(m_path)
                        : orFail(errc::invalid, readSyclbin({m_bytes, m_size}));
  if (File.State != BundleState(State))
    fail(errc::invalid, "the SYCLBIN file is in the " + stateName(File.State) +
                            " state, not the " + stateName(BundleState(State)) +
                            " state");
  std::vector<BundleImage> Loaded;
  for (AbstractModule &Module : File.Modules) {
    BundleImage Image = makeImage(loadSavedModule(std::move(Module)), Devices);
    if (!Image.Kernels.empty() || !Image.Module->Exports.empty())
      Loaded.push_back(std::move(Image));
  }
  std::vector<ImageRef> Images = share(std::move(Loaded));
  if (State == bundle_state::executable)
    Images = share(linkBundleImages(Images, {}, /*Fast=*/false));
  return Bundle::create(State, Context, Devices, Images, {});
}

std::vector<char> bundle_base::ext_oneapi_get_content() const {
  const Bundle &Saved = *impl_of(*this);
  MapVector<const CodeModule *, const Program *> Modules;
  for (const ImageRef &Image : Saved.Images)
    Modules[Image->Module.get()] = Image->Executable.get();
  // The application's modules get their imports from outside the bundle.
  for (const ImageRef &Image : Saved.Images)
    if (Image->Module->IsRegistered)
      for (const CodeModule *Needed : defaultProgram(*Image->Module)->modules())
        Modules.try_emplace(Needed, nullptr);

  Syclbin File{BundleState(Saved.State), {}};
  for (auto [Module, Executable] : Modules)
    File.Modules.push_back(saveModule(*Module, Executable, Saved.constants()));
  std::string Bytes = writeSyclbin(File);
  return {Bytes.begin(), Bytes.end()};
}

} // namespace sycl::detail

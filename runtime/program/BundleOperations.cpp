// Obtaining, joining, compiling and linking kernel bundles.
#include "runtime/program/Bundle.h"
#include "runtime/program/ForeignSpirV.h"
#include "runtime/program/OrFail.h"
#include "runtime/program/Registry.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using sycl::bundle_state;
using sycl::errc;
using sycl::detail::bundle_base;

namespace lanewise {
namespace {

bool isCompatible(const KernelId &Id, ArrayRef<sycl::device> Devices) {
  return any_of(Devices, [&](const sycl::device &Device) {
    return lanewise::isCompatible(Id, Device);
  });
}

void sortUnique(std::vector<unsigned> &Indices) {
  sort(Indices);
  Indices.erase(unique(Indices), Indices.end());
}

/// Without ids, also the modules that only export functions.
std::vector<BundleImage>
applicationImages(ArrayRef<sycl::device> Devices,
                  const std::vector<sycl::kernel_id> *Ids) {
  MapVector<const LoadedModule *, std::vector<unsigned>> Wanted;
  if (Ids) {
    for (const sycl::kernel_id &Id : *Ids) {
      if (!isCompatible(impl_of(Id), Devices))
        fail(errc::invalid, Twine("none of the devices can run the kernel '") +
                                Id.get_name() + "'");
      Wanted[impl_of(Id).Module.get()].push_back(impl_of(Id).Index);
    }
  } else {
    for (const ModuleRef &Module : registeredModules())
      Wanted[Module.get()];
  }

  std::vector<BundleImage> Images;
  for (auto &[Module, Indices] : Wanted) {
    BundleImage Image = makeImage(Module->shared_from_this(), Devices);
    // Another toolchain's kernels are an error only once they are asked for.
    if (Ids || !Module->Foreign.empty()) {
      sortUnique(Indices);
      Image.Wanted = Indices;
    }
    if (!Image.Kernels.empty() || !Module->Exports.empty())
      Images.push_back(std::move(Image));
  }
  return Images;
}

struct Joined {
  std::vector<ImageRef> Images;
  SpecializationValues Constants;
};

/// One image for each module, whose first program stands.
Joined join(ArrayRef<bundle_base> Bundles) {
  Joined All;
  MapVector<const LoadedModule *, BundleImage> ByModule;
  for (const bundle_base &Each : Bundles) {
    const Bundle &Part = *impl_of(Each);
    if (Part.Context != Bundles[0].get_context())
      fail(errc::invalid, "the kernel bundles have different contexts");
    for (const ImageRef &Image : Part.Images) {
      auto &Wanted = ByModule.try_emplace(Image->Module.get(), *Image)
                         .first->second.Wanted;
      append_range(Wanted, Image->Wanted);
      sortUnique(Wanted);
    }
    for (auto &Value : Part.constants())
      if (!is_contained(make_first_range(All.Constants), Value.first))
        All.Constants.push_back(std::move(Value));
  }
  for (auto &[Module, Image] : ByModule)
    All.Images.push_back(std::make_shared<BundleImage>(std::move(Image)));
  return All;
}

/// A kernel from a file can be told from another only by its name.
void checkKernelNames(ArrayRef<ImageRef> Images) {
  StringMap<const LoadedModule *> Homes;
  for (const ImageRef &Image : Images)
    for (unsigned Index : Image->Kernels) {
      const LoadedModule &Module = *Image->Module;
      const KernelRecord &Record = Module.Kernels[Index];
      if (Record.IsMergeable || !Record.IsFreeFunction)
        continue;
      auto [First, IsNew] = Homes.try_emplace(Record.Symbol, &Module);
      if (!IsNew && !(First->second->IsRegistered && Module.IsRegistered))
        fail(errc::invalid,
             "kernel '" + Record.Symbol + "' is defined in both " +
                 First->second->SourceFile + " and " + Module.SourceFile);
    }
}

/// A bundle may hold kernels that only some of its devices can run.
void buildWanted(BundleImage &Image, const sycl::device &Where) {
  std::vector<unsigned> Indices = Image.Wanted;
  erase_if(Indices, [&](unsigned Index) {
    return !lanewise::isCompatible({Image.Module, Index}, Where);
  });
  Image.Executable->buildNow(*impl_of(Where), Indices);
}

std::vector<sycl::device> sharedDevices(ArrayRef<bundle_base> Bundles) {
  std::vector<sycl::device> Shared = Bundles[0].get_devices();
  for (const bundle_base &Each : Bundles)
    erase_if(Shared, [&](const sycl::device &Device) {
      return !is_contained(impl_of(Each)->Devices, Device);
    });
  return Shared;
}

} // namespace

std::vector<sycl::device> checkDevices(ArrayRef<sycl::device> Wanted,
                                       ArrayRef<sycl::device> Allowed,
                                       StringRef Holder) {
  if (Wanted.empty())
    fail(errc::invalid, "a kernel bundle needs at least one device");
  std::vector<sycl::device> Devices;
  for (const sycl::device &Device : Wanted) {
    if (!is_contained(Allowed, Device))
      fail(errc::invalid, "a device does not belong to the " + Holder);
    if (!is_contained(Devices, Device))
      Devices.push_back(Device);
  }
  return Devices;
}

BundleImage makeImage(ModuleRef Module, ArrayRef<sycl::device> Devices) {
  std::vector<unsigned> Kernels;
  for (unsigned Index : Module->OwnKernels)
    if (isCompatible({Module, Index}, Devices))
      Kernels.push_back(Index);
  return {std::move(Module), Kernels, Kernels, nullptr};
}

std::vector<ImageRef> share(std::vector<BundleImage> Images) {
  std::vector<ImageRef> Shared;
  for (BundleImage &Image : Images)
    Shared.push_back(std::make_shared<BundleImage>(std::move(Image)));
  return Shared;
}

std::vector<BundleImage> linkBundleImages(ArrayRef<ImageRef> Given,
                                          const SpecializationValues &Constants,
                                          bool Fast) {
  std::vector<ImageRef> Images = importFiles(Given);
  // The application's modules bring those that they call.
  SetVector<const CodeModule *, std::vector<const CodeModule *>> Modules;
  bool HasFiles = false;
  for (const ImageRef &Image : Images) {
    Modules.insert(Image->Module.get());
    if (Image->Module->IsRegistered)
      Modules.insert_range(defaultProgram(*Image->Module)->modules());
    else
      HasFiles = true;
  }
  // Among themselves they have been checked, each library on its own.
  if (HasFiles) {
    orFail(errc::invalid, checkModules(Modules.getArrayRef(), {},
                                       /*AllowUnresolved=*/false));
    checkKernelNames(Images);
  }

  ExportTable Exports = exportsOf(Modules.getArrayRef());
  auto Binder = Fast ? std::make_shared<FastLink>() : nullptr;
  std::vector<BundleImage> Linked;
  for (const ImageRef &Image : Images) {
    BundleImage &Result = Linked.emplace_back(*Image);
    if (Image->Kernels.empty())
      continue;
    std::vector<const CodeModule *> Needed =
        HasFiles ? modulesNeededBy(*Image->Module, Exports)
                 : defaultProgram(*Image->Module)->modules();
    Result.Executable = std::make_shared<Program>(
        Needed, constantsFor(Needed, Constants), Binder);
  }
  return Linked;
}

} // namespace lanewise

namespace sycl {

using namespace lanewise;

bundle_base detail::get_bundle(bundle_state State, const context &Context,
                               const std::vector<device> &Wanted,
                               const std::vector<kernel_id> *Ids) {
  auto Devices = checkDevices(Wanted, Context.get_devices(), "context");
  std::vector<BundleImage> Images = applicationImages(Devices, Ids);
  if (State == bundle_state::executable)
    for (BundleImage &Image : Images) {
      Image.Executable = defaultProgram(*Image.Module);
      for (const device &Each : Devices)
        orFail(
            errc::build,
            Image.Executable->planFor(impl_of(Each)->loader()).checkOptions());
    }
  return Bundle::create(State, Context, Devices, share(std::move(Images)), {});
}

bool detail::has_bundle(bundle_state, const context &Context,
                        const std::vector<device> &Wanted,
                        const std::vector<kernel_id> *Ids) {
  auto Devices = checkDevices(Wanted, Context.get_devices(), "context");
  auto Runs = [&](const kernel_id &Id) {
    return isCompatible(impl_of(Id), Devices);
  };
  return Ids ? all_of(*Ids, Runs) : any_of(get_kernel_ids(), Runs);
}

bundle_base detail::select_images(const bundle_base &From,
                                  const std::vector<std::size_t> &Indices) {
  const Bundle &All = *impl_of(From);
  std::vector<ImageRef> Images;
  for (std::size_t Index : Indices)
    Images.push_back(All.Images[Index]);
  return Bundle::create(All.State, All.Context, All.Devices, Images, {});
}

bundle_base detail::join_bundles(bundle_state State,
                                 const std::vector<bundle_base> &Bundles) {
  if (Bundles.empty())
    return Bundle::create(State, context(), {}, {}, {});
  auto [Images, Constants] = lanewise::join(Bundles);
  const Bundle &First = *impl_of(Bundles[0]);
  std::size_t Shared = sharedDevices(Bundles).size();
  for (const bundle_base &Each : Bundles)
    if (impl_of(Each)->Devices.size() != Shared)
      fail(errc::invalid, "the kernel bundles have different devices");
  return Bundle::create(State, First.Context, First.Devices, Images, Constants);
}

bundle_base detail::link_bundles(const std::vector<bundle_base> &Bundles,
                                 const std::vector<device> *Wanted, bool Fast) {
  if (Bundles.empty())
    fail(errc::invalid, "there are no kernel bundles to link");
  auto [Objects, Constants] = lanewise::join(Bundles);
  std::vector<device> Shared = sharedDevices(Bundles);
  auto Devices =
      checkDevices(Wanted ? *Wanted : Shared, Shared, "kernel bundles");
  std::vector<BundleImage> Images = linkBundleImages(Objects, Constants, Fast);
  for (BundleImage &Image : Images)
    if (Image.Executable)
      for (const device &Each : Devices)
        buildWanted(Image, Each);
  return Bundle::create(bundle_state::executable, Bundles[0].get_context(),
                        Devices, share(std::move(Images)), Constants);
}

// Code is generated by the link, where it can be optimised across modules.
detail::object_bundle compile(const detail::input_bundle &Input,
                              const std::vector<device> &Wanted,
                              const property_list &) {
  const Bundle &Source = *impl_of(Input);
  auto Devices = checkDevices(Wanted, Source.Devices, "kernel bundle");
  for (const ImageRef &Image : Source.Images)
    for (const device &Each : Devices)
      orFail(errc::build,
             planBuild(Image->Module.get(), {}, impl_of(Each)->loader())
                 .checkCompileOptions());
  return detail::object_bundle(
      Bundle::create(bundle_state::object, Source.Context, Devices,
                     Source.Images, Source.constants()));
}

detail::object_bundle compile(const detail::input_bundle &Input,
                              const property_list &Properties) {
  return compile(Input, Input.get_devices(), Properties);
}

detail::executable_bundle
link(const std::vector<detail::object_bundle> &Objects,
     const std::vector<device> &Devices, const property_list &) {
  return detail::executable_bundle(detail::link_bundles(
      {Objects.begin(), Objects.end()}, &Devices, /*fast=*/false));
}

detail::executable_bundle
link(const std::vector<detail::object_bundle> &Objects, const property_list &) {
  return detail::executable_bundle(detail::link_bundles(
      {Objects.begin(), Objects.end()}, nullptr, /*fast=*/false));
}

detail::executable_bundle link(const detail::object_bundle &Object,
                               const std::vector<device> &Devices,
                               const property_list &Properties) {
  return link(std::vector{Object}, Devices, Properties);
}

detail::executable_bundle link(const detail::object_bundle &Object,
                               const property_list &Properties) {
  return link(std::vector{Object}, Properties);
}

detail::executable_bundle build(const detail::input_bundle &Input,
                                const std::vector<device> &Devices,
                                const property_list &Properties) {
  return link(compile(Input, Devices, Properties), Properties);
}

detail::executable_bundle build(const detail::input_bundle &Input,
                                const property_list &Properties) {
  return build(Input, Input.get_devices(), Properties);
}

} // namespace sycl

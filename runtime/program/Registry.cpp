// Registering only notes a pointer. The descriptors of a program or shared
// library are read together, when one of its kernels is first needed.
#include "runtime/program/Registry.h"

#include "formats/Descriptor.h"
#include "runtime/program/OrFail.h"
#include "runtime/program/Program.h"

#include "llvm/ADT/SetVector.h"

#include <dlfcn.h>
#include <list>

using namespace llvm;

namespace lanewise {
namespace {

using Descriptors = std::vector<const RawDescriptor *>;

/// The program or shared library that an address lies in. It takes no lock, so
/// it cannot deadlock with a constructor that is registering.
const void *libraryOf(const void *Address) {
  dl_find_object Found;
  return _dl_find_object(const_cast<void *>(Address), &Found)
             ? nullptr
             : Found.dlfo_link_map;
}

/// The modules of one program or shared library.
class Library {
public:
  struct Place {
    LoadedModule *Module;
    unsigned Index;
    KernelDescriptor *Descriptor;

    KernelId id() const { return {Module->shared_from_this(), Index}; }
  };

  explicit Library(Descriptors Binaries) : Binaries(std::move(Binaries)) {
    std::vector<DeviceImage> Images;
    std::vector<std::pair<const RawDescriptor *, const RawImage *>> Sources;
    for (const RawDescriptor *Binary : this->Binaries) {
      const auto *Raw = reinterpret_cast<const RawImage *>(Binary->Images);
      for (DeviceImage &Image :
           orFail(sycl::errc::invalid, readDescriptor(*Binary))) {
        Images.push_back(std::move(Image));
        Sources.emplace_back(Binary, Raw++);
      }
    }
    for (auto &[Code, FirstImage] :
         orFail(sycl::errc::invalid, groupImages(std::move(Images))))
      add(std::move(Code), Sources[FirstImage].first,
          *Sources[FirstImage].second);
  }

  /// Its memory is about to go, but bundles may keep its modules.
  ~Library() {
    for (auto &[Descriptor, Found] : ByDescriptor)
      __atomic_store_n(&Descriptor->RuntimeState, nullptr, __ATOMIC_RELEASE);
    Programs.clear();
    for (const std::shared_ptr<LoadedModule> &Module : Modules)
      if (Module.use_count() > 1)
        Module->ownBytes();
  }

  const Descriptors Binaries;
  std::vector<std::shared_ptr<LoadedModule>> Modules;
  DenseMap<KernelDescriptor *, Place> ByDescriptor;
  DenseMap<const void *, Place> ByNameTag;
  /// The libraries in which the loader found the host side of its imports.
  SmallSetVector<const void *, 4> Providers;
  /// Has a key for each module.
  DenseMap<const LoadedModule *, std::shared_ptr<Program>> Programs;
  /// Its own definitions, then those of other libraries. Made, and checked,
  /// when its first program is.
  std::optional<ExportTable> Exports;

private:
  void add(CodeModule Code, const RawDescriptor *Binary, const RawImage &Raw) {
    LoadedModule &Module =
        *Modules.emplace_back(std::make_shared<LoadedModule>(std::move(Code)));
    Module.IsRegistered = true;
    Programs[&Module] = nullptr;

    StringMap<void *> Addresses;
    for (const RawEntry &Entry :
         ArrayRef(reinterpret_cast<const RawEntry *>(Raw.Entries.Begin),
                  reinterpret_cast<const RawEntry *>(Raw.Entries.End)))
      Addresses[reinterpret_cast<const char *>(Entry.Name)] =
          reinterpret_cast<void *>(Entry.Address);
    for (const auto &[Symbol, Size] : Module.SpecializationConstants)
      Module.ConstantSymbols.emplace_back(Addresses.lookup(Symbol), Symbol);
    for (const auto &[Symbol, Size] : Module.DeviceGlobals)
      Module.GlobalAddresses[Symbol] = Addresses.lookup(Symbol);
    for (const std::string &Symbol : Module.Imports)
      if (const void *Function = Addresses.lookup(Symbol))
        Providers.insert(libraryOf(Function));
    for (auto [Index, Record] : enumerate(Module.Kernels)) {
      auto *Descriptor =
          static_cast<KernelDescriptor *>(Addresses.lookup(Record.Symbol));
      if (Descriptor && Descriptor->Binary != Binary)
        continue;
      Module.OwnKernels.push_back(Index);
      if (!Descriptor)
        continue;
      Place Here{&Module, unsigned(Index), Descriptor};
      ByDescriptor.try_emplace(Descriptor, Here);
      ByNameTag.try_emplace(Descriptor->NameTag, Here);
    }
  }
};

class Registry {
public:
  /// Never destroyed, so that destructors of any object may launch kernels.
  static Registry &instance() {
    static Registry &Only = *new Registry;
    return Only;
  }

  void add(const RawDescriptor *Binary) { Unread.push_back(Binary); }

  void remove(const RawDescriptor *Binary) {
    // Destructors run in reverse, so it is nearly always the last.
    if (auto Found = find(reverse(Unread), Binary); Found != Unread.rend()) {
      Unread.erase(std::next(Found).base());
      return;
    }
    auto Owner = findOwner(Binary);
    if (Owner == Libraries.end())
      return;
    copy_if(Owner->Binaries, std::back_inserter(Unread),
            [&](const RawDescriptor *Other) { return Other != Binary; });
    Libraries.erase(Owner);
    for (Library &Other : Libraries)
      Other.Exports.reset();
  }

  Library &libraryWith(const RawDescriptor *Binary) {
    if (auto Owner = findOwner(Binary); Owner != Libraries.end())
      return *Owner;
    // At exit, another library's destructor may still launch its kernels.
    if (!is_contained(Unread, Binary))
      add(Binary);
    const void *Home = libraryOf(Binary);
    auto IsBeside = [&](const RawDescriptor *Other) {
      return libraryOf(Other) == Home;
    };
    Descriptors Together;
    copy_if(Unread, std::back_inserter(Together), IsBeside);
    Library &Read = Libraries.emplace_back(std::move(Together));
    erase_if(Unread, IsBeside);
    return Read;
  }

  std::list<Library> &allLibraries() {
    while (!Unread.empty())
      libraryWith(Unread.front());
    return Libraries;
  }

  const std::shared_ptr<Program> &programOf(const LoadedModule &Module) {
    for (Library &Owner : Libraries) {
      auto Found = Owner.Programs.find(&Module);
      if (Found == Owner.Programs.end())
        continue;
      if (!Found->second)
        Found->second = std::make_shared<Program>(
            modulesNeededBy(Module, exportsFor(Owner)), ConstantValues());
      return Found->second;
    }
    fail(sycl::errc::invalid,
         "the library with " + Module.SourceFile + " has been unloaded");
  }

  bool holds(const LoadedModule &Module) const {
    return any_of(Libraries, [&](const Library &Each) {
      return Each.Programs.contains(&Module);
    });
  }

  std::mutex Lock;

private:
  std::list<Library>::iterator findOwner(const RawDescriptor *Binary) {
    return find_if(Libraries, [&](const Library &Each) {
      return is_contained(Each.Binaries, Binary);
    });
  }

  /// Several libraries may define a function. Those that the loader bound come
  /// first, so that a kernel calls what host code would.
  SmallVector<const Library *> searchOrder(const Library &Owner) {
    SmallSetVector<const Library *, 8> Order;
    Order.insert(&Owner);
    for (size_t Next = 0; Next < Order.size(); ++Next)
      for (const void *Provider : Order[Next]->Providers)
        for (const Library &Other : allLibraries())
          if (libraryOf(Other.Binaries.front()) == Provider)
            Order.insert(&Other);
    Order.insert_range(make_pointer_range(allLibraries()));
    return to_vector(Order);
  }

  /// Repeats the driver's check, as another linker may have been used.
  const ExportTable &exportsFor(Library &Owner) {
    if (Owner.Exports)
      return *Owner.Exports;
    std::vector<const CodeModule *> Own, Others;
    // Foreign images repeat their symbols for each target, and cannot be run.
    for (const auto &Module : Owner.Modules)
      if (Module->Foreign.empty())
        Own.push_back(Module.get());
    if (any_of(Own, [](auto *Module) { return !Module->Imports.empty(); }))
      for (const Library *Other : searchOrder(Owner))
        for (const auto &Module : Other->Modules)
          if (Other != &Owner)
            Others.push_back(Module.get());
    orFail(sycl::errc::invalid,
           checkModules(Own, Others, /*AllowUnresolved=*/true));
    append_range(Own, Others);
    return Owner.Exports.emplace(exportsOf(Own));
  }

  Descriptors Unread;
  std::list<Library> Libraries;
};

class LockedRegistry {
public:
  Registry *operator->() const { return &Registry::instance(); }

private:
  std::lock_guard<std::mutex> Guard{Registry::instance().Lock};
};

} // namespace

Kernel &findKernel(KernelDescriptor &Descriptor) {
  LockedRegistry Images;
  Library &Owner = Images->libraryWith(
      static_cast<const RawDescriptor *>(Descriptor.Binary));
  auto Found = Owner.ByDescriptor.find(&Descriptor);
  if (Found == Owner.ByDescriptor.end())
    fail(sycl::errc::runtime,
         Twine("no image holds the kernel '") + Descriptor.Name + "'");
  Kernel &Result =
      Images->programOf(*Found->second.Module)->kernel(Found->second.Index);
  __atomic_store_n(&Descriptor.RuntimeState, &Result, __ATOMIC_RELEASE);
  return Result;
}

std::vector<ModuleRef> registeredModules() {
  LockedRegistry Images;
  std::vector<ModuleRef> Modules;
  for (const Library &Each : Images->allLibraries())
    append_range(Modules, Each.Modules);
  return Modules;
}

std::optional<KernelId> findKernelId(sycl::detail::kernel_name Name) {
  LockedRegistry Images;
  for (const Library &Each : Images->allLibraries())
    if (auto Found = Each.ByNameTag.find(Name.tag);
        Found != Each.ByNameTag.end())
      return Found->second.id();
  if (!Name.pointer_type)
    return std::nullopt;
  // Each library has its own tags, but a kernel's symbol is its type's name.
  std::string Symbol = std::string("_ZTS") + (Name.pointer_type + 1);
  for (const Library &Each : Images->allLibraries())
    for (const auto &Module : Each.Modules)
      for (unsigned Index : Module->OwnKernels)
        if (Module->Kernels[Index].Symbol == Symbol)
          return KernelId{Module, Index};
  return std::nullopt;
}

bool isStillLoaded(const LoadedModule &Module) {
  return LockedRegistry()->holds(Module);
}

std::shared_ptr<Program> defaultProgram(const LoadedModule &Module) {
  return LockedRegistry()->programOf(Module);
}

} // namespace lanewise

lanewise::KernelDescriptor &
sycl::detail::free_function_descriptor(const void *Function) {
  lanewise::LockedRegistry Images;
  for (const lanewise::Library &Each : Images->allLibraries())
    if (auto *Descriptor = Each.ByNameTag.lookup(Function).Descriptor)
      return *Descriptor;
  lanewise::fail(errc::runtime, "the function was not compiled as a kernel");
}

extern "C" LANEWISE_API void __sycl_register_lib(void *Descriptor) {
  lanewise::LockedRegistry()->add(
      static_cast<lanewise::RawDescriptor *>(Descriptor));
}

extern "C" LANEWISE_API void __sycl_unregister_lib(void *Descriptor) {
  lanewise::LockedRegistry()->remove(
      static_cast<lanewise::RawDescriptor *>(Descriptor));
}

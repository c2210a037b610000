// The members of kernel bundles and of their images.
#include "runtime/program/Bundle.h"

#include "device-build/ImportJob.h"
#include "runtime/program/ForeignSpirV.h"
#include "runtime/program/Launch.h"
#include "runtime/program/OrFail.h"
#include "runtime/program/Registry.h"

using namespace llvm;
using sycl::bundle_state;

namespace lanewise {

Bundle::Bundle(bundle_state State, sycl::context Context,
               std::vector<sycl::device> Devices, std::vector<ImageRef> Images,
               SpecializationValues Constants)
    : State(State), Context(std::move(Context)), Devices(std::move(Devices)),
      Images(std::move(Images)), Constants(std::move(Constants)) {
  if (State == bundle_state::object)
    Typed = DeviceImages<bundle_state::object>();
  if (State == bundle_state::executable)
    Typed = DeviceImages<bundle_state::executable>();
  std::visit(
      [&](auto &List) {
        for (const ImageRef &Image : this->Images)
          List.emplace_back(sycl::detail::image_base(Image));
      },
      Typed);
}

sycl::detail::bundle_base Bundle::create(bundle_state State,
                                         sycl::context Context,
                                         std::vector<sycl::device> Devices,
                                         std::vector<ImageRef> Images,
                                         SpecializationValues Constants) {
  return sycl::detail::bundle_base(sycl::detail::handle<Bundle>(
      new Bundle(State, std::move(Context), std::move(Devices),
                 std::move(Images), std::move(Constants))));
}

const BundleImage *Bundle::imageWith(const KernelId &Id) const {
  for (const ImageRef &Image : Images)
    if (Image->has(Id))
      return Image.get();
  return nullptr;
}

SpecializationValues Bundle::constants() const {
  std::lock_guard Guard(ConstantsLock);
  return Constants;
}

void Bundle::setConstant(const void *Id, std::string Bytes) {
  std::lock_guard Guard(ConstantsLock);
  erase_if(Constants, [&](const auto &Value) { return Value.first == Id; });
  Constants.emplace_back(Id, std::move(Bytes));
}

const void *Bundle::deviceImages() const {
  return std::visit(
      [](const auto &List) -> const void * { return List.data(); }, Typed);
}

Kernel &kernelOf(KernelDescriptor &Descriptor, const Bundle &Used) {
  Kernel &Plain = kernelOf(Descriptor);
  const Program &Owner = Plain.program();
  KernelId Id{Owner.module().shared_from_this(), Owner.indexOf(Plain.record())};
  if (const BundleImage *Image = Used.imageWith(Id))
    return Image->Executable->kernel(Id.Index);
  fail(sycl::errc::kernel_not_supported,
       "the kernel bundle lacks the kernel '" + Plain.record().SourceName +
           "'");
}

static void addRegisteredNames(const CodeModule &Module,
                               StringMap<KernelId> &ByName) {
  if (!Module.Portable)
    return;
  const PropertySet &Symbols =
      findSet(Module.Portable->Properties, RegisteredKernelsSet);
  for (const std::string &Name : Symbols.keys())
    if (auto Found = ByName.find(findBytes(Symbols, Name).value_or(""));
        Found != ByName.end())
      ByName.insert_or_assign(Name, KernelId(Found->second));
}

std::optional<KernelId> Bundle::findByName(StringRef Name) const {
  std::call_once(Indexed, [&] {
    for (auto Field : {&KernelRecord::Symbol, &KernelRecord::SourceName})
      for (const ImageRef &Image : Images)
        for (unsigned Index : Image->Kernels)
          ByName.try_emplace(Image->Module->Kernels[Index].*Field,
                             KernelId{Image->Module, Index});
    for (const ImageRef &Image : Images)
      addRegisteredNames(*Image->Module, ByName);
  });
  auto Found = ByName.find(Name);
  return Found == ByName.end() ? std::nullopt : std::optional(Found->second);
}

static KernelId getByName(const Bundle &In, StringRef Name) {
  if (std::optional<KernelId> Id = In.findByName(Name))
    return *Id;
  for (const ImageRef &Image : In.Images)
    for (const KernelRecord &Record : Image->Module->Kernels)
      if (Record.SourceName == Name)
        fail(sycl::errc::invalid,
             "none of the bundle's devices can run the kernel '" + Name +
                 "', for want of its sub-group size, work-group size or "
                 "aspects");
  fail(sycl::errc::invalid,
       "the kernel bundle has no kernel named '" + Name + "'");
}

} // namespace lanewise

namespace sycl::detail {

using namespace lanewise;

bool image_base::has_kernel(const kernel_id &Id) const noexcept {
  return m_image->has(impl_of(Id));
}

bool image_base::has_kernel(const kernel_id &Id,
                            const device &Device) const noexcept {
  return has_kernel(Id) && isCompatible(impl_of(Id), Device);
}

bool image_base::equals(const image_base &Other) const noexcept {
  return *m_image == *Other.m_image;
}

const void *image_base::module() const noexcept {
  return m_image->Module.get();
}

bool bundle_base::empty() const noexcept { return image_count() == 0; }

backend bundle_base::get_backend() const noexcept {
  return get_context().get_backend();
}

context bundle_base::get_context() const noexcept {
  return impl_of(*this)->Context;
}

std::vector<device> bundle_base::get_devices() const noexcept {
  return impl_of(*this)->Devices;
}

const void *bundle_base::images() const noexcept {
  return impl_of(*this)->deviceImages();
}

std::size_t bundle_base::image_count() const noexcept {
  return impl_of(*this)->Images.size();
}

bool bundle_base::equals(const bundle_base &Other) const noexcept {
  const Bundle &A = *impl_of(*this), &B = *impl_of(Other);
  return A.State == B.State && A.Context == B.Context &&
         A.Devices == B.Devices && A.constants() == B.constants() &&
         llvm::equal(make_pointee_range(A.Images),
                     make_pointee_range(B.Images));
}

std::vector<kernel_id> bundle_base::get_kernel_ids() const {
  std::vector<kernel_id> Ids;
  for (const ImageRef &Image : impl_of(*this)->Images)
    if (Image->Module->IsRegistered)
      for (unsigned Index : Image->Kernels)
        Ids.emplace_back(KernelId{Image->Module, Index});
  return Ids;
}

bool bundle_base::has_kernel(const kernel_id &Id) const noexcept {
  return impl_of(*this)->imageWith(impl_of(Id));
}

bool bundle_base::has_kernel(const kernel_id &Id,
                             const device &Device) const noexcept {
  return has_kernel(Id) && isCompatible(impl_of(Id), Device);
}

bool bundle_base::has_named(kernel_name Name,
                            const device *Device) const noexcept {
  std::optional<KernelId> Id = findKernelId(Name);
  return Id && impl_of(*this)->imageWith(*Id) &&
         (!Device || isCompatible(*Id, *Device));
}

bool bundle_base::ext_oneapi_has_kernel(const std::string &Name) const {
  return impl_of(*this)->findByName(Name).has_value();
}

std::string
bundle_base::ext_oneapi_get_raw_kernel_name(const std::string &Name) const {
  return kernel_id(getByName(*impl_of(*this), Name)).get_name();
}

kernel bundle_base::find_kernel(const kernel_id &Id) const {
  const BundleImage *Image = impl_of(*this)->imageWith(impl_of(Id));
  if (!Image)
    fail(errc::invalid,
         Twine("the kernel bundle lacks the kernel '") + Id.get_name() + "'");
  Program &Owner = needsImport(*Image->Module) ? importedProgram(*Image->Module)
                                               : *Image->Executable;
  // The arguments in another toolchain's native code are not known, so a launch
  // would fail with a message that misleads.
  if (!Owner.module().Portable && Owner.module().Natives.empty())
    failForWantOfCode(*Image->Module, impl_of(get_devices().front())->loader());
  return kernel(detail::handle<KernelObject>(
      new KernelObject(*this, Owner.kernel(impl_of(Id).Index))));
}

kernel bundle_base::find_kernel(const std::string &Name) const {
  return find_kernel(kernel_id(getByName(*impl_of(*this), Name)));
}

bool bundle_base::contains_specialization_constants() const noexcept {
  return any_of(impl_of(*this)->Images, [](const ImageRef &Image) {
    return !Image->Module->SpecializationConstants.empty();
  });
}

bool bundle_base::has_constant(const void *Id) const noexcept {
  return any_of(impl_of(*this)->Images, [&](const ImageRef &Image) {
    return is_contained(make_first_range(Image->Module->ConstantSymbols), Id);
  });
}

void bundle_base::set_constant(const void *Id, const void *Value,
                               std::size_t Bytes) {
  impl_of(*this)->setConstant(Id, {static_cast<const char *>(Value), Bytes});
}

void bundle_base::get_constant(const void *Id, void *Value) const {
  for (const auto &[SetId, Bytes] : impl_of(*this)->constants())
    if (SetId == Id)
      llvm::copy(Bytes, static_cast<char *>(Value));
}

} // namespace sycl::detail

// sycl::kernel_id, sycl::kernel and the information descriptors of kernels.
#include "runtime/program/Launch.h"
#include "runtime/program/OrFail.h"
#include "runtime/program/Registry.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanewise {

bool isCompatible(const KernelId &Id, const sycl::device &Device) {
  const LoadedModule &Module = *Id.Module;
  const KernelRecord &Record = Module.Kernels[Id.Index];
  if (!Record.Calls.empty() && isStillLoaded(Module))
    return !whyUnsupported(Module, Record, defaultProgram(Module)->exports(),
                           *impl_of(Device));
  return !whyUnsupported(Module, Record, {}, *impl_of(Device));
}

namespace {

Kernel &kernelOn(const sycl::kernel &Object, const sycl::device &Device) {
  if (!is_contained(impl_of(Object)->Owner.get_devices(), Device))
    fail(sycl::errc::invalid, "the device is not one of the kernel's bundle");
  return impl_of(Object)->Code;
}

} // namespace
} // namespace lanewise

namespace sycl {

using namespace lanewise;

const char *kernel_id::get_name() const noexcept {
  return m_id.Module->Kernels[m_id.Index].Symbol.c_str();
}

kernel_id detail::find_kernel_id(kernel_name Name) {
  if (std::optional<KernelId> Id = findKernelId(Name))
    return kernel_id(std::move(*Id));
  if (!Name.pointer_type)
    fail(errc::runtime, "the program has no kernel with the given name");
  fail(errc::runtime,
       "the program has no kernel named '" +
           StringRef(demangle(std::string("_ZTS") + (Name.pointer_type + 1)))
               .split(" for ")
               .second +
           "'");
}

std::vector<kernel_id> get_kernel_ids() {
  std::vector<kernel_id> Ids;
  for (const ModuleRef &Module : registeredModules())
    for (unsigned Index : Module->OwnKernels)
      Ids.emplace_back(KernelId{Module, Index});
  return Ids;
}

bool is_compatible(const std::vector<kernel_id> &Ids, const device &Device) {
  return all_of(Ids, [&](const kernel_id &Id) {
    return isCompatible(impl_of(Id), Device);
  });
}

backend kernel::get_backend() const noexcept {
  return get_context().get_backend();
}

context kernel::get_context() const { return contextOf(*impl_of(*this)); }

detail::executable_bundle kernel::get_kernel_bundle() const {
  return detail::executable_bundle(impl_of(*this)->Owner);
}

const void *kernel::identity() const noexcept { return &impl_of(*this)->Code; }

namespace info::kernel {

std::uint32_t num_args::query(const sycl::kernel &Object) {
  const KernelRecord &Record = impl_of(Object)->Code.record();
  if (!Record.IsFreeFunction)
    fail(errc::invalid,
         "only a free-function kernel has a number of arguments");
  return Record.Arguments.size();
}

std::string attributes::query(const sycl::kernel &Object) {
  const KernelRecord &Record = impl_of(Object)->Code.record();
  SmallVector<std::string> Attributes;
  if (Record.hasRequiredWorkGroupSize())
    Attributes.push_back(formatv("reqd_work_group_size({0:$[,]})",
                                 reverse(ArrayRef(Record.RequiredWorkGroupSize)
                                             .take_front(Record.Dimensions))));
  if (Record.SizeOrigin != SubGroupSizeOrigin::None)
    Attributes.push_back((Record.Size.isNumber() ? "reqd" : "named") +
                         ("_sub_group_size(" + Record.Size.str() + ")"));
  return llvm::join(Attributes, " ");
}

} // namespace info::kernel

namespace info::kernel_device_specific {

range<3> global_work_size::query(const sycl::kernel &, const sycl::device &) {
  fail(errc::invalid,
       "only built-in kernels and custom devices have a global work size");
}

std::size_t work_group_size::query(const sycl::kernel &Object,
                                   const sycl::device &Device) {
  std::size_t Required = compile_work_group_size::query(Object, Device).size();
  if (Required)
    return Required;
  // The CPU's limit is the same for all kernels, so nothing need be built.
  return Device.get_backend() == backend::ext_oneapi_native_cpu
             ? CpuMaxWorkGroupSize
             : kernelOn(Object, Device)
                   .anyCode(*impl_of(Device))
                   .MaxWorkGroupSize;
}

range<3> compile_work_group_size::query(const sycl::kernel &Object,
                                        const sycl::device &Device) {
  auto [X, Y, Z] = kernelOn(Object, Device).record().RequiredWorkGroupSize;
  return {Z, Y, X};
}

std::size_t
preferred_work_group_size_multiple::query(const sycl::kernel &Object,
                                          const sycl::device &Device) {
  return std::min<std::size_t>(max_sub_group_size::query(Object, Device),
                               work_group_size::query(Object, Device));
}

std::size_t private_mem_size::query(const sycl::kernel &Object,
                                    const sycl::device &Device) {
  return kernelOn(Object, Device).anyCode(*impl_of(Device)).PrivateBytes;
}

std::uint32_t max_num_sub_groups::query(const sycl::kernel &Object,
                                        const sycl::device &Device) {
  return divideCeil(work_group_size::query(Object, Device),
                    max_sub_group_size::query(Object, Device));
}

// SYCL has no way for a kernel to specify a number of sub-groups.
std::uint32_t compile_num_sub_groups::query(const sycl::kernel &Object,
                                            const sycl::device &Device) {
  kernelOn(Object, Device);
  return 0;
}

std::uint32_t max_sub_group_size::query(const sycl::kernel &Object,
                                        const sycl::device &Device) {
  return kernelOn(Object, Device).subGroupSize(*impl_of(Device));
}

std::uint32_t compile_sub_group_size::query(const sycl::kernel &Object,
                                            const sycl::device &Device) {
  Kernel &Code = kernelOn(Object, Device);
  return Code.record().SizeOrigin == SubGroupSizeOrigin::None
             ? 0
             : Code.subGroupSize(*impl_of(Device));
}

} // namespace info::kernel_device_specific
} // namespace sycl

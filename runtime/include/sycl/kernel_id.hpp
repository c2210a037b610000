#pragma once

#include <sycl/detail/classes.hpp>
#include <sycl/detail/handle.hpp>
#include <sycl/detail/kernel_entry.hpp>

#include <memory>
#include <typeinfo>
#include <vector>

namespace lanewise {
struct LoadedModule;

struct KernelId {
  std::shared_ptr<const LoadedModule> Module;
  unsigned Index;
};
} // namespace lanewise

namespace sycl {

class LANEWISE_API kernel_id {
public:
  explicit kernel_id(lanewise::KernelId id) : m_id(std::move(id)) {}

  const char *get_name() const noexcept;

  friend bool operator==(const kernel_id &a, const kernel_id &b) noexcept {
    return a.m_id.Module == b.m_id.Module && a.m_id.Index == b.m_id.Index;
  }
  friend bool operator!=(const kernel_id &a, const kernel_id &b) noexcept {
    return !(a == b);
  }
  friend const lanewise::KernelId &impl_of(const kernel_id &id) noexcept {
    return id.m_id;
  }

private:
  lanewise::KernelId m_id;
};

namespace detail {

/// How the source names a kernel.
struct kernel_name {
  /// A KernelDescriptor::NameTag.
  const void *tag;
  /// The mangled type `Name *`, which finds a kernel in another library.
  const char *pointer_type;
};

template <class Name> [[gnu::visibility("hidden")]] kernel_name name_of() {
#ifdef __cpp_rtti
  return {&kernel_name_tag<Name>, typeid(Name *).name()};
#else
  return {&kernel_name_tag<Name>, nullptr};
#endif
}

/// It does not check is_kernel, which tools without the plugin see as false.
template <auto *Func> kernel_name name_of() {
  return {reinterpret_cast<const void *>(Func), nullptr};
}

/// Both throw errc::runtime if the program has no such kernel.
LANEWISE_API kernel_id find_kernel_id(kernel_name name);
LANEWISE_API lanewise::KernelDescriptor &
free_function_descriptor(const void *function);

} // namespace detail

template <class KernelName> kernel_id get_kernel_id() {
  return detail::find_kernel_id(detail::name_of<KernelName>());
}

LANEWISE_API std::vector<kernel_id> get_kernel_ids();

LANEWISE_API bool is_compatible(const std::vector<kernel_id> &kernelIds,
                                const device &dev);

template <class KernelName> bool is_compatible(const device &dev) {
  return is_compatible({get_kernel_id<KernelName>()}, dev);
}

} // namespace sycl

template <> struct std::hash<sycl::kernel_id> {
  std::size_t operator()(const sycl::kernel_id &id) const noexcept {
    return reinterpret_cast<std::uintptr_t>(id.get_name());
  }
};

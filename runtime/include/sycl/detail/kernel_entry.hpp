// Where a launch meets the compiler.
#pragma once

#include <lanewise/kernel_descriptor.h>
#include <sycl/ext/oneapi/kernel_properties.hpp>

#include <utility>

// An editor's parser has no plugin, and would mark each of SYCL's attributes.
#if defined(__clang__) && !__has_cpp_attribute(sycl::reqd_sub_group_size)
#pragma clang diagnostic ignored "-Wunknown-attributes"
#endif

#define SYCL_EXTERNAL __attribute__((annotate("lanewise:external")))

/// Has no definition: the compiler moves `entry` to the device image and
/// replaces the call with the address of the kernel's descriptor.
extern "C" lanewise::KernelDescriptor *
__lanewise_kernel_descriptor(void (*entry)(const void *closure),
                             const void *name_tag) noexcept;

namespace sycl::detail {

/// Its address stands for a kernel name, which may be an incomplete type.
template <typename Name>
[[gnu::visibility("hidden")]] inline char kernel_name_tag = 0;

template <typename UserKernel, typename = void> struct embedded_properties {
  using type = ext::oneapi::experimental::empty_properties_t;
};

template <typename UserKernel>
struct embedded_properties<
    UserKernel, std::void_t<decltype(std::declval<UserKernel &>().get(
                    ext::oneapi::experimental::properties_tag{}))>> {
  using type = std::decay_t<decltype(std::declval<UserKernel &>().get(
      ext::oneapi::experimental::properties_tag{}))>;
};

/// The compiler wraps an attribute's list of arguments in a call of this,
/// because Clang does not expand a pack directly in a plugin's attribute.
template <typename... Values> constexpr int attribute_arguments(Values...) {
  return 0;
}

/// The compiler reads this template's arguments by position.
template <typename Name, lanewise::KernelForm Form, int Dims,
          typename LaunchProperties, typename EmbeddedProperties,
          typename UserKernel, typename Closure>
[[clang::annotate("lanewise:kernel_entry")]] void
kernel_entry(const void *closure) {
  (*static_cast<const Closure *>(closure))();
}

/// Makes a kernel of `Closure`, whose call operator takes no arguments and
/// calls `UserKernel`. The kernel's attributes are those of the call operator
/// that it reaches. `Dims` is 1 for a single task.
template <typename Name, lanewise::KernelForm Form, int Dims,
          typename Properties, typename UserKernel, typename Closure>
[[gnu::visibility("hidden")]] lanewise::KernelDescriptor &descriptor_of() {
  using embedded = typename embedded_properties<UserKernel>::type;
  return *__lanewise_kernel_descriptor(
      kernel_entry<Name, Form, Dims, Properties, embedded, UserKernel, Closure>,
      &kernel_name_tag<Name>);
}

} // namespace sycl::detail

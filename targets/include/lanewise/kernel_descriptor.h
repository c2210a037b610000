// What ties a launch in host code to a kernel in an image.
#pragma once

#include <stdint.h>

namespace lanewise {

enum class KernelForm : uint32_t { SingleTask, Range, NdRange };

/// The compiler emits one for each kernel, hidden and writable. Its address is
/// the kernel's identity; the image's entry for the kernel points back at it.
struct KernelDescriptor {
  /// What the defining object passes to `__sycl_register_lib`.
  const void *Binary;
  /// The kernel's symbol in that object's images.
  const char *Name;
  /// The address of `sycl::detail::kernel_name_tag<KernelName>`.
  const void *NameTag;
  /// Null until the runtime first uses the kernel, and then its own.
  void *RuntimeState;
};

} // namespace lanewise

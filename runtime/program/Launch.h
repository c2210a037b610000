// The kernel that a command group runs when it names a bundle or a
// sycl::kernel. Kernel.h has the plain case.
#pragma once

#include "runtime/program/Bundle.h"

namespace lanewise {

/// Throws errc::kernel_not_supported if the bundle lacks the kernel.
Kernel &kernelOf(KernelDescriptor &Descriptor, const Bundle &Used);
inline Kernel &kernelOf(const KernelObject &Object) { return Object.Code; }

inline sycl::context contextOf(const Bundle &Used) { return Used.Context; }
inline sycl::context contextOf(const KernelObject &Object) {
  return Object.Owner.get_context();
}

} // namespace lanewise

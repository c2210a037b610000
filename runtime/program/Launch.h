// The kernel that a command group runs when it names a bundle or a
// sycl::kernel. Kernel.h has the plain case.
#pragma once

#include "runtime/program/Kernel.h"

namespace lanewise {

/// What a sycl::kernel_bundle and a sycl::kernel refer to.
class Bundle;
class KernelObject;

/// Throws errc::kernel_not_supported if the bundle lacks the kernel.
Kernel &kernelOf(KernelDescriptor &Descriptor, const Bundle &Used);
Kernel &kernelOf(const KernelObject &Object);

} // namespace lanewise

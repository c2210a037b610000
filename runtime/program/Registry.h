// The images that the application's objects have registered.
#pragma once

#include "runtime/program/LoadedModule.h"
#include "sycl/kernel_id.hpp"

namespace lanewise {

class Program;

std::vector<ModuleRef> registeredModules();

std::optional<KernelId> findKernelId(sycl::detail::kernel_name Name);

/// False for a module from a file, or from a library that has been unloaded.
bool isStillLoaded(const LoadedModule &Module);

/// What a plain `submit` runs. Throws errc::invalid if the images of the
/// module's library do not fit together, or if it has been unloaded.
std::shared_ptr<Program> defaultProgram(const LoadedModule &Module);

} // namespace lanewise

// Gets portable IR for OpenCL C, SPIR-V or SYCL source: from the cache, or else
// from lanewise-import. From there on it is a module like any other.
#pragma once

#include "device-build/ImportJob.h"
#include "runtime/program/LoadedModule.h"

namespace lanewise {

/// SPIRV-LLVM-Translator's program. The error says what to install.
llvm::Expected<std::string> findTranslator();

/// The result has an image. Throws errc::invalid for a bad flag, and otherwise
/// errc::build, with the log.
ImportResult importCached(ImportJob Job);

/// A module that no application registered, with storage for its program-scope
/// variables. Throws errc::invalid.
std::shared_ptr<LoadedModule> loadModule(AbstractModule Images);

} // namespace lanewise

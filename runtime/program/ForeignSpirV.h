// Runs the SPIR-V of another toolchain, from a SYCLBIN file or a wrapped image.
// It is imported only when needed, so a module that nothing uses costs nothing.
#pragma once

#include "runtime/program/Bundle.h"

namespace lanewise {

/// Whether SPIR-V is all the code that it has.
bool needsImport(const CodeModule &Module);

/// The same images, but that each file's SPIR-V has become portable IR. Throws
/// errc::build.
std::vector<ImageRef> importFiles(llvm::ArrayRef<ImageRef> Images);

/// For one of the application's modules that needs an import. It is linked with
/// those of the others that it calls, and keeps its kernels' indices.
Program &importedProgram(const LoadedModule &Module);

} // namespace lanewise

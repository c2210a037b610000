// Reads portable IR and joins it into the one module to compile.
#pragma once

#include "targets/BuildOptions.h"
#include "tools/device-compiler/PortableLibrary.h"

namespace lanewise {

struct PortableInput {
  std::string Path;
  llvm::StringRef Code;
  BuildOptions Options;
};

struct LinkRequest {
  /// The kernels come from the first; the others only supply exports.
  std::vector<PortableInput> Inputs;
  /// Empty for all.
  std::vector<std::string> Kernels;
  BuildOptions LinkOptions;
  llvm::StringMap<std::string> SpecializationConstants;
};

/// Reads only the functions that those kernels and the exports reach.
llvm::Expected<std::unique_ptr<llvm::Module>>
linkInputs(PortableLibrary &Library, const LinkRequest &Request);

/// After flattening, fails if a kernel still calls what no back end provides.
llvm::Error checkCalls(llvm::Module &M, bool AllowImports);

} // namespace lanewise

// A module in this process, from the application or from a SYCLBIN file.
#pragma once

#include "device-build/BuildPlan.h"

namespace lanewise {

class Program;

struct LoadedModule : CodeModule, std::enable_shared_from_this<LoadedModule> {
  explicit LoadedModule(CodeModule Code) : CodeModule(std::move(Code)) {}

  /// Only the application's kernels have ids.
  bool IsRegistered = false;
  /// The indices of its kernels, ascending, but for inline kernels that the
  /// linker took from another module.
  std::vector<unsigned> OwnKernels;
  /// The symbol for each `specialization_id` object.
  std::vector<std::pair<const void *, std::string>> ConstantSymbols;
  /// The host variable for the symbol of each device global.
  llvm::StringMap<void *> GlobalAddresses;
  /// Values that were fixed before it was written to a SYCLBIN file.
  ConstantValues FixedConstants;
  /// What importedProgram has made of its SPIR-V.
  mutable std::shared_ptr<Program> Imported;
};

using ModuleRef = std::shared_ptr<const LoadedModule>;

/// For the modules of an ExportTable, which knows only their base.
inline const LoadedModule &asLoaded(const CodeSummary &Summary) {
  return static_cast<const LoadedModule &>(Summary);
}

} // namespace lanewise

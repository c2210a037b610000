// Joins native images without generating code. Each has a slot for each import,
// which is set to the entry of the export in another image.
#pragma once

#include "device-build/BuildPlan.h"
#include "runtime/program/CpuLibrary.h"

#include <mutex>

namespace lanewise {

/// Shared by the programs of one link. It loads an image only when a kernel
/// reaches it, and builds one only for a module that has none that fits.
class FastLink {
public:
  /// Null, with the reason in the trace, if native code cannot serve.
  const CpuKernel *bind(const BuildPlan &Plan, const ExportTable &Exports,
                        const KernelRecord &Record);

private:
  const CpuLibrary &partFor(const CodeModule &Module, const BuildPlan &Plan);

  std::mutex Lock;
  std::map<const CodeModule *, CpuLibrary> Parts;
};

} // namespace lanewise

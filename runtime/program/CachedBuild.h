// Gets the code for a job from the cache, or else from the device compiler.
#pragma once

#include "device-build/DeviceCompiler.h"
#include "runtime/program/CpuLibrary.h"

namespace lanewise {

struct BuiltCode {
  SharedBytes Bytes;
  /// Its file in the cache, or empty.
  std::string Path;

  /// Prefers the file, which debuggers and profilers can read.
  CpuLibrary load() const;
};

/// Throws errc::build.
BuiltCode buildCached(const CompileJob &Job);

} // namespace lanewise

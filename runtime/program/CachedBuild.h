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

/// One of the programs that are installed beside the runtime.
std::string toolPath(llvm::StringRef Name);
/// For cache keys: tells one build of a tool from another.
std::string toolVersion(const std::string &Path);

/// The cache's entry, or else what `Build` makes, which is then stored.
BuiltCode cachedOr(const std::string &Key,
                   llvm::function_ref<std::string()> Build);

/// Throws errc::build.
BuiltCode buildCached(const CompileJob &Job);

} // namespace lanewise

// Runs lanewise-device-compiler, ahead of time or from the runtime.
#pragma once

#include "device-build/BuildPlan.h"

namespace lanewise {

struct CompileJob {
  const BuildPlan &Plan;
  const Target &Device;
  /// Matters only to `native_cpu`.
  Cpu Processor = {};
  /// Of the plan's first module.
  std::vector<std::string> Kernels = {};
  /// The only local size that the code has to run, or all 0.
  std::array<uint64_t, 3> LocalSize = {};
  /// Offsets in the closure, with the only values that the code has to run
  /// with.
  std::vector<std::pair<uint64_t, uint64_t>> ClosureWords = {};
  /// A bit for each dimension in which the launch is long; it only tunes.
  unsigned LongDimensions = 0;
  bool WideIds = false;
  /// Leaves imports open and keeps exports, for a fast link.
  bool Linkable = false;
  /// What a device knows of itself that its target does not say.
  std::vector<std::string> ExtraFlags = {};

  /// Differs between any two jobs whose code may differ.
  std::string fingerprint() const;
};

struct ReportedSize {
  std::string Kernel;
  uint32_t Size;
  bool IsSupported;
  std::string Reason;
};

/// The code for the job's target. A failure has the compiler's log.
llvm::Expected<std::string> compileForDevice(const std::string &Compiler,
                                             const CompileJob &Job);

/// The same, from a compiler that stays for the next job. `Version` tells one
/// build of it from another.
llvm::Expected<std::string> compileResidently(const std::string &Compiler,
                                              const std::string &Version,
                                              const CompileJob &Job);

llvm::Expected<std::vector<ReportedSize>>
chooseSizes(const std::string &Compiler, const CompileJob &Job);

/// Describes what a job gave, so that it can be stored and chosen later.
NativeCode makeNativeCode(const CompileJob &Job, SharedBytes Code,
                          std::vector<BuiltKernel> Kernels);

} // namespace lanewise

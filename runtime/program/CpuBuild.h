// How the runtime applies its settings to a build for this machine's CPU.
#pragma once

#include "device-build/DeviceCompiler.h"

namespace lanewise {

/// Under the SYCL_PROGRAM_* variables.
BuildPlan planBuild(llvm::ArrayRef<const CodeModule *> Modules,
                    const ConstantValues &Constants);

/// Throws errc::kernel_not_supported, with a list of the module's images.
[[noreturn]] void failForWantOfCode(const CodeModule &Module);

/// Fails if there is no portable IR to build.
CompileJob cpuJob(const BuildPlan &Plan);

/// Whether the image runs here and was built as planned. The trace says why an
/// image for a CPU does not fit.
bool fitsCpu(const NativeCode &Native, const BuildPlan &Plan,
             bool NeedsPrimarySize);

/// Why the CPU cannot run a kernel, or nothing if it can. Only the callees that
/// `Exports` has are considered.
std::optional<std::string> whyUnsupported(const CodeModule &Module,
                                          const KernelRecord &Record,
                                          const ExportTable &Exports);

} // namespace lanewise

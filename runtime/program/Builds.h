// How the runtime applies its settings to a build for a device.
#pragma once

#include "runtime/core/Device.h"
#include "runtime/program/CodeLoader.h"

namespace lanewise {

/// Under the SYCL_PROGRAM_* variables.
BuildPlan planBuild(llvm::ArrayRef<const CodeModule *> Modules,
                    const ConstantValues &Constants, const CodeLoader &Loader);

/// Throws errc::kernel_not_supported, with a list of the module's images.
[[noreturn]] void failForWantOfCode(const CodeModule &Module,
                                    const CodeLoader &Loader);

/// Fails if there is no portable IR to build.
CompileJob makeJob(const BuildPlan &Plan, const CodeLoader &Loader);

/// For messages: the name of a CPU, else of the target.
llvm::StringRef builtFor(const NativeCode &Native);
llvm::StringRef builtFor(const CompileJob &Job);

/// Whether the image runs on the device and was built as planned. The trace
/// says why one for the same family of targets does not fit.
bool fits(const NativeCode &Native, const BuildPlan &Plan,
          const CodeLoader &Loader, bool NeedsPrimarySize);

/// Why the device cannot run a kernel, or nothing if it can. Only the callees
/// that `Exports` has are considered.
std::optional<std::string> whyUnsupported(const CodeModule &Module,
                                          const KernelRecord &Record,
                                          const ExportTable &Exports,
                                          Device &Where);

} // namespace lanewise

// One module, linked with those it calls, under fixed options and constants.
// It chooses the code for each of that module's kernels.
#pragma once

#include "runtime/program/CachedBuild.h"
#include "runtime/program/CpuBuild.h"
#include "runtime/program/FastLink.h"
#include "runtime/program/Kernel.h"
#include "runtime/program/LoadedModule.h"

#include <deque>

namespace lanewise {

/// By symbol, for those constants that the modules have.
ConstantValues constantsFor(llvm::ArrayRef<const CodeModule *> Modules,
                            const SpecializationValues &Values);

class Program {
public:
  /// The modules are LoadedModules, and the first has the kernels.
  Program(std::vector<const CodeModule *> Modules,
          const ConstantValues &Constants,
          std::shared_ptr<FastLink> Binder = nullptr);

  const LoadedModule &module() const { return *Owners.front(); }
  const std::vector<const CodeModule *> &modules() const { return Modules; }
  const BuildPlan &plan() const { return Plan; }
  const ExportTable &exports() const { return Exports; }

  Kernel &kernel(unsigned Index) { return Kernels[Index]; }
  unsigned indexOf(const KernelRecord &Record) const {
    return &Record - module().Kernels.data();
  }

  /// This program with other values for its constants.
  Program &specialized(const SpecializationValues &Values);

  /// Builds in one go those of the kernels that have no code yet. It must come
  /// before any other use.
  void buildNow(llvm::ArrayRef<unsigned> Indices);
  /// What buildNow made.
  const std::optional<NativeCode> &prebuilt() const { return Prebuilt; }

  /// A native image that fits, else the cache, else the device compiler. The
  /// local size may be all 0.
  const CpuKernel &findCode(const KernelRecord &Record,
                            std::array<uint64_t, 3> LocalSize, bool WideIds);

  /// Throws if the kernel is unsupported or calls an undefined function.
  void check(const KernelRecord &Record) const;

private:
  void checkOptions() const;
  const CpuKernel *findNative(const KernelRecord &Record);
  const CpuLibrary &load(const NativeCode &Native);

  std::vector<const CodeModule *> Modules;
  std::vector<ModuleRef> Owners;
  BuildPlan Plan;
  ExportTable Exports;
  /// Null unless it was linked fast.
  std::shared_ptr<FastLink> Binder;
  std::deque<Kernel> Kernels;
  std::optional<NativeCode> Prebuilt;

  /// Guards what follows.
  std::mutex Lock;
  std::map<const NativeCode *, CpuLibrary> Loaded;
  std::map<ConstantValues, std::unique_ptr<Program>> Specializations;
};

} // namespace lanewise

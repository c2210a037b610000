// One module, linked with those it calls, under fixed options and constants.
// It chooses the code for each of that module's kernels.
#pragma once

#include "runtime/program/Builds.h"
#include "runtime/program/FastLink.h"
#include "runtime/program/Kernel.h"
#include "runtime/program/LoadedModule.h"

#include <deque>
#include <list>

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
  const BuildPlan &planFor(const CodeLoader &Loader);
  const ExportTable &exports() const { return Exports; }

  Kernel &kernel(unsigned Index) { return Kernels[Index]; }
  unsigned indexOf(const KernelRecord &Record) const {
    return &Record - module().Kernels.data();
  }

  /// This program with other values for its constants.
  Program &specialized(const SpecializationValues &Values);

  /// Builds in one go those of the kernels that have no code yet. It must come
  /// before any other use.
  void buildNow(Device &Where, llvm::ArrayRef<unsigned> Indices);
  /// What buildNow made.
  const std::list<NativeCode> &prebuilt() const { return Prebuilt; }

  /// A native image that fits, else the cache, else the device compiler. The
  /// local size may be all 0.
  LoadedKernel findCode(Device &Where, const KernelRecord &Record,
                        std::array<uint64_t, 3> LocalSize, bool WideIds,
                        llvm::ArrayRef<ClosureWord> Known = {},
                        unsigned LongDimensions = 0);

  /// Throws if the kernel is unsupported or calls an undefined function.
  void check(Device &Where, const KernelRecord &Record) const;

private:
  std::optional<LoadedKernel>
  findNative(CodeLoader &Loader, const KernelRecord &Record, bool WideIds);
  LoadedImage &load(CodeLoader &Loader, const NativeCode &Native);

  std::vector<const CodeModule *> Modules;
  std::vector<ModuleRef> Owners;
  ConstantValues Constants;
  ExportTable Exports;
  /// Null unless it was linked fast.
  std::shared_ptr<FastLink> Binder;
  std::deque<Kernel> Kernels;
  std::list<NativeCode> Prebuilt;

  /// Guards what follows.
  std::mutex Lock;
  std::map<const CodeLoader *, BuildPlan> Plans;
  std::map<std::pair<const CodeLoader *, const NativeCode *>,
           std::unique_ptr<LoadedImage>>
      Loaded;
  std::map<ConstantValues, std::unique_ptr<Program>> Specializations;
};

} // namespace lanewise

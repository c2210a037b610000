// Loads PTX, which the driver assembles for the GPU.
#pragma once

#include "runtime/cuda/Gpu.h"
#include "runtime/program/CodeLoader.h"

#include <map>

namespace lanewise {
class Device;
} // namespace lanewise

namespace lanewise::cuda {

class Module;

/// One entry of a loaded module.
struct Entry {
  CUfunc_st *Function;
  unsigned MaxBlockSize;
  unsigned StaticSharedBytes;
  unsigned PrivateBytes;
  /// It waits for the kernel before it by itself.
  bool MayStartEarly;
};

/// What the handle of a LoadedKernel points to. It is never destroyed.
class PtxKernel {
public:
  PtxKernel(Module &Home, std::string Symbol, const Entry &Plain,
            std::optional<Entry> Coarse)
      : Plain(Plain), Coarse(Coarse), Home(Home), Symbol(std::move(Symbol)) {}

  /// Code for any work-group size may use too many registers for a large one.
  /// This form uses few enough for all.
  const Entry &frugal() const;

  const Entry Plain;
  const std::optional<Entry> Coarse;

private:
  Module &Home;
  const std::string Symbol;
  mutable std::once_flag HasFrugal;
  mutable Entry Frugal = {};
};

class Loader final : public CodeLoader {
public:
  Loader(Gpu &Hardware, Device &Owner, Target For)
      : Hardware(Hardware), Owner(Owner), For(std::move(For)) {}

  const Target &target() const override { return For; }
  void describeDevice(CompileJob &Job) const override;
  bool runs(const NativeCode &Native) const override;
  std::unique_ptr<LoadedImage> load(const BuiltCode &Code,
                                    const BuildPlan &Plan) override;

  /// The device's copy of each device global, by the symbol of its slot.
  using Globals = std::map<std::string, void *>;

private:
  Module *moduleFor(llvm::StringRef Text, const Globals &Addresses);

  Gpu &Hardware;
  Device &Owner;
  const Target For;
  std::mutex Lock;
  /// By the hash of their text. None is unloaded, as commands may be using it.
  std::map<std::pair<std::string, Globals>, Module *> Modules;
};

} // namespace lanewise::cuda

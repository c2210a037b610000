#include "runtime/cuda/Loader.h"

#include "formats/Compression.h"
#include "formats/PtxImage.h"
#include "runtime/program/DeviceGlobals.h"
#include "runtime/program/OrFail.h"

using namespace llvm;

namespace lanewise::cuda {

/// Assembled at first need.
class Module {
public:
  Module(Gpu &Hardware, StringRef Text, Loader::Globals Addresses)
      : Hardware(Hardware), Text(Text), Addresses(std::move(Addresses)) {}

  const PtxKernel *kernel(const std::string &Symbol) {
    std::lock_guard Guard(Lock);
    if (auto Known = Kernels.find(Symbol); Known != Kernels.end())
      return &Known->second;
    Current Scope(Hardware);
    if (!Plain)
      Plain = assemble(/*MaxRegisters=*/0);
    std::optional<Entry> Found = find(Plain, PtxKernelPrefix, Symbol);
    if (!Found)
      return nullptr;
    return &Kernels
                .try_emplace(Symbol, *this, Symbol, *Found,
                             find(Plain, PtxCoarseKernelPrefix, Symbol))
                .first->second;
  }

  Entry frugalEntry(const std::string &Symbol) {
    constexpr unsigned RegistersPerBlock = 64 << 10;
    std::lock_guard Guard(Lock);
    Current Scope(Hardware);
    if (!Frugal)
      Frugal = assemble(RegistersPerBlock / PtxMaxWorkGroupSize);
    return *find(Frugal, PtxKernelPrefix, Symbol);
  }

private:
  /// NVIDIA's checkers would report a failed look-up as the program's error.
  bool declares(const std::string &Name) const {
    return StringRef(Text).contains(" " + Name);
  }

  CUmod_st *assemble(uintptr_t MaxRegisters) {
    std::string Log(8192, '\0');
    const JitOption Options[] = {JitOption::ErrorLog, JitOption::ErrorLogBytes,
                                 JitOption::MaxRegisters};
    void *Values[] = {Log.data(), std::bit_cast<void *>(Log.size() - 1),
                      std::bit_cast<void *>(MaxRegisters)};
    CUmod_st *Loaded = nullptr;
    Result Status = Api.cuModuleLoadDataEx(
        &Loaded, Text.c_str(), MaxRegisters ? 3 : 2, Options, Values);
    Log.resize(Log.find('\0'));
    if (Status != Result::Success)
      fail(sycl::errc::build, "CUDA failed to load PTX: " + describe(Status) +
                                  (Log.empty() ? "" : "\n") + Log);
    for (const auto &[Name, Address] : Addresses) {
      if (!declares(Name + ";") && !declares(Name + " "))
        continue;
      void *Slot = nullptr;
      check(Api.cuModuleGetGlobal(&Slot, nullptr, Loaded, Name.c_str()),
            "find a device_global");
      Hardware.transfer(Slot, static_cast<const void *>(&Address),
                        sizeof Address);
    }
    return Loaded;
  }

  std::optional<Entry> find(CUmod_st *In, StringRef Prefix, StringRef Symbol) {
    std::string Name = ptxSymbol(Prefix, Symbol);
    if (!declares(Name + "("))
      return std::nullopt;
    CUfunc_st *Function = nullptr;
    check(Api.cuModuleGetFunction(&Function, In, Name.c_str()),
          "load a kernel");
    auto Query = [&](FunctionAttribute Which) {
      int Value = 0;
      check(Api.cuFuncGetAttribute(&Value, Which, Function), "load a kernel");
      return unsigned(Value);
    };
    return Entry{Function, Query(FunctionAttribute::MaxBlockSize),
                 Query(FunctionAttribute::StaticSharedBytes),
                 Query(FunctionAttribute::PrivateBytes),
                 StringRef(Text).contains(PtxAwaitInstruction)};
  }

  Gpu &Hardware;
  const std::string Text;
  const Loader::Globals Addresses;
  std::mutex Lock;
  CUmod_st *Plain = nullptr, *Frugal = nullptr;
  std::map<std::string, PtxKernel> Kernels;
};

const Entry &PtxKernel::frugal() const {
  std::call_once(HasFrugal, [&] { Frugal = Home.frugalEntry(Symbol); });
  return Frugal;
}

namespace {

class Image final : public LoadedImage {
public:
  Image(Module *First, Module *Wide, uint32_t SubGroupSize)
      : First(First), Wide(Wide), SubGroupSize(SubGroupSize) {}

  std::optional<LoadedKernel> kernel(const KernelRecord &Record) override {
    return find(First, Record);
  }
  std::optional<LoadedKernel> wideKernel(const KernelRecord &Record) override {
    return find(Wide, Record);
  }

private:
  std::optional<LoadedKernel> find(Module *In, const KernelRecord &Record) {
    if (const PtxKernel *Code = In ? In->kernel(Record.Symbol) : nullptr)
      return LoadedKernel{Code, SubGroupSize, PtxMaxWorkGroupSize,
                          Code->Plain.PrivateBytes};
    return std::nullopt;
  }

  Module *First, *Wide;
  uint32_t SubGroupSize;
};

} // namespace

void Loader::describeDevice(CompileJob &Job) const {
  // The compiler would read it too, but then it would not be in the cache key.
  if (const char *Path = std::getenv("LANEWISE_PTX_MATH_LIBRARY"))
    Job.ExtraFlags.push_back(std::string("--math-library=") + Path);
}

bool Loader::runs(const NativeCode &Native) const {
  auto Built = expectedToOptional(findTarget(Native.Image.Target, {}));
  return Built && Built->Family == TargetFamily::Nvidia &&
         Built->computeCapability() <= For.computeCapability();
}

Module *Loader::moduleFor(StringRef Text, const Globals &Addresses) {
  if (Text.empty())
    return nullptr;
  std::lock_guard Guard(Lock);
  Module *&Found = Modules[{contentHash(Text), Addresses}];
  if (!Found)
    Found = new Module(Hardware, Text, Addresses);
  return Found;
}

std::unique_ptr<LoadedImage> Loader::load(const BuiltCode &Code,
                                          const BuildPlan &Plan) {
  SharedBytes Text = orFail(sycl::errc::invalid, decompress(Code.Bytes));
  if (!Text.ref().ends_with(PtxModuleEnd))
    fail(sycl::errc::build, "the PTX of " + Plan.root().SourceFile +
                                " is damaged, or from another version of "
                                "Lanewise");
  Globals Addresses;
  for (const BuildPlan::Input &Input : Plan.Inputs)
    for (const DeviceGlobalRecord &Record : Input.Module->DeviceGlobals)
      Addresses[ptxSymbol(PtxGlobalPrefix, Record.Symbol)] =
          deviceGlobalOn(Owner, Plan, Record);
  auto [First, Wide] = Text.ref().split(PtxModuleEnd);
  return std::make_unique<Image>(moduleFor(First, Addresses),
                                 moduleFor(Wide, Addresses),
                                 For.PrimarySubGroupSize);
}

} // namespace lanewise::cuda

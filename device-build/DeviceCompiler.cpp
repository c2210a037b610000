#include "device-build/DeviceCompiler.h"

#include "device-build/ChildProcess.h"
#include "device-build/ResidentCompiler.h"
#include "formats/CpuImage.h"
#include "formats/PtxImage.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/JSON.h"

#include <cstring>

using namespace llvm;

namespace lanewise {
namespace {

/// The flags that do not follow from the plan or the processor.
std::vector<std::string> variantFlags(const CompileJob &Job) {
  std::vector<std::string> Flags = {"--target=" + Job.Device.Name};
  if (Job.Device.Family == TargetFamily::NativeCpu)
    Flags.push_back("--primary-sub-group-size=" +
                    utostr(Job.Device.PrimarySubGroupSize));
  for (const std::string &Kernel : Job.Kernels)
    Flags.push_back("--kernel=" + Kernel);
  if (auto [X, Y, Z] = Job.LocalSize; X)
    Flags.push_back("--work-group-size=" +
                    join_items(',', utostr(X), utostr(Y), utostr(Z)));
  for (auto [Offset, Value] : Job.ClosureWords)
    Flags.push_back("--closure-word=" + utostr(Offset) + "=" + utostr(Value));
  if (Job.LongDimensions)
    Flags.push_back("--long-dimensions=" + utostr(Job.LongDimensions));
  if (Job.WideIds)
    Flags.push_back("--wide-ids");
  if (Job.Linkable)
    Flags.push_back("--allow-imports");
  if (Job.Device.usesSpirv())
    for (const BuildPlan::Input &Input : Job.Plan.Inputs)
      for (const DeviceGlobalRecord &Global : Input.Module->DeviceGlobals)
        Flags.push_back("--device-global=" + Global.Symbol);
  append_range(Flags, Job.ExtraFlags);
  return Flags;
}

/// This machine may have other features than its model's name implies.
std::string cpuFlag(const Cpu &Processor) {
  bool IsNative = cantFail(findCpu("native")).Features == Processor.Features;
  return "--cpu=" + (IsNative ? "native" : Processor.Name);
}

Error failure(StringRef What, StringRef Log) {
  return createStringError("the device compiler " + What +
                           (Log.empty() ? "" : ":\n") + Log.rtrim());
}

/// All but the paths of the inputs.
std::vector<std::string> argumentsFor(const CompileJob &Job, StringRef Emit) {
  std::vector<std::string> Arguments = variantFlags(Job);
  if (Job.Device.Family == TargetFamily::NativeCpu)
    Arguments.push_back(cpuFlag(Job.Processor));
  Arguments.insert(Arguments.end(),
                   {"--emit=" + Emit.str(),
                    "--link-options=" + Job.Plan.LinkOptions, "-o", "-"});
  for (const auto &[Symbol, Value] : Job.Plan.Constants)
    Arguments.push_back("--specialization-constant=" + Symbol + "=" +
                        toHex(Value));
  for (const BuildPlan::Input &Input : Job.Plan.Inputs)
    Arguments.push_back("--compile-options=" + Input.CompileOptions);
  return Arguments;
}

Expected<SmallVector<const CodeModule *>> inputsOf(const CompileJob &Job) {
  SmallVector<const CodeModule *> Inputs;
  for (const auto &[Module, Options] : Job.Plan.Inputs) {
    if (!Module->Portable)
      return createStringError(Module->SourceFile +
                               " has no portable IR to build; it holds " +
                               Module->describeImages());
    Inputs.push_back(Module);
  }
  return Inputs;
}

Expected<ChildResult> run(const std::string &Compiler, const CompileJob &Job,
                          StringRef Emit) {
  std::vector<std::string> Arguments = argumentsFor(Job, Emit);
  Expected<SmallVector<const CodeModule *>> Inputs = inputsOf(Job);
  if (!Inputs)
    return Inputs.takeError();
  std::vector<FileHandle> Files;
  for (const CodeModule *Input : *Inputs) {
    Expected<FileHandle> File =
        FileHandle::inMemory(Input->Portable->Code.ref());
    if (!File)
      return File.takeError();
    Arguments.push_back(File->path());
    Files.push_back(std::move(*File));
  }
  Expected<ChildResult> Result = runChild(Compiler, Arguments, Files);
  if (Result && !Result->Failure.empty())
    return failure(Result->Failure, Result->Log);
  return Result;
}

/// The section headers come last, so they show whether all was written.
bool isWholeElf(StringRef File) {
  ELF::Elf64_Ehdr Header;
  if (File.size() < sizeof Header)
    return false;
  std::memcpy(&Header, File.data(), sizeof Header);
  return Header.checkMagic() &&
         Header.e_shoff + Header.e_shnum * sizeof(ELF::Elf64_Shdr) <=
             File.size();
}

/// The exit status of the compiler is lost if the program ignores SIGCHLD.
bool isWhole(StringRef Code, const Target &Device) {
  if (Device.Family == TargetFamily::Nvidia)
    return Code.ends_with(PtxModuleEnd);
  return Device.Family == TargetFamily::NativeCpu ? isWholeElf(Code)
                                                  : !Code.empty();
}

} // namespace

std::string CompileJob::fingerprint() const {
  std::vector<std::string> Parts = variantFlags(*this);
  Parts.insert(Parts.end(), {Plan.Recipe, Processor.Name, Processor.Features,
                             utostr(CpuImageVersion)});
  return hashOfParts(Parts);
}

Expected<std::string> compileForDevice(const std::string &Compiler,
                                       const CompileJob &Job) {
  Expected<ChildResult> Result = run(Compiler, Job, "native");
  if (!Result)
    return Result.takeError();
  if (!isWhole(Result->Output, Job.Device))
    return failure("ended without writing its output", Result->Log);
  return std::move(Result->Output);
}

Expected<std::string> compileResidently(const std::string &Compiler,
                                        const std::string &Version,
                                        const CompileJob &Job) {
  Expected<SmallVector<const CodeModule *>> Inputs = inputsOf(Job);
  if (!Inputs)
    return Inputs.takeError();
  std::optional<std::string> Code = askResidentCompiler(
      Compiler, Version, argumentsFor(Job, "native"), *Inputs);
  if (Code && isWhole(*Code, Job.Device))
    return std::move(*Code);
  return compileForDevice(Compiler, Job);
}

static bool fromJSON(const json::Value &Value, ReportedSize &Choice,
                     json::Path Path) {
  json::ObjectMapper Fields(Value, Path);
  uint64_t Size = 0;
  bool IsValid = Fields && Fields.map("kernel", Choice.Kernel) &&
                 Fields.map("size", Size) &&
                 Fields.map("supported", Choice.IsSupported) &&
                 Fields.map("reason", Choice.Reason);
  Choice.Size = Size;
  return IsValid;
}

Expected<std::vector<ReportedSize>> chooseSizes(const std::string &Compiler,
                                                const CompileJob &Job) {
  Expected<ChildResult> Result = run(Compiler, Job, "sizes");
  if (!Result)
    return Result.takeError();
  return json::parse<std::vector<ReportedSize>>(Result->Output);
}

NativeCode makeNativeCode(const CompileJob &Job, SharedBytes Code,
                          std::vector<BuiltKernel> Kernels) {
  bool IsCpu = Job.Device.Family == TargetFamily::NativeCpu;
  NativeSummary Summary{Job.Plan.Recipe, IsCpu ? Job.Processor : Cpu(),
                        Job.Device.PrimarySubGroupSize, Job.Linkable,
                        std::move(Kernels)};
  const CodeModule &Module = Job.Plan.root();
  DeviceImage Image = makeNativeImage(*Module.Portable, Job.Device.Name,
                                      std::move(Code), Summary);
  StageOptions Options = Module.optionsFor(Job.Device);
  Image.CompileOptions = Options.Compile;
  Image.LinkOptions = Options.Link;
  return {std::move(Summary), std::move(Image)};
}

} // namespace lanewise

// SPIR-V through LLVM's back end, and code for Intel's GPUs through ocloc.
#include "llvm-passes/spirv/Pipeline.h"
#include "targets/OpenClOptions.h"
#include "tools/device-compiler/CodeGenerator.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

namespace lanewise {
namespace {

cl::opt<bool> ForPocl("for-pocl", cl::cat(compilerOptions()),
                      cl::desc("Work around the faults of PoCL 7.1"));

/// LLVM 22 looks up the type of a printf's format in the wrong function, and
/// may then demand this extension. Every format is a constant, so it is allowed
/// here and taken out of the result.
constexpr StringLiteral PrintfExtension =
    "SPV_EXT_relaxed_printf_string_address_space";

void removePrintfExtension(std::string &SpirV) {
  // One word for the instruction, then the name and its NUL in whole words.
  if (size_t Name = SpirV.find(PrintfExtension);
      Name < SpirV.find("OpenCL.std"))
    SpirV.erase(Name - 4, 4 + alignTo(PrintfExtension.size() + 1, 4));
}

Expected<std::string> writeSpirv(Module &M, CodeGenFileType Kind) {
  LLVMInitializeSPIRVTargetInfo();
  LLVMInitializeSPIRVTarget();
  LLVMInitializeSPIRVTargetMC();
  LLVMInitializeSPIRVAsmPrinter();
  cl::getRegisteredOptions()["spirv-ext"]->addOccurrence(
      0, "spirv-ext", ("+" + PrintfExtension).str());
  std::string Problem;
  const llvm::Target *Backend =
      TargetRegistry::lookupTarget(M.getTargetTriple(), Problem);
  if (!Backend)
    return createStringError(Problem);
  // With optimisation, generic passes would undo the legalization.
  std::unique_ptr<TargetMachine> Machine(Backend->createTargetMachine(
      M.getTargetTriple(), "", "", TargetOptions(), std::nullopt, std::nullopt,
      CodeGenOptLevel::None));
  SmallString<0> Code;
  raw_svector_ostream Out(Code);
  emitCode(M, *Machine, Out, Kind);
  std::string Written(Code);
  if (Kind == CodeGenFileType::ObjectFile)
    removePrintfExtension(Written);
  return Written;
}

/// DPC++ has some aliases that ocloc lacks.
std::string oclocDevice(StringRef TargetName) {
  TargetName.consume_front("intel_gpu_");
  std::string Name = StringSwitch<StringRef>(TargetName)
                         .Case("icl", "icllp")
                         .Case("tgl", "tgllp")
                         .Case("rpl_s", "adl_s")
                         .Case("dg2", "acm_g10")
                         .Default(TargetName)
                         .str();
  replace(Name, '_', '-');
  return Name;
}

Expected<std::string> readFile(const std::string &Path) {
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  return (*File)->getBuffer().str();
}

Expected<std::string> runOcloc(StringRef SpirV, const CodeRequest &Request) {
  ErrorOr<std::string> Ocloc = sys::findProgramByName("ocloc");
  if (!Ocloc)
    return createStringError("building for " + Request.Device.Name +
                             " needs ocloc on PATH; install intel-opencl-icd "
                             "or intel-ocloc");
  SmallString<128> Folder;
  if (std::error_code Failure =
          sys::fs::createUniqueDirectory("lanewise-ocloc", Folder))
    return errorCodeToError(Failure);
  scope_exit Remove([&] { std::ignore = sys::fs::remove_directories(Folder); });
  std::string Input = (Folder + "/kernels.spv").str();
  std::string Log = (Folder + "/log").str();
  if (Error Failure =
          writeOutput(Input, [&](raw_ostream &Out) { Out << SpirV; }))
    return Failure;

  std::string Device = oclocDevice(Request.Device.Name);
  std::string Options = openClCompileOptions(Request.CompileOptions) + " " +
                        openClLinkOptions(Request.LinkOptions);
  if (sys::ExecuteAndWait(*Ocloc,
                          {"ocloc", "compile", "-spirv_input", "-file", Input,
                           "-device", Device, "-options", Options, "-out_dir",
                           Folder, "-output", "image.bin", "-output_no_suffix"},
                          std::nullopt, {StringRef(), Log, Log}) != 0)
    return createStringError("ocloc cannot build for " + Request.Device.Name +
                             ":\n" +
                             expectedToOptional(readFile(Log)).value_or(""));
  return readFile((Folder + "/image.bin").str());
}

} // namespace

Error generateSpirvCode(Module &M, const CodeRequest &Request) {
  if (ForPocl)
    for (Function *Kernel : kernelsOf(M))
      Kernel->addFnAttr(spirv::ForPoclAttribute);
  if (Error Failure = spirv::lowerKernels(
          M, {.DeviceGlobals = Request.DeviceGlobals,
              .ForDpcpp = Request.Device.SubGroupSizes.empty()}))
    return Failure;
  if (Request.Emit == Output::Llvm)
    return writeOutput(Request.OutputPath, [&](raw_ostream &Out) { Out << M; });
  if (Error Failure = spirv::checkAllowed(M))
    return Failure;

  bool IsText = Request.Emit == Output::Assembly;
  Expected<std::string> Code = writeSpirv(
      M, IsText ? CodeGenFileType::AssemblyFile : CodeGenFileType::ObjectFile);
  if (Code && !IsText && Request.Device.Family == TargetFamily::Intel)
    Code = runOcloc(*Code, Request);
  if (!Code)
    return Code.takeError();
  return writeOutput(Request.OutputPath,
                     [&](raw_ostream &Out) { Out << *Code; });
}

} // namespace lanewise

// lanewise-device-compiler: portable IR in, device code out. The driver and the
// runtime both run it, so that a failure in LLVM cannot take a program down.
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/device/SelectSubGroupSize.h"
#include "tools/device-compiler/CodeGenerator.h"
#include "tools/device-compiler/LinkInputs.h"
#include "tools/device-compiler/Resident.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;
using namespace lanewise;

namespace {

cl::OptionCategory &Ours = compilerOptions();
cl::list<std::string> InputPaths(cl::Positional, cl::cat(Ours),
                                 cl::desc("<portable IR>"));
cl::opt<std::string> OutputPath("o", cl::init("-"), cl::cat(Ours),
                                cl::desc("Output file"));
cl::opt<Output> Emit(
    "emit", cl::cat(Ours), cl::desc("What to write"),
    cl::values(clEnumValN(Output::Native, "native", "A native image (default)"),
               clEnumValN(Output::Llvm, "llvm", "The final LLVM IR"),
               clEnumValN(Output::Assembly, "asm", "Assembly"),
               clEnumValN(Output::Sizes, "sizes", "Sub-group sizes, as JSON")));
cl::opt<std::string> TargetName("target", cl::init("native_cpu"), cl::cat(Ours),
                                cl::desc("As for -fsycl-targets"));
cl::opt<std::string> CpuName("cpu", cl::init("native"), cl::cat(Ours),
                             cl::desc("As for -march"));
cl::opt<uint32_t> PrimarySize("primary-sub-group-size", cl::cat(Ours),
                              cl::desc("Replaces the target's primary size"));
cl::list<uint32_t> DeviceSizes("sub-group-sizes", cl::CommaSeparated,
                               cl::cat(Ours),
                               cl::desc("Those of --target=opencl, ascending"));
cl::list<std::string> DeviceGlobals("device-global", cl::cat(Ours),
                                    cl::desc("The next in SPIR-V's table"));
cl::list<std::string> Kernels("kernel", cl::cat(Ours),
                              cl::desc("A kernel of the first input to build; "
                                       "all by default"));
cl::list<uint32_t> LocalSize("work-group-size", cl::CommaSeparated,
                             cl::cat(Ours), cl::value_desc("x,y,z"),
                             cl::desc("Specialise, fastest dimension first"));
cl::list<std::string>
    ClosureWords("closure-word", cl::cat(Ours), cl::value_desc("offset=value"),
                 cl::desc("Specialise for 8 bytes of the closure"));
cl::opt<bool> WideIds("wide-ids", cl::cat(Ours),
                      cl::desc("Allow global offsets, and ids past an int"));
cl::opt<unsigned> LongDimensions(
    "long-dimensions", cl::cat(Ours), cl::value_desc("bits"),
    cl::desc("Tune for a launch that is long in these dimensions"));
cl::list<std::string> Constants("specialization-constant", cl::cat(Ours),
                                cl::value_desc("name=hex"),
                                cl::desc("A specialization constant's bytes"));
cl::list<std::string> CompileOptions("compile-options", cl::cat(Ours),
                                     cl::desc("Once for each input, in order"));
cl::opt<std::string> LinkOptions("link-options", cl::cat(Ours),
                                 cl::desc("For all inputs together"));
cl::opt<bool> AllowImports("allow-imports", cl::cat(Ours),
                           cl::desc("Build exports too, and leave imports "
                                    "open, for a fast link"));
cl::opt<bool> Resident(ResidentFlag.drop_front(2), cl::Hidden);

const ExitOnError Check("lanewise-device-compiler: error: ");

[[noreturn]] void fail(const Twine &Message) {
  Check(createStringError(Message));
  llvm_unreachable("ExitOnError returned");
}

LinkRequest readLinkRequest(const Message &Inputs) {
  LinkRequest Request;
  for (auto [Index, Path] : enumerate(InputPaths))
    Request.Inputs.push_back(
        {Path, Inputs[Index],
         Check(parseBuildOptions(
             Index < CompileOptions.size() ? CompileOptions[Index] : "",
             BuildStage::Compile))});
  Request.Kernels = Kernels;
  Request.LinkOptions = Check(parseBuildOptions(LinkOptions, BuildStage::Link));
  for (StringRef Constant : Constants) {
    auto [Name, Hex] = Constant.rsplit('=');
    if (!tryGetFromHex(Hex, Request.SpecializationConstants[Name]))
      fail("'" + Constant + "' is not NAME=HEX");
  }
  return Request;
}

lanewise::Target readTarget(const Cpu &For) {
  bool IsOpenCl = TargetName == OpenClTargetName;
  if (IsOpenCl && (DeviceSizes.empty() || PrimarySize == 0))
    fail("--target=opencl needs --sub-group-sizes and "
         "--primary-sub-group-size");
  lanewise::Target T = IsOpenCl
                           ? openClTarget(DeviceSizes, PrimarySize)
                           : Check(findTarget(TargetName, For.vectorSet()));
  if (PrimarySize != 0) {
    if (!T.supportsSubGroupSize(PrimarySize))
      fail(T.Name + " has no sub-group size " + Twine(PrimarySize));
    T.PrimarySubGroupSize = PrimarySize;
  }
  return T;
}

std::optional<WorkGroupSize> readLocalSize() {
  if (LocalSize.empty())
    return std::nullopt;
  if (LocalSize.size() != 3 || is_contained(LocalSize, 0))
    fail("--work-group-size takes three positive numbers");
  return WorkGroupSize{LocalSize[0], LocalSize[1], LocalSize[2]};
}

std::vector<std::pair<uint64_t, uint64_t>> readClosureWords() {
  std::vector<std::pair<uint64_t, uint64_t>> Words;
  for (StringRef Word : ClosureWords) {
    auto &[Offset, Value] = Words.emplace_back();
    if (!to_integer(Word.split('=').first, Offset) ||
        !to_integer(Word.split('=').second, Value))
      fail("'" + Word + "' is not OFFSET=VALUE");
  }
  return Words;
}

Error generateCode(Module &M, const CodeRequest &Request) {
  switch (Request.Device.Family) {
  case TargetFamily::NativeCpu:
    return generateCpuCode(M, Request);
  case TargetFamily::Nvidia:
    return generatePtx(M, Request);
  case TargetFamily::Spir64:
  case TargetFamily::Intel:
    return generateSpirvCode(M, Request);
  default:
    return createStringError("Lanewise selects sub-group sizes for " +
                             Request.Device.Name +
                             ", but generates no code for it");
  }
}

json::Value describe(ArrayRef<SubGroupSelection> Selections) {
  json::Array Rows;
  for (const SubGroupSelection &Row : Selections)
    Rows.push_back(json::Object{{"kernel", Row.Kernel},
                                {"requested", Row.Requested.str()},
                                {"size", Row.Size},
                                {"supported", Row.Supported},
                                {"reason", Row.Reason}});
  return Rows;
}

/// Does what the options say. `Inputs` are the contents of the input files.
void compile(PortableLibrary &Library, const Message &Inputs) {
  Cpu For = Check(findCpu(CpuName));
  lanewise::Target T = readTarget(For);
  LinkRequest Request = readLinkRequest(Inputs);

  Library.context().setDiscardValueNames(Emit == Output::Native);
  std::unique_ptr<Module> M = Check(linkInputs(Library, Request));
  if (AllowImports && Emit != Output::Sizes &&
      T.Family == TargetFamily::NativeCpu)
    createExportStubs(*M);
  std::vector<SubGroupSelection> Selections = selectSubGroupSizes(*M, T);
  if (Emit == Output::Sizes) {
    Check(writeOutput(OutputPath, [&](raw_ostream &Out) {
      Out << describe(Selections) << "\n";
    }));
    return;
  }
  for (const SubGroupSelection &Row : Selections)
    if (!Row.Supported && is_contained(Kernels, Row.Kernel))
      fail("kernel " + Row.Kernel + " needs sub-group size " + Twine(Row.Size) +
           ", and " + Row.Reason);
  Check(checkCalls(*M, AllowImports));

  Check(generateCode(
      *M,
      {.Device = T,
       .Processor = For,
       .Launch = {readLocalSize(), WideIds, readClosureWords(), LongDimensions},
       .OptimizationLevel = Request.Inputs.front().Options.OptimizationLevel,
       .Emit = Emit,
       .OutputPath = OutputPath,
       .DeviceGlobals = DeviceGlobals,
       .CompileOptions = CompileOptions,
       .LinkOptions = LinkOptions}));
}

Message readInputs() {
  if (InputPaths.empty())
    fail("no input files");
  Message Inputs;
  for (const std::string &Path : InputPaths) {
    auto File = MemoryBuffer::getFileOrSTDIN(Path);
    if (!File)
      Check(createFileError(Path, File.getError()));
    Inputs.push_back((*File)->getBuffer().str());
  }
  return Inputs;
}

void replaceOptions(const char *Program, const Message &Arguments) {
  SmallVector<const char *> Words{Program};
  for (const std::string &Argument : Arguments)
    Words.push_back(Argument.c_str());
  cl::ResetAllOptionOccurrences();
  cl::ParseCommandLineOptions(Words.size(), Words.data());
}

} // namespace

int main(int Count, char **Arguments) {
  InitLLVM Init(Count, Arguments);
  cl::HideUnrelatedOptions(Ours);
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "lanewise-device-compiler " LANEWISE_VERSION "\n";
  });
  cl::ParseCommandLineOptions(Count, Arguments,
                              "Compiles Lanewise's portable IR for a device\n");
  PortableLibrary Library;
  if (Resident)
    serveRequests([&](const Message &Options, const Message &Inputs) {
      replaceOptions(Arguments[0], Options);
      compile(Library, Inputs);
    });
  compile(Library, readInputs());
}

// lanewise-offload-wrapper: takes clang-offload-wrapper's SYCL command line.
#include "offload-wrapper/Wrap.h"
#include "offload-wrapper/tool/Inputs.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/TargetParser/Host.h"

#include <map>

using namespace llvm;
using namespace lanewise;

namespace {

cl::OptionCategory Global("General options");
cl::OptionCategory Positional("Options that hold for the files after them");

cl::list<std::string> Files(cl::Positional, cl::OneOrMore,
                            cl::desc("<image> [manifest] ..."));
cl::opt<std::string> Output("o", cl::Required, cl::value_desc("file"),
                            cl::desc("The bitcode to write"), cl::cat(Global));
cl::opt<std::string> Host("host", cl::value_desc("triple"),
                          cl::init(sys::getProcessTriple()),
                          cl::desc("The triple of the output"),
                          cl::cat(Global));
cl::opt<bool> Batch("batch", cl::desc("Each input is a table of files"),
                    cl::cat(Global));
cl::opt<bool> Register("emit-reg-funcs", cl::init(true),
                       cl::desc("Register the images at start-up (default)"),
                       cl::cat(Global));
cl::opt<std::string>
    DescriptorName("desc-name", cl::value_desc("name"),
                   cl::desc("Export the descriptor as .sycl_offloading.<name>"),
                   cl::cat(Global));
cl::opt<bool> Compress("offload-compress",
                       cl::desc("Compress images whose format is none"),
                       cl::cat(Global));
cl::opt<int> Level("offload-compression-level", cl::init(10),
                   cl::desc("The zstd level (default 10)"), cl::cat(Global));
cl::opt<unsigned>
    Threshold("offload-compression-threshold", cl::init(512),
              cl::desc("The fewest bytes to compress (default 512)"),
              cl::cat(Global));
cl::opt<bool> Verbose("v", cl::desc("List the images"), cl::cat(Global));
cl::list<std::string> BuildOptions("build-opts", cl::ReallyHidden,
                                   cl::ValueOptional);

struct PositionalFlag {
  PositionalFlag(StringRef Name, std::string WrapperInput::*Field,
                 StringRef Help)
      : Values(Name, cl::desc(Help), cl::cat(Positional)), Field(Field) {}

  cl::list<std::string> Values;
  std::string WrapperInput::*Field;
};

PositionalFlag PositionalFlags[] = {
    {"kind", &WrapperInput::Kind, "Must be sycl"},
    {"target", &WrapperInput::Target, "The target, stored as it is"},
    {"format", &WrapperInput::Format, "none, native, spirv or llvmbc"},
    {"compile-opts", &WrapperInput::CompileOptions,
     "Options for the compile stage"},
    {"link-opts", &WrapperInput::LinkOptions, "Options for the link stage"},
    {"entries", &WrapperInput::EntriesPath,
     "A file of kernel names, one a line"},
    {"properties", &WrapperInput::PropertiesPath, "A file of property sets"}};

/// Replays the command line from left to right.
Expected<std::vector<WrapperInput>> collectInputs() {
  std::map<unsigned, std::pair<std::string WrapperInput::*, StringRef>> Words;
  for (const auto &[Values, Field] : PositionalFlags)
    for (auto [Index, Value] : enumerate(Values))
      Words[Values.getPosition(Index)] = {Field, Value};
  for (auto [Index, Path] : enumerate(Files))
    Words[Files.getPosition(Index)] = {&WrapperInput::Path, Path};

  std::vector<WrapperInput> Inputs;
  WrapperInput Current;
  unsigned FilesInARow = 0;
  for (auto [Field, Value] : make_second_range(Words)) {
    Current.*Field = Value;
    FilesInARow = Field == &WrapperInput::Path ? FilesInARow + 1 : 0;
    if (FilesInARow && Value.empty())
      return createStringError("a file name is empty");
    if (FilesInARow == 1 || (FilesInARow && Batch))
      Inputs.push_back(Current);
    else if (FilesInARow == 2)
      Inputs.back().ManifestPath = Value;
    else if (FilesInARow)
      return createStringError(
          "'" + Value +
          "' follows an image and its manifest; put a flag such as -kind=sycl "
          "before each image");
  }
  return Inputs;
}

void compress(DeviceImage &Image) {
  if (Image.Format != ImageFormat::None || Image.Code.ref().size() < Threshold)
    return;
  SmallVector<uint8_t, 0> Frame;
  compression::zstd::compress(arrayRefFromStringRef(Image.Code.ref()), Frame,
                              Level);
  Image.Code = SharedBytes(toStringRef(Frame).str());
  Image.Format = ImageFormat::Compressed;
}

Error run() {
  if (!BuildOptions.empty())
    return createStringError("-build-opts is not accepted; use -compile-opts "
                             "and -link-opts, one for each stage");
  Expected<std::vector<WrapperInput>> Inputs = collectInputs();
  if (!Inputs)
    return Inputs.takeError();
  std::vector<DeviceImage> Images;
  for (const WrapperInput &Input : *Inputs)
    if (Error Failure = readImages(Input, Batch, Images))
      return Failure;
  for (DeviceImage &Image : Images) {
    if (Compress)
      compress(Image);
    if (Verbose)
      errs() << "image for '" << Image.Target
             << "': " << formatName(Image.Format) << ", "
             << Image.Code.ref().size() << " bytes, " << Image.Entries.size()
             << " entries\n";
  }
  return writeWrappedImages(Output, Host, Images,
                            {Register, DescriptorName, nullptr});
}

} // namespace

int main(int Count, char **Arguments) {
  InitLLVM Init(Count, Arguments);
  cl::HideUnrelatedOptions({&Global, &Positional});
  cl::SetVersionPrinter([](raw_ostream &Out) {
    Out << "lanewise-offload-wrapper " LANEWISE_VERSION "\n";
  });
  cl::ParseCommandLineOptions(
      Count, Arguments,
      "Wraps device images in host bitcode that registers them\n");
  ExitOnError("lanewise-offload-wrapper: error: ")(run());
}

// The source is compiled as any other file is, so it gets the precompiled
// headers. Only the image is kept, and the host code names its kernels.
#include "device-build/ChildProcess.h"
#include "offload-wrapper/Unwrap.h"
#include "tools/import/FrontEnds.h"

#include "formats/CodeSummary.h"
#include "targets/BuildOptions.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanewise {
namespace {

constexpr char SourceName[] = "source.cpp";

std::string pointerName(size_t Index) {
  return "__lanewise_registered_" + std::to_string(Index);
}

/// Taking a kernel's address also instantiates it.
std::string withRegisteredNames(const ImportJob &Job) {
  std::string Source = Job.Source + "\n";
  for (auto [Index, Name] : enumerate(Job.RegisteredNames))
    Source += "#line " + std::to_string(Index + 1) +
              " \"registered_names\"\nextern \"C\" auto *const " +
              pointerName(Index) + " = " + Name + ";\n";
  return Source;
}

Error writeFile(const std::string &Path, StringRef Text) {
  if (std::error_code Failure =
          sys::fs::create_directories(sys::path::parent_path(Path)))
    return createFileError(Path, Failure);
  return writeToOutput(Path, [&](raw_ostream &Out) {
    Out << Text;
    return Error::success();
  });
}

Error writeFiles(const ImportJob &Job, const std::string &Folder) {
  for (const auto &[Name, Text] : Job.Headers) {
    SmallString<64> Path(Name);
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    if (sys::path::is_absolute(Path) || *sys::path::begin(Path) == "..")
      return createStringError("the name of the include file '" + Name +
                               "' is absolute or starts with '..'");
    if (Error Failure = writeFile(Folder + Path.c_str(), Text))
      return Failure;
  }
  return writeFile(Folder + SourceName, withRegisteredNames(Job));
}

/// A kernel's descriptor holds its symbol, and its function as the name tag.
std::optional<StringRef> kernelSymbolOf(const Module &Host,
                                        const Constant *Function) {
  for (const GlobalVariable &Descriptor : Host.globals()) {
    auto *Fields = Descriptor.hasInitializer()
                       ? dyn_cast<ConstantStruct>(Descriptor.getInitializer())
                       : nullptr;
    StringRef Symbol;
    if (Fields && Fields->getNumOperands() == 4 &&
        Fields->getOperand(2) == Function &&
        getConstantStringInfo(Fields->getOperand(1), Symbol))
      return Symbol;
  }
  return std::nullopt;
}

Expected<DeviceImage> imageIn(MemoryBufferRef Object, const ImportJob &Job) {
  Expected<std::vector<DeviceImage>> Images = unwrapBitcode(Object);
  if (!Images)
    return Images.takeError();
  if (Images->empty())
    return createStringError(
        "the source has no kernel and no SYCL_EXTERNAL function");
  DeviceImage Image = std::move(Images->front());
  Image.Code = Image.Code.copy();

  LLVMContext Context;
  Expected<std::unique_ptr<Module>> Host =
      getLazyBitcodeModule(Object, Context);
  if (!Host)
    return Host.takeError();
  for (auto [Index, Name] : enumerate(Job.RegisteredNames)) {
    const GlobalVariable *Pointer = (*Host)->getNamedGlobal(pointerName(Index));
    std::optional<StringRef> Symbol =
        Pointer ? kernelSymbolOf(**Host, Pointer->getInitializer())
                : std::nullopt;
    if (!Symbol)
      return createStringError("the registered name '" + Name +
                               "' is not a kernel");
    Image.Properties[RegisteredKernelsSet][Name] = ByteArray{Symbol->str()};
  }
  return Image;
}

bool listsOtherFiles(StringRef Dependencies, StringRef Folder) {
  return any_of(splitOptions(Dependencies), [&](StringRef Word) {
    return !Word.trim().empty() && !Word.starts_with(Folder);
  });
}

} // namespace

Error compileSycl(const ImportJob &Job, ImportResult &Result) {
  SmallString<64> Temporary;
  if (std::error_code Failure =
          sys::fs::createUniqueDirectory("lanewise-import", Temporary))
    return createFileError("the temporary folder", Failure);
  scope_exit CleanUp([&] { sys::fs::remove_directories(Temporary); });
  std::string Root = (Temporary + "/").str(), Folder = Root + "sources/";
  if (Error Failure = writeFiles(Job, Folder))
    return Failure;

  std::vector<std::string> Flags = {"-O2", "-I" + Folder,
                                    "-ffile-prefix-map=" + Folder + "="};
  append_range(Flags, Job.Flags);
  append_range(Flags, std::vector<std::string>{
                          "-c", "-emit-llvm", "-MMD", "-MF", Root + "list",
                          "-o", Root + "object", Folder + SourceName});
  Expected<ChildResult> Driver = runChild(Job.Helper, Flags, {});
  if (!Driver)
    return Driver.takeError();
  Result.Log = join(split(Driver->Log, Folder), "");
  if (!Driver->Failure.empty()) {
    Result.HasBadFlag = Driver->Log.starts_with("lanewise++: error: ");
    return Error::success();
  }

  auto List = MemoryBuffer::getFile(Root + "list");
  Result.ReadsFiles = !List || listsOtherFiles((*List)->getBuffer(), Root);
  auto Object = errorOrToExpected(MemoryBuffer::getFile(Root + "object"));
  if (!Object)
    return Object.takeError();
  return imageIn(**Object, Job).moveInto(Result.Image);
}

} // namespace lanewise

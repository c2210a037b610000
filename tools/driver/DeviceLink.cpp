#include "tools/driver/DeviceLink.h"

#include "formats/CodeSummary.h"
#include "offload-wrapper/Unwrap.h"
#include "offload-wrapper/Wrap.h"

#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"

#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace clang::driver;
using namespace llvm;

namespace lanewise {
namespace {

bool hasImports(const DeviceImage &Image) {
  std::optional<CodeSummary> Summary = expectedToOptional(readSummary(Image));
  return Summary && !Summary->Imports.empty();
}

/// The shared libraries on a linker's command line, by path or by `-l`.
std::vector<std::string> sharedLibraries(ArrayRef<const char *> Arguments,
                                         StringRef Output) {
  SmallVector<StringRef> Folders;
  for (StringRef Argument : Arguments)
    if (Argument.consume_front("-L"))
      Folders.push_back(Argument);

  std::vector<std::string> Libraries;
  auto AddIfShared = [&](const std::string &Path) {
    file_magic Kind;
    if (identify_magic(Path, Kind))
      return false;
    if (Kind == file_magic::elf_shared_object && Path != Output)
      Libraries.push_back(Path);
    return true;
  };
  for (StringRef Argument : Arguments) {
    if (!Argument.consume_front("-l")) {
      AddIfShared(Argument.str());
      continue;
    }
    const std::string Name = Argument.consume_front(":")
                                 ? Argument.str()
                                 : "lib" + Argument.str() + ".so";
    for (StringRef Folder : Folders)
      if (AddIfShared(Folder.str() + "/" + Name))
        break;
  }
  return Libraries;
}

} // namespace

DeviceLink::DeviceLink(Compilation &Jobs, Command &HostLink,
                       const CommandLine &Line, const ClangCommand &Clang,
                       const Installation &Paths)
    : Jobs(Jobs), HostLink(HostLink), Line(Line), Clang(Clang), Paths(Paths),
      Output(HostLink.getOutputFilenames().front()) {}

Error DeviceLink::finish() {
  // As with `-o /dev/null`.
  if (!sys::fs::is_regular_file(Output))
    return Error::success();
  Error Failure = finishOutput();
  if (Failure || Jobs.getDriver().getDiags().hasErrorOccurred())
    Jobs.CleanupFile(Output.c_str());
  return Failure;
}

Error DeviceLink::finishOutput() {
  Expected<LinkRequest> Request = readRequest(Output);
  if (!Request)
    return Request.takeError();
  Request->CompileOptions = Line.CompileOptions;
  Request->LinkOptions = Line.LinkOptions;
  Request->Targets = Line.Targets;
  Request->NativeCpu = Line.NativeCpu;
  Request->DeviceCompilerPath = Paths.DeviceCompiler;
  Request->Warn = [&](const std::string &Message) {
    Jobs.getDriver().Diag(clang::diag::warn_fe_backend_plugin) << Message;
  };
  // Otherwise the plugin has reported on every kernel.
  if (Clang.HasObjects)
    Request->ReportSize = [&](bool Supported, const std::string &Message) {
      clang::DiagnosticsEngine &Engine = Jobs.getDriver().getDiags();
      if (!Supported)
        Engine.Report(clang::diag::warn_fe_backend_plugin) << Message;
      else if (Clang.WantsSizeRemarks)
        Engine.Report(
            Engine.getCustomDiagID(clang::DiagnosticsEngine::Remark,
                                   "%0 [-Rpass=lanewise-sub-group-size]"))
            << Message;
    };

  if (Line.Syclbin) {
    Expected<std::string> Bytes = linkSyclbin(*Request, *Line.Syclbin);
    if (!Bytes)
      return Bytes.takeError();
    return writeToOutput(Output, [&](raw_ostream &Out) {
      Out << *Bytes;
      return Error::success();
    });
  }
  Expected<std::vector<DeviceImage>> Added = linkImages(*Request);
  if (!Added)
    return Added.takeError();
  return Added->empty() ? Error::success() : addImages(*Added);
}

Error DeviceLink::explainFailure() {
  // The linker can be made to write its output despite undefined and duplicate
  // symbols, and the images in it then tell whether those are device functions.
  const char *Forced = temporaryFile("out");
  opt::ArgStringList Arguments = HostLink.getArguments();
  Arguments.append({"--noinhibit-exec", "-o", Forced});
  HostLink.replaceArguments(Arguments);
  const std::optional<StringRef> Silent[] = {"", "", ""};
  HostLink.Execute(Silent, nullptr, nullptr);

  std::optional<LinkRequest> Request = expectedToOptional(readRequest(Forced));
  return Request ? linkImages(*Request).takeError() : Error::success();
}

Expected<LinkRequest> DeviceLink::readRequest(StringRef Linked) {
  auto Read = [&](StringRef Path, std::vector<DeviceImage> &Images) -> Error {
    auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
    if (!File)
      return createFileError(Path, File.getError());
    Expected<std::vector<DeviceImage>> Found =
        unwrapElf(*Files.emplace_back(std::move(*File)));
    if (!Found)
      return createFileError(Path, Found.takeError());
    append_range(Images, *Found);
    return Error::success();
  };

  LinkRequest Request;
  Request.AllowUnresolved = Clang.IsOpenLink;
  if (Error Failure = Read(Linked, Request.Images))
    return Failure;
  if (any_of(Request.Images, hasImports))
    for (StringRef Library : sharedLibraries(HostLink.getArguments(), Output))
      if (Error Failure = Read(Library, Request.LibraryImages))
        return Failure;
  return Request;
}

Error DeviceLink::addImages(ArrayRef<DeviceImage> Images) {
  const char *Bitcode = temporaryFile("bc");
  const char *Object = temporaryFile("o");
  const std::string Triple = Jobs.getDefaultToolChain().getTripleString();
  if (Error Failure = writeWrappedImages(Bitcode, Triple, Images))
    return Failure;
  if (sys::ExecuteAndWait(Paths.Clang, {Paths.Clang, "-target", Triple, "-fPIC",
                                        "-c", Bitcode, "-o", Object}))
    return createStringError("Clang could not compile the device images");

  // First, so that the linker sees it before the library that it calls.
  opt::ArgStringList Arguments{Object};
  Arguments.append(HostLink.getArguments());
  HostLink.replaceArguments(Arguments);
  const Command *Failed = nullptr;
  if (Jobs.ExecuteCommand(HostLink, Failed))
    return createStringError("the link with the device images failed");
  return Error::success();
}

const char *DeviceLink::temporaryFile(StringRef Suffix) {
  return Jobs.addTempFile(Jobs.getArgs().MakeArgString(
      Jobs.getDriver().GetTemporaryPath("lanewise", Suffix)));
}

} // namespace lanewise

#include "offload-wrapper/tool/Inputs.h"

#include "formats/CodeSummary.h"
#include "formats/FileTable.h"
#include "formats/NativeSummary.h"

#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace lanewise {
namespace {

/// An empty path reads as an empty file.
template <typename T, typename Parser>
Error read(const std::string &Path, Parser Parse, T &Result) {
  if (Path.empty())
    return Error::success();
  auto File = MemoryBuffer::getFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  if (Error Failure = Expected<T>(Parse((*File)->getBuffer())).moveInto(Result))
    return createFileError(Path, std::move(Failure));
  return Error::success();
}

SharedBytes keepBytes(StringRef Bytes) { return SharedBytes(Bytes.str()); }

Expected<ImageFormat> parseFormat(StringRef Name) {
  for (ImageFormat Format : {ImageFormat::None, ImageFormat::Native,
                             ImageFormat::SpirV, ImageFormat::Bitcode})
    if (Name == formatName(Format) || Name.empty())
      return Format;
  return createStringError("unknown -format '" + Name +
                           "'; the formats are none, native, spirv and llvmbc");
}

/// The hash is the cache's key, and the code may have been edited since its
/// properties were extracted.
Error refreshHash(DeviceImage &Image) {
  if (!hasSummary(Image) || hasNativeSummary(Image))
    return Error::success();
  Expected<CodeSummary> Summary = readSummary(Image);
  if (!Summary)
    return Summary.takeError();
  for (auto &[Name, Set] :
       makePortableImage(Image.Code.ref().str(), *Summary).Properties)
    Image.Properties[Name] = std::move(Set);
  return Error::success();
}

Error readImage(const WrapperInput &Input, const FileTableRow &Files,
                DeviceImage &Image) {
  Image.Target = Input.Target;
  Image.CompileOptions = Input.CompileOptions;
  Image.LinkOptions = Input.LinkOptions;
  if (Error Failure = parseFormat(Input.Format).moveInto(Image.Format))
    return Failure;
  if (Error Failure = read(Files.Code, keepBytes, Image.Code))
    return Failure;
  if (Error Failure = read(Files.Manifest, keepBytes, Image.Manifest))
    return Failure;
  if (Error Failure = read(Files.Symbols, parseNameList, Image.Entries))
    return Failure;
  if (Error Failure =
          read(Files.Properties, parsePropertySets, Image.Properties))
    return Failure;
  if (!hasSummary(Image) && !Image.Properties.contains(KernelNamesSet))
    addNames(Image.Properties, KernelNamesSet, Image.Entries);
  if (Error Failure = refreshHash(Image))
    return createFileError(Files.Properties, std::move(Failure));
  return Error::success();
}

} // namespace

Error readImages(const WrapperInput &Input, bool IsTable,
                 std::vector<DeviceImage> &Images) {
  if (Input.Kind != "sycl")
    return createStringError(
        Input.Kind.empty() ? "-kind=sycl must come before '" + Input.Path + "'"
                           : "-kind=" + Input.Kind +
                                 " is not supported; the only kind is sycl");
  std::vector<FileTableRow> Rows = {{Input.Path, Input.PropertiesPath,
                                     Input.EntriesPath, Input.ManifestPath}};
  if (IsTable)
    if (Error Failure = read(Input.Path, parseFileTable, Rows))
      return Failure;
  for (const FileTableRow &Row : Rows)
    if (Error Failure = readImage(Input, Row, Images.emplace_back()))
      return Failure;
  return Error::success();
}

} // namespace lanewise

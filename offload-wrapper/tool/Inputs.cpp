#include "offload-wrapper/tool/Inputs.h"

#include "formats/CodeSummary.h"
#include "formats/FileTable.h"
#include "formats/InputFile.h"
#include "formats/NativeSummary.h"
#include "targets/Limits.h"

#include "llvm/Support/ConvertUTF.h"

using namespace llvm;

namespace lanewise {
namespace {

/// An empty path reads as an empty file.
template <typename T, typename Parser>
Error read(const std::string &Path, Parser Parse, T &Result) {
  if (Path.empty())
    return Error::success();
  auto File = openInputFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  if (Error Failure = Expected<T>(Parse((*File)->getBuffer())).moveInto(Result))
    return createFileError(Path, std::move(Failure));
  return Error::success();
}

template <typename T, typename Parser>
Error readText(const std::string &Path, Parser Parse, T &Result) {
  return read(
      Path,
      [&](StringRef Text) -> Expected<T> {
        ArrayRef Bytes(Text.data(), Text.size());
        std::string Converted;
        if (Error Excess = limits::TextBytes.check(Text.size()))
          return Excess;
        if (hasUTF16ByteOrderMark(Bytes) &&
            convertUTF16ToUTF8String(Bytes, Converted))
          Text = Converted;
        return Parse(Text);
      },
      Result);
}

Expected<SharedBytes> keepBytes(StringRef Bytes) {
  if (Error Excess = limits::ImageBytes.check(Bytes.size()))
    return Excess;
  return SharedBytes(Bytes.str());
}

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
  if (Error Failure = readText(Files.Symbols, parseNameList, Image.Entries))
    return Failure;
  if (Error Failure =
          readText(Files.Properties, parsePropertySets, Image.Properties))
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
    if (Error Failure = readText(Input.Path, parseFileTable, Rows))
      return Failure;
  for (const FileTableRow &Row : Rows)
    if (Error Failure = readImage(Input, Row, Images.emplace_back()))
      return Failure;
  return Error::success();
}

} // namespace lanewise

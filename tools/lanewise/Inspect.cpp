#include "formats/CodeSummary.h"
#include "formats/InputFile.h"
#include "formats/NativeSummary.h"
#include "tools/lanewise/Commands.h"
#include "tools/lanewise/FileContents.h"
#include "tools/lanewise/Report.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanewise {
namespace {

struct DecodedImage {
  const FoundImage &Image;
  CodeSummary Code = {};
  std::optional<NativeSummary> Native = {};
};

Expected<DecodedImage> decode(const FoundImage &Image) {
  DecodedImage Decoded{Image};
  if (Error Failure = readSummary(Image).moveInto(Decoded.Code))
    return Failure;
  if (!hasNativeSummary(Image))
    return Decoded;
  if (Error Failure = readNativeSummary(Image).moveInto(Decoded.Native))
    return Failure;

  // A native image has only some of the kernels, each at a chosen size.
  StringMap<uint32_t> Sizes;
  for (const BuiltKernel &Kernel : Decoded.Native->Kernels)
    Sizes[Kernel.Symbol] = Kernel.SubGroupSize;
  erase_if(Decoded.Code.Kernels, [&](const KernelRecord &Kernel) {
    return !Sizes.contains(Kernel.Symbol);
  });
  for (KernelRecord &Kernel : Decoded.Code.Kernels)
    Kernel.Size.Value = Sizes[Kernel.Symbol];
  return Decoded;
}

void describe(Report &Out, const FunctionRecord &Function) {
  Out.text("name", Function.SourceName);
  Out.text("symbol", Function.Symbol);
  Out.field("sub_group_size", Function.Size.isNumber()
                                  ? json::Value(Function.Size.Value)
                                  : json::Value(Function.Size.str()));
  if (!Function.Aspects.empty())
    Out.field("aspects", json::Array(map_range(Function.Aspects, aspectName)));
}

void describeLaunch(Report &Out, const KernelRecord &Kernel) {
  constexpr StringLiteral Forms[] = {"single_task", "range", "nd_range"};
  Out.text("form", Forms[unsigned(Kernel.Form)]);
  Out.field("dimensions", Kernel.Dimensions);
  if (Kernel.hasRequiredWorkGroupSize())
    Out.field("work_group_size",
              json::Array(reverse(ArrayRef(Kernel.RequiredWorkGroupSize)
                                      .take_front(Kernel.Dimensions))));
}

void describe(Report &Out, const PropertySet &Set) {
  for (const auto &[Key, Value] : Set) {
    const auto *Array = std::get_if<ByteArray>(&Value);
    if (!Array)
      Out.field(Key, std::get<uint32_t>(Value));
    else if (all_of(Array->Bytes, isPrint))
      Out.text(Key, Array->Bytes);
    else
      Out.text(Key, "0x" + toHex(Array->Bytes, /*LowerCase=*/true));
  }
}

void describe(Report &Out, const DecodedImage &Decoded) {
  const auto &[Image, Code, Native] = Decoded;
  ImageFormat Content = detectFormat(Image.Code.ref());
  Out.text("target", Image.Target);
  Out.text("format",
           formatName(Content == ImageFormat::None ? Image.Format : Content));
  Out.field("bytes", Image.Code.ref().size());
  if (!Image.Member.empty())
    Out.text("member", Image.Member);
  if (Image.Module)
    Out.field("module", *Image.Module);
  if (!Code.SourceFile.empty())
    Out.text("source", Code.SourceFile);
  if (Native && !Native->Processor.Name.empty()) {
    Out.text("cpu", Native->Processor.Name);
    Out.text("cpu_features", Native->Processor.Features);
  }
  if (Native)
    Out.field("primary_sub_group_size", Native->PrimarySubGroupSize);
  Out.text("compile_options", Image.CompileOptions);
  Out.text("link_options", Image.LinkOptions);
  if (!Code.TargetOptions.empty())
    Out.objects("target_options", Code.TargetOptions, [&](const auto &Row) {
      Out.text("target", Row.first);
      Out.text("compile_options", Row.second.Compile);
      Out.text("link_options", Row.second.Link);
    });

  Out.objects("kernels", Code.Kernels, [&](const KernelRecord &Kernel) {
    describe(Out, Kernel);
    if (hasSummary(Image))
      describeLaunch(Out, Kernel);
  });
  Out.objects("exports", Code.Exports,
              [&](const ExportRecord &Export) { describe(Out, Export); });
  Out.field("imports", json::Array(map_range(Code.Imports, Report::validText)));
  Out.objects("specialization_constants", Code.SpecializationConstants,
              [&](const SpecializationConstantRecord &Constant) {
                Out.text("symbol", Constant.Symbol);
                Out.field("bytes", Constant.Size);
              });
  Out.object("properties", [&] {
    for (const auto &[Name, Set] : Image.Properties)
      if (!findBytes(Set, "records")) // Those are decoded above.
        Out.object(Name, [&] { describe(Out, Set); });
  });
}

} // namespace

Error inspect(StringRef Path, StringRef ExtractTo, bool AsJson) {
  auto File = openInputFile(Path);
  if (!File)
    return createFileError(Path, File.getError());
  Expected<FileContents> Contents = readContents(**File);
  if (!Contents)
    return createFileError(Path, Contents.takeError());
  std::vector<DecodedImage> Images;
  for (const FoundImage &Image : Contents->Images) {
    Expected<DecodedImage> Decoded = decode(Image);
    if (!Decoded)
      return createFileError(Path, Decoded.takeError());
    Images.push_back(std::move(*Decoded));
  }
  if (!ExtractTo.empty())
    if (Error Failure = extractImages(Contents->Images, ExtractTo))
      return Failure;

  Report::print(AsJson, [&](Report &Out) {
    Out.text("file", Path);
    Out.text("kind", Contents->Kind);
    if (Contents->State) {
      Out.field("version", Contents->Version);
      Out.text("state", stateName(*Contents->State));
    }
    Out.objects("images", Images,
                [&](const DecodedImage &Image) { describe(Out, Image); });
  });
  return Error::success();
}

} // namespace lanewise

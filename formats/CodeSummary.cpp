#include "formats/CodeSummary.h"

#include "formats/RecordCodec.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace lanewise {

template <typename Codec> void fields(Codec &Code, FunctionRecord &Function) {
  Code(Function.Symbol, Function.SourceName, Function.Size.Value,
       Function.SizeOrigin, Function.Aspects, Function.Calls,
       Function.IsMergeable, Function.IsNonUniform);
}

template <typename Codec> void fields(Codec &Code, ArgumentRecord &Argument) {
  Code(Argument.Offset, Argument.Size, Argument.Kind);
}

template <typename Codec> void fields(Codec &Code, KernelRecord &Kernel) {
  auto &[X, Y, Z] = Kernel.RequiredWorkGroupSize;
  Code(static_cast<FunctionRecord &>(Kernel), Kernel.Form, Kernel.Dimensions, X,
       Y, Z, Kernel.IsFreeFunction, Kernel.ClosureSize, Kernel.Arguments,
       Kernel.IsImported);
}

template <typename Codec> void fields(Codec &Code, ExportRecord &Export) {
  Code(static_cast<FunctionRecord &>(Export), Export.UsesBarriers,
       Export.UsesLocalMemory);
}

template <typename Codec>
void fields(Codec &Code, SpecializationConstantRecord &Constant) {
  Code(Constant.Symbol, Constant.Size);
}

template <typename Codec> void fields(Codec &Code, StageOptions &Options) {
  Code(Options.Compile, Options.Link);
}

template <typename Codec> void fields(Codec &Code, CodeSummary &Summary) {
  Code(Summary.SourceFile, Summary.Hash, Summary.Kernels, Summary.Exports,
       Summary.SpecializationConstants, Summary.DeviceGlobals,
       Summary.TargetOptions);
}

namespace {

constexpr char SummarySet[] = "Lanewise/summary";
constexpr char MiscellaneousSet[] = "SYCL/misc properties";
constexpr char RequirementsSet[] = "SYCL/device requirements";

template <typename Record>
std::vector<std::string> symbolsOf(const std::vector<Record> &Records) {
  std::vector<std::string> Symbols;
  for (const Record &Each : Records)
    Symbols.push_back(Each.Symbol);
  return Symbols;
}

bool isValid(const KernelRecord &Kernel) {
  return Kernel.Form <= KernelForm::NdRange && Kernel.Dimensions <= 3 &&
         (!Kernel.IsImported || Kernel.ClosureSize >= sizeof(uint32_t)) &&
         all_of(Kernel.Arguments, [&](ArgumentRecord Argument) {
           return uint64_t(Argument.Offset) + Argument.Size <=
                  Kernel.ClosureSize;
         });
}

/// DPC++ states requirements once for the whole image.
void readForeignSymbols(const DeviceImage &Image, CodeSummary &Summary) {
  const PropertySet &Requirements = findSet(Image.Properties, RequirementsSet);
  KernelRecord Kernel;
  Kernel.IsFreeFunction = true;
  Kernel.Size.Value = findInteger(Requirements, "reqd_sub_group_size")
                          .value_or(SubGroupSize::Primary);
  for (StringRef Aspects = findBytes(Requirements, "aspects").value_or("");
       Aspects.size() >= 4; Aspects = Aspects.drop_front(4))
    Kernel.Aspects.push_back(Aspect(support::endian::read32le(Aspects.data())));
  Kernel.Aspects.resize(std::min<size_t>(Kernel.Aspects.size(), 64));

  for (const std::string &Symbol :
       findSet(Image.Properties, KernelNamesSet).keys()) {
    StringRef Name = Symbol;
    Name.consume_front("__sycl_kernel_");
    Kernel.Symbol = Symbol;
    Kernel.SourceName = Name;
    Summary.Kernels.push_back(Kernel);
  }
  for (const std::string &Symbol :
       findSet(Image.Properties, ExportedSymbolsSet).keys()) {
    ExportRecord &Export = Summary.Exports.emplace_back();
    Export.Symbol = Export.SourceName = Symbol;
  }
}

} // namespace

DeviceImage makePortableImage(std::string Bitcode, const CodeSummary &Summary) {
  CodeSummary Stored = Summary;
  Stored.Hash = contentHash(Bitcode);

  DeviceImage Image;
  Image.Target = PortableTarget;
  Image.Format = ImageFormat::Bitcode;
  Image.Code = SharedBytes(std::move(Bitcode));
  Image.Entries = symbolsOf(Summary.Kernels);
  addNames(Image.Properties, KernelNamesSet, Image.Entries);
  append_range(Image.Entries, symbolsOf(Summary.SpecializationConstants));
  append_range(Image.Entries, symbolsOf(Summary.DeviceGlobals));
  append_range(Image.Entries, Summary.Imports);
  addNames(Image.Properties, ExportedSymbolsSet, symbolsOf(Summary.Exports));
  addNames(Image.Properties, ImportedSymbolsSet, Summary.Imports);
  Image.Properties[MiscellaneousSet]["optLevel"] = Summary.OptimizationLevel;
  PropertySet &Ours = Image.Properties[SummarySet];
  Ours["version"] = CodeSummaryVersion;
  Ours["records"] = RecordWriter::encode(std::move(Stored));
  return Image;
}

Expected<CodeSummary> readSummary(const DeviceImage &Image) {
  CodeSummary Summary;
  Summary.Imports = keysOf(findSet(Image.Properties, ImportedSymbolsSet));
  Summary.OptimizationLevel =
      findInteger(findSet(Image.Properties, MiscellaneousSet), "optLevel")
          .value_or(2);
  if (!hasSummary(Image)) {
    readForeignSymbols(Image, Summary);
    return Summary;
  }
  const PropertySet &Ours = findSet(Image.Properties, SummarySet);
  if (Error Failure = checkVersion(Ours, CodeSummaryVersion))
    return Failure;
  if (Error Failure = RecordReader::decode(findBytes(Ours, "records"), Summary))
    return Failure;
  if (!all_of(Summary.Kernels, isValid))
    return createStringError("a kernel record is damaged");
  return Summary;
}

bool hasSummary(const DeviceImage &Image) {
  return Image.Properties.contains(SummarySet);
}

} // namespace lanewise

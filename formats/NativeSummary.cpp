#include "formats/NativeSummary.h"

#include "formats/RecordCodec.h"

using namespace llvm;

namespace lanewise {

template <typename Codec> void fields(Codec &Code, BuiltKernel &Kernel) {
  Code(Kernel.Symbol, Kernel.SubGroupSize);
}

template <typename Codec> void fields(Codec &Code, NativeSummary &Summary) {
  Code(Summary.Recipe, Summary.Processor.Name, Summary.Processor.Features,
       Summary.PrimarySubGroupSize, Summary.IsLinkable, Summary.Kernels);
}

static constexpr char NativeSet[] = "Lanewise/native code";

DeviceImage makeNativeImage(const DeviceImage &Portable, StringRef Target,
                            SharedBytes Code, const NativeSummary &Summary) {
  DeviceImage Image = Portable;
  Image.Target = Target;
  Image.Format = detectFormat(Code.ref()) == ImageFormat::SpirV
                     ? ImageFormat::SpirV
                     : ImageFormat::Native;
  Image.Code = std::move(Code);
  PropertySet &Ours = Image.Properties[NativeSet];
  Ours["version"] = NativeSummaryVersion;
  Ours["records"] = RecordWriter::encode(Summary);
  return Image;
}

bool hasNativeSummary(const DeviceImage &Image) {
  return Image.Properties.contains(NativeSet);
}

Expected<NativeSummary> readNativeSummary(const DeviceImage &Image) {
  const PropertySet &Ours = findSet(Image.Properties, NativeSet);
  NativeSummary Summary;
  if (Error Failure = checkVersion(Ours, NativeSummaryVersion))
    return Failure;
  if (Error Failure = RecordReader::decode(findBytes(Ours, "records"), Summary))
    return Failure;
  return Summary;
}

} // namespace lanewise

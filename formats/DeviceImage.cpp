#include "formats/DeviceImage.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"

using namespace llvm;

namespace lanewise {

ImageFormat detectFormat(StringRef Code) {
  if (Code.starts_with("\177ELF"))
    return ImageFormat::Native;
  if (Code.starts_with("\x03\x02\x23\x07"))
    return ImageFormat::SpirV;
  if (Code.starts_with("BC\xC0\xDE"))
    return ImageFormat::Bitcode;
  if (Code.starts_with("\x28\xB5\x2F\xFD"))
    return ImageFormat::Compressed;
  return ImageFormat::None;
}

StringRef formatName(ImageFormat Format) {
  constexpr StringLiteral Names[] = {"none", "native", "spirv", "llvmbc",
                                     "zstd"};
  return Names[unsigned(Format)];
}

std::string contentHash(StringRef Bytes) {
  return toHex(BLAKE3::hash<16>(arrayRefFromStringRef(Bytes)),
               /*LowerCase=*/true);
}

std::string hashOfParts(ArrayRef<std::string> Parts) {
  std::string Joined;
  for (const std::string &Part : Parts)
    Joined += std::to_string(Part.size()) + ':' + Part;
  return contentHash(Joined);
}

} // namespace lanewise

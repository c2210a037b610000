// Few programs have compressed images, and linking zstd would slow the start of
// every one. So it is loaded on first use.
#include "formats/Compression.h"
#include "targets/Limits.h"

#include <dlfcn.h>
#include <zstd.h>

using namespace llvm;

namespace lanewise {
namespace {

constexpr char ZstdLibrary[] = "libzstd.so.1";

void *zstd() {
  static void *Library = dlopen(ZstdLibrary, RTLD_LAZY);
  return Library;
}

#define ZSTD(Name)                                                             \
  reinterpret_cast<decltype(&ZSTD_##Name)>(dlsym(zstd(), "ZSTD_" #Name))

} // namespace

uint64_t uncompressedSize(StringRef Code) {
  if (detectFormat(Code) != ImageFormat::Compressed || !zstd())
    return Code.size();
  uint64_t Size = ZSTD(getFrameContentSize)(Code.data(), Code.size());
  return Size >= ZSTD_CONTENTSIZE_ERROR ? Code.size() : Size;
}

Expected<SharedBytes> decompress(const SharedBytes &Code) {
  StringRef Frame = Code.ref();
  if (detectFormat(Frame) != ImageFormat::Compressed)
    return Code;
  if (!zstd())
    return createStringError(Twine("a compressed image needs ") + ZstdLibrary);
  uint64_t Size = uncompressedSize(Frame);
  if (Error Excess = limits::ImageBytes.check(Size))
    return Excess;
  // Left untouched, so a size that the frame only claims costs no memory.
  auto Bytes = std::make_unique_for_overwrite<char[]>(Size);
  size_t Result =
      ZSTD(decompress)(Bytes.get(), Size, Frame.data(), Frame.size());
  if (ZSTD(isError)(Result))
    return createStringError(Twine("a compressed image is damaged: ") +
                             ZSTD(getErrorName)(Result));
  return SharedBytes(std::string(Bytes.get(), Result));
}

} // namespace lanewise

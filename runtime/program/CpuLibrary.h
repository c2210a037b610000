// Native CPU images in this process. None is ever unloaded, because commands in
// flight and the caches of kernels hold plain pointers into them.
#pragma once

#include "formats/CpuImage.h"
#include "formats/DeviceImage.h"

namespace lanewise {

class CpuLibrary {
public:
  /// Loads equal code only once.
  static CpuLibrary shared(const SharedBytes &Code);
  /// Has its own copy of the image's data, for a fast link to patch.
  static CpuLibrary separate(const SharedBytes &Code);
  static std::optional<CpuLibrary> fromFile(const std::string &Path);

  /// Null if the image does not define the symbol.
  void *find(const llvm::Twine &Symbol) const;
  const CpuKernel *kernel(llvm::StringRef Symbol) const {
    return static_cast<const CpuKernel *>(find(CpuKernelSymbolPrefix + Symbol));
  }

private:
  explicit CpuLibrary(void *Handle) : Handle(Handle) {}

  void *Handle;
};

} // namespace lanewise

// The device images of a file of any kind.
#pragma once

#include "formats/Syclbin.h"

#include "llvm/Support/MemoryBuffer.h"

namespace lanewise {

struct FoundImage : DeviceImage {
  /// Empty unless the file is an archive.
  std::string Member;
  /// The index of its abstract module in a SYCLBIN.
  std::optional<size_t> Module;
};

struct FileContents {
  llvm::StringRef Kind;
  std::vector<FoundImage> Images;
  /// These two are a SYCLBIN's.
  std::optional<BundleState> State;
  uint32_t Version = 0;
};

llvm::Expected<FileContents> readContents(llvm::MemoryBufferRef File);

/// Writes each image's code, properties and entries, and a table of them that
/// the wrapper's `-batch` takes.
llvm::Error extractImages(llvm::ArrayRef<FoundImage> Images,
                          llvm::StringRef Folder);

} // namespace lanewise

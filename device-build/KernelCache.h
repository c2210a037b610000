// The on-disk cache of built kernels, which any number of processes may share.
//
// An entry is a native image followed by its key and a checksum, and appears
// under its name only when it is complete. Entries are code that will be run,
// so the folder is private to its user. Any fault is only a miss.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <optional>
#include <string>

namespace lanewise {

class KernelCache {
public:
  static constexpr uint64_t DefaultLimit = uint64_t(1) << 30;

  struct Entry {
    std::unique_ptr<llvm::MemoryBuffer> File;
    llvm::StringRef Code;
    /// Empty if another user could put something else there.
    std::string StablePath;
  };

  struct Usage {
    uint64_t Entries = 0, Bytes = 0;
  };

  /// Where every cache of Lanewise lies; nothing if there is no home folder.
  static std::optional<std::string> defaultRoot();

  explicit KernelCache(llvm::StringRef Root);

  const std::string &folder() const { return Folder; }

  /// The error says why it is a miss.
  llvm::Expected<Entry> load(llvm::StringRef Key) const;
  llvm::Error store(llvm::StringRef Key, llvm::StringRef Code) const;

  Usage usage() const;
  uint64_t limit() const;
  llvm::Error setLimit(uint64_t Bytes) const;
  /// Removes the entries that were used longest ago, until the rest fit.
  llvm::Error shrinkTo(uint64_t Bytes) const;

private:
  std::string pathOf(const llvm::Twine &Name) const;
  llvm::Error checkFolder() const;
  llvm::Error publish(const llvm::Twine &Name, llvm::StringRef Bytes) const;

  std::string Folder;
};

} // namespace lanewise

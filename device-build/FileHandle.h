// Files by descriptor, in ways that are safe inside a user's process.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <utility>

namespace lanewise {

/// Owns a descriptor.
class FileHandle {
public:
  explicit FileHandle(int Number) : Number(Number) {}
  FileHandle(FileHandle &&Other) : Number(std::exchange(Other.Number, -1)) {}
  ~FileHandle();

  /// Takes over a descriptor, under a number that is no standard stream's. A
  /// program may have closed those, but they keep their meaning in a child.
  static FileHandle pastStandardStreams(int Number);
  /// A file with no name on any disk, which is gone once it is closed.
  static llvm::Expected<FileHandle> inMemory(llvm::StringRef Contents = "");

  int number() const { return Number; }
  /// Forgets the descriptor, and leaves it open.
  void abandon() { Number = -1; }
  /// Also valid in a child that inherits the descriptor.
  std::string path() const;

  llvm::Expected<std::string> readAll() const;
  llvm::Error write(llvm::StringRef Bytes) const;

private:
  int Number;
};

} // namespace lanewise

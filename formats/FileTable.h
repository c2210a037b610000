// The tables of files that the wrapper's `-batch` takes, and its name lists.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace lanewise {

/// The paths of one image's files; only the code is never empty.
struct FileTableRow {
  std::string Code, Properties, Symbols, Manifest;

  bool operator==(const FileTableRow &) const = default;
};

llvm::Expected<std::vector<FileTableRow>> parseFileTable(llvm::StringRef Text);
std::string printFileTable(llvm::ArrayRef<FileTableRow> Rows);

/// One name a line.
llvm::Expected<std::vector<std::string>> parseNameList(llvm::StringRef Text);
std::string printNameList(llvm::ArrayRef<std::string> Names);

} // namespace lanewise

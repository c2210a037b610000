// Reads the directives at the top of a source file, to learn which headers can
// be moved in front of it without changing what it means.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace lanewise {

inline constexpr llvm::StringLiteral SyclHeader = "sycl/sycl.hpp";

struct IncludePrefix {
  /// Included beside the SYCL header. Their order does not matter.
  std::set<std::string> StandardHeaders;
  /// Defined or undefined above some of the headers. Moving those is safe only
  /// if they never mention these names.
  std::vector<std::string> Macros;
};

struct IncludeFolders {
  /// `-iquote`.
  std::vector<std::string> Quoted;
  /// `-I`.
  std::vector<std::string> Any;
};

/// Gives nothing unless the file is certain to include the SYCL header, with
/// only comments, standard headers, include guards and macros before it. The
/// user's own headers are followed. `Defined` are the command line's macros.
std::optional<IncludePrefix>
readIncludePrefix(llvm::StringRef Source, const IncludeFolders &Folders,
                  llvm::ArrayRef<std::string> Defined);

} // namespace lanewise

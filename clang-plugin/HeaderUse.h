// A record of all that a precompiled header depends on. Clang would accept one
// that a new macro or include folder has made wrong, so the plugin writes this
// record as the header is built and the driver checks it before each use.
//
// Each line is a tag and its text.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/FileSystem.h"

#include <string>

namespace clang {
class Preprocessor;
} // namespace clang

namespace lanewise {

/// The plugin's argument, followed by the path to write.
inline constexpr llvm::StringLiteral HeaderUseArgument = "header-use=";

/// A file that was read: its stamp, a space and its path.
inline constexpr llvm::StringLiteral FileTag = "file ";
/// A name in an `#include` or a `__has_include`.
inline constexpr llvm::StringLiteral HeaderTag = "header ";
/// An identifier that the preprocessor met. These come last.
inline constexpr llvm::StringLiteral IdentifierTag = "name ";

/// Changes when the file does.
inline std::string stampOf(const llvm::Twine &Path) {
  llvm::sys::fs::file_status Status;
  if (llvm::sys::fs::status(Path, Status))
    return "missing";
  return std::to_string(Status.getSize()) + ":" +
         std::to_string(
             Status.getLastModificationTime().time_since_epoch().count());
}

void recordHeaderUse(clang::Preprocessor &Tokens, llvm::StringRef Path);

} // namespace lanewise

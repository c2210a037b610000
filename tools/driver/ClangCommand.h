#pragma once

#include "tools/driver/CommandLine.h"
#include "tools/driver/Installation.h"

namespace lanewise {

/// The command line for stock clang++ that does all but the device side of the
/// link.
struct ClangCommand {
  std::vector<std::string> Arguments;
  bool Links = false;
  /// Whether the link may leave symbols undefined.
  bool IsOpenLink = false;
  /// Whether some inputs were compiled by an earlier command.
  bool HasObjects = false;
  /// `-Rpass` asks for the sub-group sizes.
  bool WantsSizeRemarks = false;
};

llvm::Expected<ClangCommand> makeClangCommand(const CommandLine &Line,
                                              const Installation &Paths);

} // namespace lanewise

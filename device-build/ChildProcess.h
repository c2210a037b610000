// Runs a tool from inside a user's program. LLVM's ExecuteAndWait cannot: it
// needs the exit status, which is lost if the program ignores SIGCHLD or reaps
// its children, and it redirects only to named files.
#pragma once

#include "device-build/FileHandle.h"

#include "llvm/ADT/ArrayRef.h"

namespace lanewise {

struct ChildResult {
  std::string Output, Log;
  /// As in `was killed by signal 9`; empty after success or if it is not known.
  std::string Failure;
};

/// The arguments go through a response file, so there may be any number. Fails
/// only if the tool cannot be started. Its standard input is `Input`, or empty.
llvm::Expected<ChildResult> runChild(const std::string &Tool,
                                     llvm::ArrayRef<std::string> Arguments,
                                     llvm::ArrayRef<FileHandle> Inherited,
                                     const FileHandle *Input = nullptr);

} // namespace lanewise

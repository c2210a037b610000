// The device side of a link. Only the linker knows which archive members a
// program takes, so this reads the images back from the linker's output.
#pragma once

#include "tools/driver/ClangCommand.h"

#include "llvm/Support/MemoryBuffer.h"

namespace clang::driver {
class Command;
class Compilation;
} // namespace clang::driver

namespace lanewise {

class DeviceLink {
public:
  DeviceLink(clang::driver::Compilation &Jobs, clang::driver::Command &HostLink,
             const CommandLine &Line, const ClangCommand &Clang,
             const Installation &Paths);

  /// After the host link: checks the images, and builds what the command line
  /// asks for. On failure the output is removed.
  llvm::Error finish();

  /// After a failed host link: what is wrong with the device code, if anything.
  llvm::Error explainFailure();

private:
  llvm::Error finishOutput();
  llvm::Expected<LinkRequest> readRequest(llvm::StringRef Linked);
  llvm::Error addImages(llvm::ArrayRef<DeviceImage> Images);
  const char *temporaryFile(llvm::StringRef Suffix);

  clang::driver::Compilation &Jobs;
  clang::driver::Command &HostLink;
  const CommandLine &Line;
  const ClangCommand &Clang;
  const Installation &Paths;
  const std::string Output;
  /// The images borrow from these.
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> Files;
};

} // namespace lanewise

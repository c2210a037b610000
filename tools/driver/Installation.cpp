#include "tools/driver/Installation.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanewise {

Installation::Installation(const char *Argv0) {
  static int InThisProgram;
  const std::string Self = sys::fs::getMainExecutable(Argv0, &InThisProgram);
  // The program itself is in libexec/lanewise.
  using sys::path::parent_path;
  const std::string Root = parent_path(parent_path(parent_path(Self))).str();
  IncludeFolder = Root + "/include/lanewise-sycl";
  LibraryFolder = Root + "/lib";
  Plugin = LibraryFolder + "/LanewiseClang.so";
  DeviceCompiler = Root + "/bin/lanewise-device-compiler";
}

} // namespace lanewise

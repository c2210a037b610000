#pragma once

#include <string>

namespace lanewise {

/// Where the other parts are. All but Clang are found relative to the driver.
struct Installation {
  explicit Installation(const char *Argv0);

  std::string Clang = LANEWISE_CLANG;
  std::string IncludeFolder;
  std::string LibraryFolder;
  std::string Plugin;
  std::string DeviceCompiler;
};

} // namespace lanewise

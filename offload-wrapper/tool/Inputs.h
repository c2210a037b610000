// Turns the wrapper's input files into images.
#pragma once

#include "formats/DeviceImage.h"

namespace lanewise {

/// An input file with the positional flags that were in force for it.
struct WrapperInput {
  std::string Kind, Target, Format, CompileOptions, LinkOptions;
  std::string EntriesPath, PropertiesPath, ManifestPath, Path;
};

/// A table gives one image for each row.
llvm::Error readImages(const WrapperInput &Input, bool IsTable,
                       std::vector<DeviceImage> &Images);

} // namespace lanewise

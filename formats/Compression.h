// Images that are stored as one zstd frame.
#pragma once

#include "formats/DeviceImage.h"

namespace lanewise {

/// The size that the frame states, or that of the code if it states none.
uint64_t uncompressedSize(llvm::StringRef Code);

/// Code that is not compressed comes back as it is.
llvm::Expected<SharedBytes> decompress(const SharedBytes &Code);

} // namespace lanewise

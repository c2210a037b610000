// Finds the device images in host files.
#pragma once

#include "formats/DeviceImage.h"

#include "llvm/Support/MemoryBufferRef.h"

namespace lanewise {

/// Reads an ELF object, shared library or program, stripped or not. The images
/// borrow from the buffer.
llvm::Expected<std::vector<DeviceImage>> unwrapElf(llvm::MemoryBufferRef File);

/// Reads host bitcode: an LTO object, or the output of the wrapper.
llvm::Expected<std::vector<DeviceImage>>
unwrapBitcode(llvm::MemoryBufferRef File);

} // namespace lanewise

// One importer for OpenCL C and SPIR-V. Clang and SPIRV-LLVM-Translator both
// write SPIR: LLVM IR with address spaces and OpenCL C's built-in functions.
#pragma once

#include "formats/DeviceImage.h"

#include "llvm/IR/Module.h"

namespace lanewise {

/// Turns the module into portable IR, and returns its image.
llvm::Expected<DeviceImage> importSpir(llvm::Module &M);

} // namespace lanewise

// The part of our build options that an OpenCL compiler is given.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace lanewise {

/// Takes each input's options. The driver sees the inputs as one module, so it
/// gets only what holds for them all.
std::string openClCompileOptions(llvm::ArrayRef<std::string> OfInputs);
std::string openClLinkOptions(llvm::StringRef Options);

} // namespace lanewise

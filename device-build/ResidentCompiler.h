// Keeps the device compiler running between builds. Starting it takes twice as
// long as building a small kernel.
#pragma once

#include "device-build/CodeModule.h"

namespace lanewise {

/// What the compiler writes for those arguments and the modules' portable IR.
/// Gives nothing if anything fails; an ordinary run can then say why. `Version`
/// tells one build of the compiler from another.
std::optional<std::string>
askResidentCompiler(const std::string &Path, const std::string &Version,
                    llvm::ArrayRef<std::string> Arguments,
                    llvm::ArrayRef<const CodeModule *> Inputs);

} // namespace lanewise

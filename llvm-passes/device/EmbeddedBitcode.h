// Libraries of IR that are built with Lanewise and embedded in it.
#pragma once

#include "llvm/IR/Module.h"

namespace lanewise {

/// Reads functions only as they are needed. It takes the target of `User`.
std::unique_ptr<llvm::Module>
openEmbeddedBitcode(llvm::ArrayRef<unsigned char> Bytes,
                    const llvm::Module &User);

/// Adds, as internal functions, those that `User` declares.
void linkNeeded(llvm::Module &User, std::unique_ptr<llvm::Module> Library);

} // namespace lanewise

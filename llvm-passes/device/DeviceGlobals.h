#pragma once

#include "llvm/IR/IRBuilder.h"

namespace lanewise {

/// Removes each `device_global`. `Address` gives its generic address at the
/// start of each function that uses it.
void replaceDeviceGlobals(llvm::Module &M,
                          llvm::function_ref<llvm::Value *(
                              llvm::IRBuilder<> &, llvm::GlobalVariable &)>
                              Address);

} // namespace lanewise

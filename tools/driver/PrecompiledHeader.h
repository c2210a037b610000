// Precompiles the SYCL headers without being asked, where that is safe.
#pragma once

#include "tools/driver/Installation.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace lanewise {

/// Finds or builds the PCH for one `clang -cc1` job, given the arguments after
/// `-cc1`, and returns its path. The error says why the job must go without.
llvm::Expected<std::string>
precompiledHeaderFor(llvm::ArrayRef<const char *> Arguments,
                     const Installation &Paths);

} // namespace lanewise

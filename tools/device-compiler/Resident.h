// The device compiler's side of device-build/ResidentCompiler.h.
#pragma once

#include "device-build/Channel.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace lanewise {

/// Leaves the parent, and answers its requests until it has gone or has been
/// quiet for a while. `Compile` writes to standard output, or exits.
[[noreturn]] void serveRequests(
    llvm::function_ref<void(const Message &Arguments, const Message &Inputs)>
        Compile);

} // namespace lanewise

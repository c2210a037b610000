#pragma once

#include "runtime/core/Command.h"

namespace lanewise {

/// Runs a host task and completes it. Host tasks may block, so they have
/// threads of their own and never hold up kernels.
void runOnHostThread(Command &Task);

} // namespace lanewise

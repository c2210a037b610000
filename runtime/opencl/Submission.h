// Follows a command from the driver's queue to its completion.
#pragma once

#include "runtime/opencl/Chain.h"

namespace lanewise::opencl {

/// Returns at once. Errors go to the queue's asynchronous handler.
void startCommand(Connection &Link, const DeviceLimits &Limits, Command &Ready);

/// Blocks until the driver has run the command.
void awaitCommand(Command &Started);

} // namespace lanewise::opencl

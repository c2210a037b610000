// Brings oneTBB's threads to jobs. TBB starts them on demand and lets them
// sleep when idle. The jobs do their own chunking, because a thread that waited
// inside TBB could steal a kernel that it is not waiting for.
#pragma once

#include "runtime/cpu/Job.h"

namespace lanewise::cpu {

/// The number of cores in the process's affinity mask.
unsigned coreCount();

/// Returns at once.
void startOnWorkers(Job &Started);

/// Works on the job from a thread that is waiting for it.
void workAsWaiter(Job &Started);

} // namespace lanewise::cpu

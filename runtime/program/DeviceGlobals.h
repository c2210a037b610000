// Connects native CPU code to the host variables that are its device globals.
#pragma once

#include "runtime/program/CachedBuild.h"

namespace lanewise {

/// Loads code that was built from the plan. Code with device globals gets a
/// copy of its own, since equal code in another library has other variables.
CpuLibrary loadWithGlobals(const BuiltCode &Code, const BuildPlan &Plan,
                           bool AlwaysSeparate = false);

} // namespace lanewise

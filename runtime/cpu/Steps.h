// Runs steps on the calling thread, a range of units at a time.
#pragma once

#include "runtime/core/Step.h"

namespace lanewise::cpu {

/// How a step may be shared among threads.
struct Division {
  /// Work-items, work-groups or bytes.
  uint64_t Units;
  /// A range should begin at a multiple of this.
  uint64_t Grain;
  /// A bound on the instructions for one grain, or 0 if none is proved.
  uint64_t GrainCost;

  uint64_t grains() const { return (Units + Grain - 1) / Grain; }
};

/// A bit for each dimension along which the launch can fill the longest vectors
/// and still keep all cores busy. It is 0 where it would change no code.
unsigned longDimensions(const KernelLaunch &Launch);

Division divide(const Step &Whole);

/// The local memory and scratch that each thread needs for a launch.
uint64_t workspaceBytes(const KernelLaunch &Launch);

/// Whether this thread's stack has room for any kernel.
bool hasStackForKernels();

/// Throws errc::memory_allocation if this thread cannot get its workspace.
void runUnits(const Step &Whole, uint64_t Begin, uint64_t End);

} // namespace lanewise::cpu

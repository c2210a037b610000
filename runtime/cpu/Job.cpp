#include "runtime/cpu/Job.h"

#include "runtime/core/Recycler.h"
#include "runtime/core/Scheduler.h"
#include "runtime/cpu/Steps.h"
#include "sycl/exception.hpp"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace lanewise::cpu {
namespace {

constexpr auto Relaxed = std::memory_order_relaxed;

/// Enough to even out a kernel whose work-items differ in cost.
constexpr uint64_t ChunksPerCore = 32;
/// Instructions. A smaller chunk is not worth claiming.
constexpr uint64_t MinChunkCost = 4096;

uint64_t grainsPerChunk(const Division &Whole, unsigned Cores) {
  uint64_t Grains = divideCeil(Whole.grains(), Cores * ChunksPerCore);
  if (Whole.GrainCost)
    Grains = std::max(Grains, MinChunkCost / Whole.GrainCost);
  return Grains;
}

} // namespace

Ref<Job> Job::create(Command &Work, unsigned Cores) {
  Job &New = Recycler<Job>::take();
  New.Work = &Work;
  New.Recruited.store(0, Relaxed);
  for (auto *Flag :
       {&New.HasWaiter, &New.HasSpareWorker, &New.HasBegun, &New.HasFailed})
    Flag->store(false, Relaxed);

  New.Stages.clear();
  size_t SliceCount = 0;
  for (const Step &Each : Work.Steps) {
    Division Whole = divide(Each);
    uint64_t PerChunk = grainsPerChunk(Whole, Cores) * Whole.Grain;
    uint64_t Chunks = divideCeil(Whole.Units, PerChunk);
    size_t Count = std::min<uint64_t>(Chunks, Cores);
    New.Stages.push_back(
        {Whole.Units, PerChunk, Chunks, SliceCount, Count, Chunks});
    SliceCount += Count;
  }
  if (New.Slices.size() < SliceCount)
    New.Slices = std::vector<Slice>(SliceCount);
  for (const Stage &Each : New.Stages)
    for (size_t I = 0; I < Each.SliceCount; ++I) {
      Slice &Part = New.Slices[Each.FirstSlice + I];
      Part.NextChunk.store(Each.Chunks * I / Each.SliceCount, Relaxed);
      Part.EndChunk = Each.Chunks * (I + 1) / Each.SliceCount;
    }
  announceRelease();
  New.CurrentStage.store(0, std::memory_order_release);
  return Ref<Job>(&New);
}

void Job::destroy() noexcept { Recycler<Job>::give(*this); }

void Job::runChunk(size_t Index, uint64_t Chunk) {
  if (HasFailed.load(Relaxed))
    return;
  const Stage &Current = Stages[Index];
  uint64_t Begin = Chunk * Current.UnitsPerChunk;
  try {
    runUnits(Work->Steps[Index], Begin,
             std::min(Begin + Current.UnitsPerChunk, Current.Units));
  } catch (const sycl::exception &) {
    if (!HasFailed.exchange(true))
      Work->recordError();
  }
}

uint64_t Job::workOnStage(size_t Index, Participant &Self) {
  const Stage &Current = Stages[Index];
  uint64_t Finished = 0;
  for (size_t I = 0; I < Current.SliceCount; ++I) {
    Slice &Part =
        Slices[Current.FirstSlice + (Self.Slice + I) % Current.SliceCount];
    // Reading first leaves a finished slice's cache line shared.
    while (Part.NextChunk.load(Relaxed) < Part.EndChunk) {
      uint64_t Chunk = Part.NextChunk.fetch_add(1, Relaxed);
      if (Chunk >= Part.EndChunk)
        break;
      if (Finished++ == 0) {
        if (!HasBegun.load(Relaxed) && !HasBegun.exchange(true))
          Work->markRunning();
        Self.beginStep(*this, Current.Chunks);
      }
      runChunk(Index, Chunk);
      if (Finished < Current.Chunks && !Self.afterChunk(*this))
        return Finished;
    }
  }
  return Finished;
}

void Job::work(Participant &Self) {
  for (size_t Index = CurrentStage.load(std::memory_order_acquire);;) {
    announceAcquire();
    uint64_t Finished = workOnStage(Index, Self);
    announceRelease();
    std::atomic_ref Unfinished(Stages[Index].UnfinishedChunks);
    if (!Finished ||
        Unfinished.fetch_sub(Finished, std::memory_order_acq_rel) != Finished)
      return;
    announceAcquire();
    if (++Index == Stages.size())
      return complete(*Work);
    Recruited.store(Self.IsWorker, Relaxed);
    HasSpareWorker.store(false, Relaxed);
    CurrentStage.store(Index, std::memory_order_release);
  }
}

} // namespace lanewise::cpu

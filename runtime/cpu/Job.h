// A started command, which any number of threads can work on.
//
// Each step is cut into chunks, and the chunks into one slice for each core. A
// thread works through its own slice first, so that repeated launches find
// their data in the same cache, and then through what is left of the others.
#pragma once

#include "runtime/core/Command.h"

namespace lanewise::cpu {

class Job final : public sycl::detail::ref_counted {
public:
  static Ref<Job> create(Command &Work, unsigned Cores);

  /// What a thread has to decide as it works.
  class Participant {
  public:
    /// It begins a step that could keep that many threads busy.
    virtual void beginStep(Job &Current, uint64_t Chunks) = 0;
    /// It has run a chunk. Returns whether it will take another.
    virtual bool afterChunk(Job &Current) = 0;

    unsigned Slice = 0;
    /// Whether it counts among the recruited.
    bool IsWorker = false;

  protected:
    ~Participant() = default;
  };

  /// Runs chunks until none is free. Whoever ends the last step completes the
  /// command.
  void work(Participant &Self);

  /// How many workers have been asked to join the current step.
  std::atomic<unsigned> Recruited;
  std::atomic<bool> HasWaiter;
  std::atomic<bool> HasSpareWorker;

private:
  struct alignas(64) Slice {
    std::atomic<uint64_t> NextChunk;
    uint64_t EndChunk;
  };

  struct Stage {
    uint64_t Units, UnitsPerChunk, Chunks;
    /// Its part of `Slices`.
    size_t FirstSlice, SliceCount;
    /// Threads reach it through an atomic_ref.
    uint64_t UnfinishedChunks;
  };

  void destroy() noexcept override;
  /// Returns how many chunks it ran.
  uint64_t workOnStage(size_t Index, Participant &Self);
  void runChunk(size_t Index, uint64_t Chunk);

  /// Valid for a thread only while it holds an unfinished chunk.
  Command *Work;
  std::vector<Stage> Stages;
  std::vector<Slice> Slices;
  std::atomic<size_t> CurrentStage;
  std::atomic<bool> HasBegun;
  std::atomic<bool> HasFailed;
};

} // namespace lanewise::cpu

// A node of the dependency graph, and what a sycl::event refers to.
#pragma once

#include "runtime/core/Step.h"
#include "runtime/core/Synchronization.h"
#include "sycl/interop_handle.hpp"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/ilist_node.h"
#include "llvm/Support/Allocator.h"

#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <thread>

namespace lanewise {

template <typename T> using Ref = sycl::detail::handle<T>;

/// A command's use of some bytes of a buffer's memory.
struct Requirement {
  Memory *Data;
  size_t Begin, End;
  bool Writes;
  /// It needs none of what those bytes hold.
  bool Discards = false;
  /// Whose copy it uses; null for the host's.
  Device *Where = nullptr;
};

/// The two lists that an incomplete command is on.
using OfQueue = llvm::ilist_tag<struct OfQueueTag>;
using OfProcess = llvm::ilist_tag<struct OfProcessTag>;

class Command final : public sycl::detail::ref_counted,
                      public llvm::ilist_node<Command, OfQueue>,
                      public llvm::ilist_node<Command, OfProcess> {
public:
  enum class State {
    /// For its predecessors.
    Waiting,
    /// Some thread is about to run it, or to hand it over.
    Ready,
    /// Handed to its device or to the host threads.
    Started,
    Running,
    Complete
  };

  /// Without a queue, it stands for a host accessor: it completes when that is
  /// destroyed.
  static Ref<Command> create(Queue *Owner);

  Queue *queue() const { return Owner; }
  bool isHostAccess() const { return !queue(); }
  State state() const {
    State Now = Current.load(std::memory_order_acquire);
    announceAcquire();
    return Now;
  }
  bool isComplete() const { return state() == State::Complete; }

  /// Storage that lives as long as the command.
  void *allocate(size_t Bytes, size_t Alignment) {
    return Arena.Allocate(Bytes, Alignment);
  }

  /// Memory on its device, until it has run. Throws errc::memory_allocation.
  void *allocateOnDevice(size_t Bytes, size_t Alignment);

  /// Brings the contents of its buffers to where it uses them. On failure it
  /// records the error and returns false.
  bool fetchBuffers();
  /// Whoever runs the command calls this first.
  void markRunning();
  /// Runs the host task, unless another thread has begun to.
  bool tryHostTask();
  /// Keeps the exception being handled for the queue's asynchronous handler.
  void recordError();
  /// Calls `After` and lets go of what the command held, once it has run.
  void finishWork();

  /// Whether a step holds an address in that range. It may err towards yes.
  bool mentions(const void *Begin, size_t Bytes) const;

  // What it does. These do not change once it is submitted.

  llvm::SmallVector<Step, 1> Steps;
  bool IsHostTask = false;
  /// Shared memory that is about to be used on the device.
  std::span<const char> Prefetched;
  llvm::SmallVector<Requirement, 4> Uses;
  /// Its device, if that runs it and orders commands.
  Device *OrderedBy = nullptr;
  /// It has actions to run after its steps.
  bool EndsOnHost = false;

  // What it holds until it has run.

  std::unique_ptr<sycl::detail::host_function> HostTask;
  std::vector<std::function<void()>> After;
  llvm::SmallVector<sycl::detail::untyped_handle, 4> Memories;
  std::vector<std::shared_ptr<const void>> KeptAlive;

  /// The device's own record, set by `Device::start`.
  sycl::detail::untyped_handle DeviceWork;
  /// Or its place in one of the device's streams, which needs no allocation.
  void *DeviceStream = nullptr;
  uint64_t DevicePosition = 0;

  /// Nanoseconds, if the queue profiles. A device may set the last two itself.
  uint64_t SubmitTime = 0, StartTime = 0, EndTime = 0;

  // Its place in the graph, under the graph's lock.

  std::atomic<State> Current = State::Waiting;
  /// Those that were incomplete when it was submitted, until it completes.
  llvm::SmallVector<Ref<Command>, 2> Predecessors;
  llvm::SmallVector<Command *, 2> Successors;
  /// Those that keep it from starting.
  size_t BlockingPredecessors = 0;
  /// Those that its device runs first, and which keep it only from completing.
  /// It only falls once the command has started.
  std::atomic<size_t> RunningPredecessors = 0;
  /// A device that orders commands has taken it.
  bool IsOnDevice = false;
  /// It has run, and completes once its running predecessors have.
  bool HasEnded = false;
  /// Counts submissions to the whole process.
  uint64_t Sequence = 0;
  bool IsQueued = false;
  /// It comes after all of its queue's earlier commands.
  bool FollowsQueue = false;
  bool HasSleeper = false;
  /// The queues in which it, or a command that it came after, had an error.
  llvm::SmallVector<Ref<Queue>, 0> FailedQueues;
  /// The thread that made the host accessor.
  std::thread::id Holder;

private:
  void destroy() noexcept override;

  /// The command holds a reference to it.
  Queue *Owner = nullptr;
  llvm::BumpPtrAllocatorImpl<llvm::MallocAllocator, 1024> Arena;
};

/// The clock of the profiling queries.
uint64_t nanosecondsNow();

/// How many host tasks this thread is inside.
unsigned hostTaskDepth();
/// Whether this thread is destroying a host task that has run.
bool isDestroyingHostTask();

} // namespace lanewise

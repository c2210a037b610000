#include "runtime/opencl/Submission.h"

#include "runtime/core/Queue.h"
#include "runtime/core/Scheduler.h"

#include <condition_variable>
#include <deque>

using namespace llvm;

namespace lanewise::opencl {
namespace {

class Submission final : public sycl::detail::ref_counted {
public:
  Submission(Connection &Link, const DeviceLimits &Limits, Command &Work)
      : Link(Link), Work(Work), Steps(Link, Limits, Work) {}

  void enqueue() {
    try {
      for (const Step &Each : Work.Steps)
        std::visit([&](const auto &Kind) { Steps.add(Kind); }, Each);
    } catch (const sycl::exception &) {
      Work.recordError();
    }
    Steps.flush();
  }

  cl_event event() const { return Steps.last(); }

  /// Both a waiting thread and the finisher come here. The first one goes on.
  void finish() {
    cl_event Last = event();
    cl_int Status = Last ? Cl.WaitForEvents(1, &Last) : CL_SUCCESS;
    if (IsTaken.exchange(true))
      return;
    try {
      check(Status, "a command on the device");
      // The kernel has printed the message.
      if (Link.failureFlag()) {
        std::fflush(stdout);
        std::abort();
      }
    } catch (const sycl::exception &) {
      Work.recordError();
    }
    if (Last && Status == CL_SUCCESS && Work.queue()->Profiles)
      recordTimes();
    complete(Work);
  }

private:
  /// The device has its own clock, so only its intervals are used.
  void recordTimes() {
    auto Time = [](cl_event Event, cl_profiling_info Moment) {
      return ask<cl_ulong>(Cl.GetEventProfilingInfo, Event, Moment);
    };
    uint64_t Queued = Time(Steps.first(), CL_PROFILING_COMMAND_QUEUED);
    uint64_t Start =
        std::max(Queued, Time(Steps.first(), CL_PROFILING_COMMAND_START));
    uint64_t End = std::max(Start, Time(event(), CL_PROFILING_COMMAND_END));
    // The clocks' rates differ, and a successor must not seem to start sooner.
    uint64_t Now = nanosecondsNow();
    Work.EndTime = std::min(Now, Work.StartTime + (End - Queued));
    Work.StartTime = std::min(Work.EndTime, Work.StartTime + (Start - Queued));
  }

  Connection &Link;
  /// Valid until it is taken.
  Command &Work;
  Chain Steps;
  std::atomic<bool> IsTaken = false;
};

/// Completing a command starts others, which a driver's callback must not do.
class Finisher {
public:
  static void add(void *Retained) {
    static auto *Only = new Finisher;
    std::lock_guard Guard(Only->Lock);
    Only->Ended.push_back(static_cast<Submission *>(Retained));
    Only->Added.notify_one();
  }

private:
  Finisher() {
    std::thread([this] { serve(); }).detach();
  }

  [[noreturn]] void serve() {
    while (true) {
      std::unique_lock Guard(Lock);
      Added.wait(Guard, [&] { return !Ended.empty(); });
      Submission *Next = Ended.front();
      Ended.pop_front();
      Guard.unlock();
      Next->finish();
      Next->release();
    }
  }

  std::mutex Lock;
  std::condition_variable Added;
  std::deque<Submission *> Ended;
};

} // namespace

void startCommand(Connection &Link, const DeviceLimits &Limits,
                  Command &Ready) {
  Ref<Submission> Owner(new Submission(Link, Limits, Ready));
  Submission &Work = *impl_of(Owner);
  if (Ready.queue()->Profiles)
    Ready.StartTime = nanosecondsNow();
  Work.enqueue();
  Ready.DeviceWork = Owner;
  Work.retain();
  auto Callback = [](cl_event, cl_int, void *Data) { Finisher::add(Data); };
  if (!Work.event() || Cl.SetEventCallback(Work.event(), CL_COMPLETE, Callback,
                                           &Work) != CL_SUCCESS)
    Finisher::add(&Work);
}

void awaitCommand(Command &Started) {
  static_cast<Submission *>(object_of(Started.DeviceWork))->finish();
}

} // namespace lanewise::opencl

// Enqueues the steps of one command, each after the one before.
#pragma once

#include "runtime/core/Command.h"
#include "runtime/core/Device.h"
#include "runtime/opencl/Connection.h"

namespace lanewise::opencl {

class Chain {
public:
  Chain(Connection &Link, const DeviceLimits &Limits, Command &Owner);

  void add(const KernelLaunch &Launch);
  void add(const Copy &Move);
  void add(const Fill &Set);
  /// Has the driver start on what was added.
  void flush();

  /// Both are null until something is added.
  cl_event first() const { return First ? First.get() : last(); }
  cl_event last() const { return Last.get(); }

private:
  /// `Enqueue` takes the three event parameters of an OpenCL command.
  void append(llvm::StringRef Function,
              llvm::function_ref<cl_int(cl_uint, const cl_event *, cl_event *)>
                  Enqueue);
  void copy(void *To, const void *From, size_t Bytes);
  void fillRow(char *To, size_t Bytes, llvm::StringRef Pattern);
  void setClosure(cl_kernel Kernel, const KernelLaunch &Launch);

  Connection &Link;
  const DeviceLimits &Limits;
  Command &Owner;
  cl_command_queue Queue = nullptr;
  Owned<cl_event> First, Last;
};

} // namespace lanewise::opencl

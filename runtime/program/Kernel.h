// What the rest of the runtime needs to launch a kernel. Every function here
// is thread-safe and reports failure by throwing sycl::exception.
#pragma once

#include "formats/CodeSummary.h"
#include "formats/CpuImage.h"

#include <atomic>
#include <memory>
#include <mutex>

namespace lanewise {

class Program;

/// The values that specialization constants were given, by the address of their
/// `specialization_id`.
using SpecializationValues = std::vector<std::pair<const void *, std::string>>;

/// A kernel of one program, with the code that has been built for it so far.
class Kernel {
public:
  Kernel(Program &Owner, const KernelRecord &Record)
      : Owner(Owner), Record(Record) {}

  const KernelRecord &record() const { return Record; }
  Program &program() const { return Owner; }

  /// Finds or builds the code for a launch; once it has, it takes no lock and
  /// allocates nothing. The code stays loaded until the process ends. Throws
  /// errc::kernel_not_supported if the CPU lacks a size or aspect that the
  /// kernel needs, and errc::build if the build fails.
  const CpuKernel &cpuCode(const CpuLaunch &Launch);

  /// Throws errc::kernel_not_supported as cpuCode would, but builds nothing.
  void checkSupported() const;

  /// For what all of its variants have in common.
  const CpuKernel &anyCpuCode();
  /// The sub-group size that it has on the CPU.
  uint32_t cpuSubGroupSize();

private:
  static constexpr unsigned MaxVariants = 4;

  struct Variant {
    uint64_t Key;
    const CpuKernel *Code;
  };

  const CpuKernel *findVariant(const CpuLaunch &Launch) const;
  const CpuKernel &buildGeneral(bool WideIds);

  Program &Owner;
  const KernelRecord &Record;
  std::mutex Building;
  /// Code for the first local sizes that it was launched with, which is quicker
  /// than general code. Slots below the count never change.
  Variant Variants[MaxVariants];
  std::atomic<unsigned> VariantCount = 0;
  /// Code for any local size, with narrow ids and with wide ones.
  std::atomic<const CpuKernel *> General[2] = {};
};

Kernel &findKernel(KernelDescriptor &Descriptor);

/// Valid until the library that defines the kernel is unloaded.
inline Kernel &kernelOf(KernelDescriptor &Descriptor) {
  void *State = __atomic_load_n(&Descriptor.RuntimeState, __ATOMIC_ACQUIRE);
  return State ? *static_cast<Kernel *>(State) : findKernel(Descriptor);
}

/// The kernel with those values folded in.
Kernel &kernelOf(KernelDescriptor &Descriptor,
                 const SpecializationValues &Values);

} // namespace lanewise

// What the rest of the runtime needs to launch a kernel. Every function here
// is thread-safe and reports failure by throwing sycl::exception.
#pragma once

#include "formats/CodeSummary.h"
#include "formats/CpuImage.h"

#include <atomic>
#include <memory>
#include <mutex>

namespace lanewise {

class Device;
class Program;
struct LoadedKernel;

/// The values that specialization constants were given, by the address of their
/// `specialization_id`.
using SpecializationValues = std::vector<std::pair<const void *, std::string>>;

/// An offset in a closure, and the 8 bytes there.
using ClosureWord = std::pair<uint64_t, uint64_t>;

/// A kernel of one program, with the code that has been built for it so far.
class Kernel {
public:
  Kernel(Program &Owner, const KernelRecord &Record)
      : Owner(Owner), Record(Record) {}
  ~Kernel();

  const KernelRecord &record() const { return Record; }
  Program &program() const { return Owner; }

  /// Finds or builds the code for a launch; once it has, it takes no lock and
  /// allocates nothing. Throws errc::kernel_not_supported if the device lacks a
  /// size or aspect that the kernel needs, and errc::build if the build fails.
  /// It may be specialised for the `Known` words, and tuned for the dimensions
  /// whose bits are in `LongDimensions`.
  const LoadedKernel &code(Device &Where, const CpuLaunch &Launch, bool WideIds,
                           llvm::ArrayRef<ClosureWord> Known = {},
                           unsigned LongDimensions = 0);

  /// Throws errc::kernel_not_supported as `code` would, but builds nothing.
  void checkSupported(Device &Where) const;

  /// For what all of its variants have in common.
  const LoadedKernel &anyCode(Device &Where);
  uint32_t subGroupSize(Device &Where);

private:
  class Variants;

  Variants *findVariants(const Device &Where) const;
  /// Under the lock.
  Variants &variantsFor(Device &Where);

  Program &Owner;
  const KernelRecord &Record;
  std::mutex Building;
  /// Owns a list, with an entry for each device that has had code.
  std::atomic<Variants *> Built = nullptr;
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

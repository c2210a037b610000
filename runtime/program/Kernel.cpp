#include "runtime/program/Kernel.h"

#include "runtime/program/Program.h"

namespace lanewise {
namespace {

constexpr unsigned LocalSizeBits = 16;
static_assert(CpuMaxWorkGroupSize < 1 << LocalSizeBits);

bool hasFreeLocalSize(const KernelRecord &Record) {
  return Record.Form == KernelForm::NdRange &&
         !Record.hasRequiredWorkGroupSize();
}

/// All that a launch's code depends on.
uint64_t variantKey(const KernelRecord &Record, const CpuLaunch &Launch,
                    bool WideIds, unsigned LongDimensions) {
  uint64_t Key = LongDimensions << 1 | unsigned(WideIds);
  if (hasFreeLocalSize(Record))
    for (uint64_t Size : Launch.LocalSize)
      Key = Key << LocalSizeBits | Size;
  return Key;
}

} // namespace

/// A kernel's code for one device. Readers need no lock.
class Kernel::Variants {
public:
  Variants(Kernel &Of, Device &Where, Variants *Next)
      : Where(Where), Next(Next), Of(Of) {}

  const LoadedKernel *find(uint64_t Key, bool WideIds,
                           llvm::ArrayRef<ClosureWord> Known) const {
    unsigned Filled = Count.load(std::memory_order_acquire);
    for (const Variant &Each : llvm::ArrayRef(Specialized, Filled))
      if (Each.Key == Key && llvm::equal(Each.Known, Known))
        return &Each.Code;
    return Filled == MaxVariants &&
                   HasGeneral[WideIds].load(std::memory_order_acquire)
               ? &General[WideIds]
               : nullptr;
  }

  const LoadedKernel &build(uint64_t Key, const CpuLaunch &Launch, bool WideIds,
                            llvm::ArrayRef<ClosureWord> Known,
                            unsigned LongDimensions) {
    if (const LoadedKernel *Code = find(Key, WideIds, Known))
      return *Code;
    unsigned Filled = Count.load(std::memory_order_relaxed);
    if (Filled == MaxVariants)
      return buildGeneral(WideIds);
    std::array<uint64_t, 3> LocalSize = {};
    if (hasFreeLocalSize(Of.Record))
      LocalSize = std::to_array(Launch.LocalSize);
    Specialized[Filled] = {Key, Known,
                           LocalSize[0] || !Known.empty() || LongDimensions
                               ? Of.Owner.findCode(Where, Of.Record, LocalSize,
                                                   WideIds, Known,
                                                   LongDimensions)
                               : buildGeneral(WideIds)};
    Count.store(Filled + 1, std::memory_order_release);
    return Specialized[Filled].Code;
  }

  const LoadedKernel &buildAny() {
    return Count ? Specialized[0].Code : buildGeneral(/*WideIds=*/false);
  }

  Device &Where;
  const std::unique_ptr<Variants> Next;

private:
  static constexpr unsigned MaxVariants = 6;

  struct Variant {
    uint64_t Key;
    std::vector<ClosureWord> Known;
    LoadedKernel Code;
  };

  const LoadedKernel &buildGeneral(bool WideIds) {
    if (!HasGeneral[WideIds]) {
      General[WideIds] = Of.Owner.findCode(Where, Of.Record, {}, WideIds);
      HasGeneral[WideIds] = true;
    }
    return General[WideIds];
  }

  Kernel &Of;
  /// Code for the first local sizes that it was launched with, which is quicker
  /// than general code. Slots below the count never change.
  Variant Specialized[MaxVariants];
  std::atomic<unsigned> Count = 0;
  /// Code for any local size, with narrow ids and with wide ones.
  LoadedKernel General[2];
  std::atomic<bool> HasGeneral[2] = {};
};

Kernel::~Kernel() { delete Built.load(); }

Kernel::Variants *Kernel::findVariants(const Device &Where) const {
  Variants *Each = Built.load(std::memory_order_acquire);
  while (Each && &Each->Where != &Where)
    Each = Each->Next.get();
  return Each;
}

Kernel::Variants &Kernel::variantsFor(Device &Where) {
  if (Variants *Found = findVariants(Where))
    return *Found;
  return *(Built = new Variants(*this, Where, Built));
}

const LoadedKernel &Kernel::code(Device &Where, const CpuLaunch &Launch,
                                 bool WideIds,
                                 llvm::ArrayRef<ClosureWord> Known,
                                 unsigned LongDimensions) {
  uint64_t Key = variantKey(Record, Launch, WideIds, LongDimensions);
  if (const Variants *OnDevice = findVariants(Where))
    if (const LoadedKernel *Code = OnDevice->find(Key, WideIds, Known))
      return *Code;
  std::lock_guard Guard(Building);
  return variantsFor(Where).build(Key, Launch, WideIds, Known, LongDimensions);
}

void Kernel::checkSupported(Device &Where) const { Owner.check(Where, Record); }

const LoadedKernel &Kernel::anyCode(Device &Where) {
  std::lock_guard Guard(Building);
  return variantsFor(Where).buildAny();
}

uint32_t Kernel::subGroupSize(Device &Where) {
  if (Record.Size.isNumber())
    return Record.Size.Value;
  if (Record.Size.Value == SubGroupSize::Primary)
    return Where.loader().target().PrimarySubGroupSize;
  return anyCode(Where).SubGroupSize;
}

Kernel &kernelOf(KernelDescriptor &Descriptor,
                 const SpecializationValues &Values) {
  Kernel &Plain = kernelOf(Descriptor);
  if (Values.empty())
    return Plain;
  Program &Owner = Plain.program();
  return Owner.specialized(Values).kernel(Owner.indexOf(Plain.record()));
}

} // namespace lanewise

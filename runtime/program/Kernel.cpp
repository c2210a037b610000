#include "runtime/program/Kernel.h"

#include "runtime/program/CpuTarget.h"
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
uint64_t variantKey(const KernelRecord &Record, const CpuLaunch &Launch) {
  uint64_t Key = Launch.needsWideIds();
  if (hasFreeLocalSize(Record))
    for (uint64_t Size : Launch.LocalSize)
      Key = Key << LocalSizeBits | Size;
  return Key;
}

} // namespace

const CpuKernel *Kernel::findVariant(const CpuLaunch &Launch) const {
  uint64_t Key = variantKey(Record, Launch);
  unsigned Count = VariantCount.load(std::memory_order_acquire);
  for (const Variant &Each : llvm::ArrayRef(Variants, Count))
    if (Each.Key == Key)
      return Each.Code;
  return Count < MaxVariants
             ? nullptr
             : General[Launch.needsWideIds()].load(std::memory_order_acquire);
}

const CpuKernel &Kernel::cpuCode(const CpuLaunch &Launch) {
  if (const CpuKernel *Code = findVariant(Launch))
    return *Code;
  std::lock_guard Guard(Building);
  if (const CpuKernel *Code = findVariant(Launch))
    return *Code;

  bool WideIds = Launch.needsWideIds();
  unsigned Count = VariantCount.load(std::memory_order_relaxed);
  if (Count == MaxVariants)
    return buildGeneral(WideIds);
  const CpuKernel &Code =
      hasFreeLocalSize(Record)
          ? Owner.findCode(Record, std::to_array(Launch.LocalSize), WideIds)
          : buildGeneral(WideIds);
  Variants[Count] = {variantKey(Record, Launch), &Code};
  VariantCount.store(Count + 1, std::memory_order_release);
  return Code;
}

const CpuKernel &Kernel::buildGeneral(bool WideIds) {
  if (!General[WideIds])
    General[WideIds] = &Owner.findCode(Record, {}, WideIds);
  return *General[WideIds];
}

void Kernel::checkSupported() const { Owner.check(Record); }

const CpuKernel &Kernel::anyCpuCode() {
  std::lock_guard Guard(Building);
  return VariantCount ? *Variants[0].Code : buildGeneral(/*WideIds=*/false);
}

uint32_t Kernel::cpuSubGroupSize() {
  if (Record.Size.isNumber())
    return Record.Size.Value;
  if (Record.Size.Value == SubGroupSize::Primary)
    return cpuTarget().Device.PrimarySubGroupSize;
  return anyCpuCode().SubGroupSize;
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

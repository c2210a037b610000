#include "targets/Cpu.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/X86TargetParser.h"

using namespace llvm;

namespace lanewise {
namespace {

Cpu makeCpu(StringRef Name, SmallVectorImpl<StringRef> &Features) {
  // Every 64-bit CPU has these, and the two sources list them differently.
  erase_if(Features, [](StringRef Feature) {
    return Feature == "x87" || Feature == "64bit";
  });
  sort(Features);
  return {Name.str(), "+" + join(Features, ",+")};
}

Cpu detectCpu() {
  SmallVector<StringRef, 96> Features;
  StringMap<bool> Host = sys::getHostCPUFeatures();
  for (const auto &Feature : Host)
    if (Feature.second)
      Features.push_back(Feature.first());
  return makeCpu(sys::getHostCPUName(), Features);
}

} // namespace

bool Cpu::has(StringRef Feature) const {
  return any_of(split(Features, ','),
                [&](StringRef Entry) { return Entry.drop_front() == Feature; });
}

CpuVectorSet Cpu::vectorSet() const {
  if (has("avx512vl") && has("avx512bw") && has("avx512dq"))
    return CpuVectorSet::Avx512;
  return has("avx2") && has("fma") ? CpuVectorSet::Avx2 : CpuVectorSet::Sse2;
}

bool Cpu::canRun(const Cpu &Other) const {
  auto Ours = split(Features, ','), Needed = split(Other.Features, ',');
  return std::includes(Ours.begin(), Ours.end(), Needed.begin(), Needed.end());
}

Expected<Cpu> findCpu(StringRef Name) {
  if (Name == "native") {
    // Asking is slow in a virtual machine. Builds may outlast static objects.
    static const Cpu &Native = *new Cpu(detectCpu());
    return Native;
  }
  if (X86::parseArchX86(Name, /*Only64Bit=*/true) == X86::CK_None)
    return createStringError("unknown x86-64 CPU '" + Name + "'");
  SmallVector<StringRef, 96> Features;
  X86::getFeaturesForCPU(Name, Features);
  return makeCpu(Name, Features);
}

} // namespace lanewise

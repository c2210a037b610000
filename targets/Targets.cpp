#include "targets/Targets.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanewise {
namespace {

constexpr uint32_t CpuSizes[] = {1, 2, 4, 8, 16, 32, 64};
constexpr uint32_t Only32[] = {32};
constexpr uint32_t Only64[] = {64};
constexpr uint32_t From32To64[] = {32, 64};
constexpr uint32_t From8To32[] = {8, 16, 32};
constexpr uint32_t From16To32[] = {16, 32};

constexpr StringLiteral NvidiaPrefix = "nvidia_gpu_sm_";

struct GpuRow {
  TargetFamily Family;
  StringLiteral Prefix;
  /// Separated by spaces.
  StringLiteral Architectures;
  ArrayRef<uint32_t> Sizes;
  uint32_t Primary;
  uint32_t VectorBytes;
  uint32_t VectorRegisters;
};

constexpr GpuRow Gpus[] = {
    {TargetFamily::Nvidia, NvidiaPrefix,
     "50 52 53 60 61 62 70 72 75 80 86 87 89 90 90a 100 103 120 121", Only32,
     32, 128, 64},
    // GCN and CDNA.
    {TargetFamily::Amd, "amd_gpu_gfx",
     "700 701 702 801 802 803 805 810 900 902 904 906 908 909 90a 90c 940 941 "
     "942 950",
     Only64, 64, 256, 64},
    // RDNA.
    {TargetFamily::Amd, "amd_gpu_gfx",
     "1010 1011 1012 1013 1030 1031 1032 1033 1034 1035 1036 1100 1101 1102 "
     "1103 1150 1151 1200 1201",
     From32To64, 32, 128, 64},
    // Gen9 to Xe-HPG.
    {TargetFamily::Intel, "intel_gpu_",
     "skl kbl cfl apl bxt glk whl aml cml icllp icl ehl jsl tgllp tgl rkl "
     "adl_s rpl_s adl_p adl_n dg1 dg2 acm_g10 dg2_g10 acm_g11 dg2_g11 acm_g12 "
     "dg2_g12 mtl_u mtl_s mtl_h arl_u arl_s arl_h",
     From8To32, 16, 32, 128},
    // Xe-HPC, Xe2 and later.
    {TargetFamily::Intel, "intel_gpu_",
     "pvc pvc_vg bmg_g21 bmg_g31 lnl_m ptl_h ptl_u", From16To32, 16, 64, 128},
};

constexpr std::pair<StringLiteral, StringLiteral> Triples[] = {
    {"spir64_x86_64", "native_cpu"},
    {"spir64_x86_64-unknown-unknown", "native_cpu"},
    {"spir64-unknown-unknown", "spir64"},
    {"nvptx64-nvidia-cuda", "nvidia_gpu_sm_50"},
};

unsigned computeCapabilityOf(StringRef Name) {
  unsigned Number = 0;
  if (Name.consume_front(NvidiaPrefix))
    Name.consumeInteger(10, Number);
  return Number;
}

} // namespace

unsigned Target::computeCapability() const { return computeCapabilityOf(Name); }

SmallVector<StringRef> targetsServing(const Target &Device,
                                      ArrayRef<StringRef> Names) {
  SmallVector<StringRef> Serving;
  if (Device.Family != TargetFamily::Nvidia &&
      Device.Family != TargetFamily::Amd && is_contained(Names, "spir64"))
    Serving.push_back("spir64");
  StringRef Best;
  for (StringRef Name : Names)
    if (computeCapabilityOf(Name) > computeCapabilityOf(Best) &&
        computeCapabilityOf(Name) <= Device.computeCapability())
      Best = Name;
  if (const auto *Same = find(Names, Device.Name); Same != Names.end())
    Best = *Same;
  if (!Best.empty() && !is_contained(Serving, Best))
    Serving.push_back(Best);
  return Serving;
}

bool Target::supportsSubGroupSize(uint32_t Size) const {
  return SubGroupSizes.empty() || is_contained(SubGroupSizes, Size);
}

Target nativeCpuTarget(CpuVectorSet Cpu) {
  bool Avx512 = Cpu == CpuVectorSet::Avx512;
  return {.Name = "native_cpu",
          .Family = TargetFamily::NativeCpu,
          .SubGroupSizes = CpuSizes,
          .PrimarySubGroupSize = Avx512 ? 16U : 8U,
          .VectorBytes = 16U << unsigned(Cpu),
          .VectorRegisters = Avx512 ? 32U : 16U};
}

Target openClTarget(ArrayRef<uint32_t> Sizes, uint32_t Primary) {
  return {.Name = OpenClTargetName,
          .Family = TargetFamily::Spir64,
          .SubGroupSizes = Sizes,
          .PrimarySubGroupSize = Primary,
          .VectorBytes = Primary * uint32_t(sizeof(float)),
          .VectorRegisters = 32};
}

Expected<Target> findTarget(StringRef Name, CpuVectorSet Cpu) {
  for (auto [Triple, Preferred] : Triples)
    if (Name == Triple)
      Name = Preferred;
  if (Name == "native_cpu")
    return nativeCpuTarget(Cpu);
  if (Name == "spir64")
    return Target{Name.str(), TargetFamily::Spir64, {}, 0, 0, 0};
  for (const GpuRow &Row : Gpus) {
    StringRef Architecture = Name;
    if (Architecture.consume_front(Row.Prefix) &&
        is_contained(split(Row.Architectures, ' '), Architecture))
      return Target{Name.str(),  Row.Family,      Row.Sizes,
                    Row.Primary, Row.VectorBytes, Row.VectorRegisters};
  }
  return createStringError(
      "unknown target '" + Name +
      "'; the targets are native_cpu, spir64, nvidia_gpu_sm_NN, "
      "amd_gpu_gfxNNN and intel_gpu_NAME");
}

} // namespace lanewise

// The one table of targets. Host queries and the compiler both read it.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <string>

namespace lanewise {

enum class TargetFamily { NativeCpu, Spir64, Nvidia, Amd, Intel };

/// The widest vector instructions that a CPU has.
enum class CpuVectorSet { Sse2, Avx2, Avx512 };

struct Target {
  /// The name that `-fsycl-targets=` prefers.
  std::string Name;
  TargetFamily Family;
  /// Ascending. Empty, with no primary size, if the target names no device.
  llvm::ArrayRef<uint32_t> SubGroupSizes;
  uint32_t PrimarySubGroupSize;
  /// The bytes that one vector instruction works on.
  uint32_t VectorBytes;
  /// How many such vectors a sub-group can keep in registers at no cost.
  uint32_t VectorRegisters;

  bool supportsSubGroupSize(uint32_t Size) const;
  /// Whether its code is SPIR-V, or is made from that.
  bool usesSpirv() const {
    return Family == TargetFamily::Spir64 || Family == TargetFamily::Intel;
  }
  /// NN of `nvidia_gpu_sm_NN`, else 0.
  unsigned computeCapability() const;
};

/// Looks up a name or a DPC++ triple. `Cpu` matters only to `native_cpu`.
llvm::Expected<Target> findTarget(llvm::StringRef Name, CpuVectorSet Cpu);

/// Of the names, those whose options hold when code is built for `Device`.
/// `spir64` also serves the CPU and Intel's GPUs. An NVIDIA GPU is served by
/// the newest NVIDIA target whose code it runs.
llvm::SmallVector<llvm::StringRef>
targetsServing(const Target &Device, llvm::ArrayRef<llvm::StringRef> Names);

Target nativeCpuTarget(CpuVectorSet Cpu);

/// An OpenCL device, which is known only by what its driver reports.
inline constexpr char OpenClTargetName[] = "opencl";
Target openClTarget(llvm::ArrayRef<uint32_t> Sizes, uint32_t Primary);

} // namespace lanewise

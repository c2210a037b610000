// The CPU that native code is built for.
#pragma once

#include "targets/Targets.h"

#include <string>

namespace lanewise {

struct Cpu {
  /// As `-march=` spells it.
  std::string Name;
  /// LLVM's sorted, comma-separated list: `+avx,+avx2,...`.
  std::string Features;

  bool has(llvm::StringRef Feature) const;
  CpuVectorSet vectorSet() const;
  /// Whether code built for `Other` runs here.
  bool canRun(const Cpu &Other) const;
};

/// `native` is this machine's CPU.
llvm::Expected<Cpu> findCpu(llvm::StringRef Name);

} // namespace lanewise

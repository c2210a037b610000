// The options of the two stages of a device build. Compile options apply to the
// code of one image, link options to everything that is linked together.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace lanewise {

enum class BuildStage { Compile, Link };

struct BuildOptions {
  /// 0 to 3; the last option that sets it wins.
  unsigned OptimizationLevel = 2;
  bool DebugInfo = false;
  /// A multiply and an add may be fused.
  bool Contract = false;
  bool NoSignedZeros = false;
  /// No value is a NaN or an infinity.
  bool FiniteMath = false;
  /// Reassociation, reciprocals and approximate functions.
  bool UnsafeMath = false;
  bool DenormalsAreZero = false;
};

/// Fails on an unknown option, and on one of the other stage, naming the flag
/// that takes it.
llvm::Expected<BuildOptions> parseBuildOptions(llvm::StringRef Text,
                                               BuildStage Stage);

/// Splits at white space. Quotes and backslashes work as in a response file.
std::vector<std::string> splitOptions(llvm::StringRef Text);

/// Both lists as one.
std::string appendOptions(llvm::StringRef First, llvm::StringRef Second);

} // namespace lanewise

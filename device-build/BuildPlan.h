// What goes into a device build.
#pragma once

#include "device-build/CodeModule.h"

#include <map>

namespace lanewise {

/// Changes to the options that images have stored.
struct OptionChange {
  std::optional<std::string> Replacement;
  std::string Addition;

  std::string applyTo(llvm::StringRef Stored) const;
};

/// The bytes of specialization constants, by symbol.
using ConstantValues = std::map<std::string, std::string>;

struct BuildPlan {
  struct Input {
    const CodeModule *Module;
    std::string CompileOptions;
  };

  /// The first module has the kernels; the others define what it calls. Values
  /// for constants that none of them has are dropped.
  BuildPlan(llvm::ArrayRef<const CodeModule *> Modules, const Target &Device,
            const OptionChange &Compile, const OptionChange &Link,
            const ConstantValues &Values = {});

  const CodeModule &root() const { return *Inputs.front().Module; }
  llvm::Error checkCompileOptions() const;
  llvm::Error checkOptions() const;

  std::vector<Input> Inputs;
  std::string LinkOptions;
  ConstantValues Constants;
  /// A hash of all the above.
  std::string Recipe;
};

} // namespace lanewise

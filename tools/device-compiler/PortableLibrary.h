// The portable IR that a run of the device compiler has opened.
#pragma once

#include "formats/DeviceImage.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

namespace lanewise {

/// Parses a module once, and each function when a kernel first needs it. So a
/// kernel costs the same however many others its module has.
class PortableLibrary {
public:
  llvm::LLVMContext &context() { return Context; }

  /// A new module with the exports of `Code`, the named kernels and all that
  /// they reach. With no list it has every kernel. `Code` may be compressed,
  /// and is read only the first time that `Name` comes.
  llvm::Expected<std::unique_ptr<llvm::Module>>
  extract(llvm::StringRef Name, llvm::StringRef Code,
          std::optional<llvm::ArrayRef<std::string>> Kernels);

private:
  struct Source {
    std::unique_ptr<llvm::Module> Lazy;
    std::vector<llvm::Function *> Kernels, Exports;
  };

  llvm::Error open(Source &New, llvm::StringRef Name, llvm::StringRef Code);

  llvm::LLVMContext Context;
  llvm::StringMap<Source> Sources;
};

} // namespace lanewise

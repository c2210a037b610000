// The symbols of kernels, spelled as DPC++ spells them.
#pragma once

#include "clang/AST/Type.h"

#include <memory>
#include <string>

namespace clang {
class FunctionDecl;
class MangleContext;
} // namespace clang

namespace lanewise {

class KernelNames {
public:
  explicit KernelNames(clang::ASTContext &Context);
  ~KernelNames();

  /// `_ZTS` and the mangled type.
  std::string symbolOf(clang::QualType KernelName);
  /// The function's symbol, with `__sycl_kernel_` before its identifier.
  std::string symbolOf(const clang::FunctionDecl &FreeFunction);

private:
  std::unique_ptr<clang::MangleContext> Mangler;
};

/// How messages call a kernel or function. Neither has a file's path in it,
/// which would make objects depend on where they are built.
std::string sourceName(clang::QualType KernelName, clang::ASTContext &Context);
std::string sourceName(const clang::FunctionDecl &Function);

} // namespace lanewise

#pragma once

#include "llvm-passes/host/FunctionFacts.h"

#include "llvm/IR/LLVMContext.h"

#include <memory>

namespace clang {
class CodeGenerator;
class CompilerInstance;
class FunctionDecl;
} // namespace clang

namespace lanewise {

/// Tells how the host passes a function's parameters. Clang's own code
/// generator is out of a plugin's reach, so this asks one that emits nothing.
class HostAbi {
public:
  explicit HostAbi(clang::CompilerInstance &Compiler);
  ~HostAbi();

  Signature signatureOf(const clang::FunctionDecl &Function);

private:
  llvm::LLVMContext Scratch;
  std::unique_ptr<clang::CodeGenerator> Generator;
};

} // namespace lanewise

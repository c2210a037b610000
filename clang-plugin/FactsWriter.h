#pragma once

#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
} // namespace clang

namespace lanewise {

/// Annotates each kernel, and each function that has a SYCL attribute, with its
/// FunctionFacts. It must come before Clang's code generator.
std::unique_ptr<clang::ASTConsumer>
makeFactsWriter(clang::CompilerInstance &Compiler);

} // namespace lanewise

#pragma once

#include "llvm-passes/host/Reporter.h"

#include "clang/Basic/SourceLocation.h"

namespace clang {
class DiagnosticsEngine;
class SourceManager;
} // namespace clang

namespace lanewise {

void diagnose(clang::DiagnosticsEngine &Engine, Severity Level,
              clang::SourceLocation Where, const llvm::Twine &Message);

SourcePosition positionOf(clang::SourceLocation Where,
                          const clang::SourceManager &Sources);

/// Gives the passes' reports Clang's form, with the source line and a caret.
class ClangReporter final : public Reporter {
public:
  explicit ClangReporter(clang::SourceManager &Sources) : Sources(Sources) {}

private:
  void emit(Severity Level, const SourcePosition &Where,
            const std::string &Message) override;
  bool isInLibrary(const SourcePosition &Where) override;
  clang::SourceLocation locate(const SourcePosition &Where) const;

  clang::SourceManager &Sources;
};

} // namespace lanewise

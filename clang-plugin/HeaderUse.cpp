#include "clang-plugin/HeaderUse.h"

#include "clang-plugin/Diagnose.h"

#include "clang/Lex/Preprocessor.h"

#include <set>

using namespace clang;

namespace lanewise {
namespace {

class HeaderUseRecorder final : public PPCallbacks {
public:
  HeaderUseRecorder(Preprocessor &Tokens, StringRef Path)
      : Tokens(Tokens), Path(Path) {}

private:
  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    Lines.insert((HeaderTag + Name).str());
    if (File)
      Lines.insert(
          (FileTag + stampOf(File->getName()) + " " + File->getName()).str());
  }

  void HasInclude(SourceLocation, StringRef Name, bool, OptionalFileEntryRef,
                  SrcMgr::CharacteristicKind) override {
    Lines.insert((HeaderTag + Name).str());
  }

  void EndOfMainFile() override {
    llvm::Error Failure = llvm::writeToOutput(Path, [&](raw_ostream &Out) {
      for (const std::string &Line : Lines)
        Out << Line << '\n';
      for (const auto &Identifier : Tokens.getIdentifierTable())
        Out << IdentifierTag << Identifier.getKey() << '\n';
      return llvm::Error::success();
    });
    if (Failure)
      diagnose(Tokens.getDiagnostics(), Severity::Error, {},
               toString(std::move(Failure)));
  }

  Preprocessor &Tokens;
  std::string Path;
  std::set<std::string> Lines;
};

} // namespace

void recordHeaderUse(Preprocessor &Tokens, StringRef Path) {
  Tokens.addPPCallbacks(std::make_unique<HeaderUseRecorder>(Tokens, Path));
}

} // namespace lanewise

#include "clang-plugin/DeviceOnlyMacro.h"

#include "clang-plugin/Diagnose.h"

#include "clang/AST/Decl.h"
#include "clang/AST/Stmt.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace lanewise {
namespace {

constexpr llvm::StringLiteral MacroName = "__SYCL_DEVICE_ONLY__";

} // namespace

void DeviceOnlyMacro::noteCondition(Location Opening, Location Test,
                                    SourceRange Text) {
  const SourceManager &Sources = Tokens.getSourceManager();
  if (Sources.isInSystemHeader(Test) ||
      !Lexer::getSourceText(Sources.getExpansionRange(Text), Sources,
                            Tokens.getLangOpts())
           .contains(MacroName) ||
      (!Open.empty() && Conditionals[Open.back()].Effects[0] == Opening))
    return;
  Open.push_back(Conditionals.size());
  Conditionals.push_back({Test, {Opening}});
}

void DeviceOnlyMacro::If(Location Where, SourceRange Condition,
                         ConditionValueKind) {
  noteCondition(Where, Where, Condition);
}

void DeviceOnlyMacro::Elif(Location Where, SourceRange Condition,
                           ConditionValueKind Value, Location Opening) {
  if (Value != CVK_NotEvaluated)
    noteCondition(Opening, Where, Condition);
}

void DeviceOnlyMacro::Ifdef(Location Where, const Token &Name,
                            const MacroDefinition &) {
  noteCondition(Where, Where, Name.getLocation());
}

void DeviceOnlyMacro::Ifndef(Location Where, const Token &Name,
                             const MacroDefinition &) {
  noteCondition(Where, Where, Name.getLocation());
}

void DeviceOnlyMacro::Endif(Location Where, Location Opening) {
  if (Open.empty() || Conditionals[Open.back()].Effects[0] != Opening)
    return;
  Conditionals[Open.back()].Effects[0].setEnd(Where);
  Open.pop_back();
}

void DeviceOnlyMacro::MacroDefined(const Token &,
                                   const MacroDirective *Definition) {
  // An empty word stands for an attribute that only DPC++'s devices need.
  const MacroInfo *Macro = Definition->getMacroInfo();
  if (!Open.empty() && (Macro->isFunctionLike() || !Macro->tokens_empty()))
    DefinedBy[Macro] = Open.back();
}

void DeviceOnlyMacro::MacroExpands(const Token &, const MacroDefinition &Macro,
                                   SourceRange Use, const MacroArgs *) {
  if (auto Found = DefinedBy.find(Macro.getMacroInfo());
      Found != DefinedBy.end())
    Conditionals[Found->second].Effects.push_back(
        Tokens.getSourceManager().getExpansionRange(Use).getAsRange());
}

void DeviceOnlyMacro::warn(FunctionSet Reached) {
  const SourceManager &Sources = Tokens.getSourceManager();
  for (size_t Next = 0; Next < Reached.size() && !Conditionals.empty();
       ++Next) {
    const FunctionDecl *Function = nullptr;
    const Stmt *Body = Reached[Next]->getBody(Function);
    if (!Body)
      continue;
    addCallees(*Function, Reached);
    const CharSourceRange Code =
        Sources.getExpansionRange(Body->getSourceRange());
    if (Code.isInvalid() || Sources.isInSystemHeader(Code.getBegin()))
      continue;

    auto Overlaps = [&](SourceRange Effect) {
      return !Sources.isBeforeInTranslationUnit(Code.getEnd(),
                                                Effect.getBegin()) &&
             !Sources.isBeforeInTranslationUnit(Effect.getEnd(),
                                                Code.getBegin());
    };
    llvm::erase_if(Conditionals, [&](const Conditional &Branch) {
      if (llvm::none_of(Branch.Effects, Overlaps))
        return false;
      diagnose(Tokens.getDiagnostics(), Severity::Warning, Branch.Test,
               "'" + MacroName +
                   "' is never defined, so kernels take the host's side of "
                   "this branch; use sycl::ext::oneapi::experimental::"
                   "if_device(...).otherwise(...)");
      diagnose(Tokens.getDiagnostics(), Severity::Note, Function->getLocation(),
               "device code reaches it through this function");
      return true;
    });
  }
}

} // namespace lanewise

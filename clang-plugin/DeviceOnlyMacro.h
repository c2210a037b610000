// A file is parsed once, so `__SYCL_DEVICE_ONLY__` is never defined, and device
// code that tests it silently gets the host's side.
#pragma once

#include "clang-plugin/Callees.h"

#include "clang/Lex/PPCallbacks.h"

namespace clang {
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace lanewise {

class DeviceOnlyMacro final : public clang::PPCallbacks {
public:
  explicit DeviceOnlyMacro(clang::Preprocessor &Tokens) : Tokens(Tokens) {}

  /// Warns of each test of the macro that shapes these functions, or any that
  /// they reach.
  void warn(FunctionSet Reached);

private:
  using Location = clang::SourceLocation;

  struct Conditional {
    /// The directive that names the macro.
    Location Test;
    /// From `#if` to `#endif`, then each use of a macro that it defines.
    std::vector<clang::SourceRange> Effects;
  };

  void If(Location Where, clang::SourceRange Condition,
          ConditionValueKind) override;
  void Elif(Location Where, clang::SourceRange Condition, ConditionValueKind,
            Location) override;
  void Ifdef(Location Where, const clang::Token &Name,
             const clang::MacroDefinition &) override;
  void Ifndef(Location Where, const clang::Token &Name,
              const clang::MacroDefinition &) override;
  void Endif(Location Where, Location Opening) override;
  void MacroDefined(const clang::Token &,
                    const clang::MacroDirective *Definition) override;
  void MacroExpands(const clang::Token &, const clang::MacroDefinition &Macro,
                    clang::SourceRange Use, const clang::MacroArgs *) override;

  void noteCondition(Location Opening, Location Test, clang::SourceRange Text);

  clang::Preprocessor &Tokens;
  std::vector<Conditional> Conditionals;
  /// Indices of those whose `#endif` is still to come.
  std::vector<size_t> Open;
  llvm::DenseMap<const clang::MacroInfo *, size_t> DefinedBy;
};

} // namespace lanewise

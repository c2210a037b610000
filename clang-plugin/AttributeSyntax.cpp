// SYCL writes a lambda's attributes after its parameters. There they belong to
// the function's type, and Clang refuses a plugin's declaration attribute. But
// it takes a *keyword* attribute wherever `[[...]]` may stand, and applies that
// to the declaration. So a watcher on the token stream turns
//
//   [[sycl::name(arguments)]]   into   [[sycl::name]] CARRIER((arguments)) [[]]
//
// where CARRIER is an identifier that has the token kind of a keyword attribute
// and is spelled `sycl::name`, so that Clang's messages name what the user
// wrote. The emptied original is ignored. The watcher only ever inserts tokens,
// which keeps backtracking and late-parsed bodies working.
#include "clang-plugin/Attributes.h"
#include "clang-plugin/Diagnose.h"
#include "clang-plugin/Requirements.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace lanewise {
namespace {

/// Any regular keyword attribute that takes arguments would do.
constexpr tok::TokenKind CarrierKind = tok::kw___arm_in;

StringRef withoutScope(StringRef Name) { return Name.split("::").second; }

class AttributeWatcher {
public:
  explicit AttributeWatcher(Preprocessor &Tokens) : Tokens(Tokens) {}

  void operator()(const Token &Next) {
    if (InList)
      readListToken(Next);
    else if (Next.is(tok::l_square) && Last.is(tok::l_square))
      InList = true;
    BeforeLast = Last;
    Last = Next;
  }

private:
  void readListToken(const Token &Next) {
    if (Next.is(tok::l_paren)) {
      ++Depth;
    } else if (Depth == 1 && Next.is(tok::r_paren)) {
      Depth = 0;
      if (Current && Current->Kind == AttributeKind::SubGroupSize &&
          Last.is(tok::l_paren))
        diagnose(Tokens.getDiagnostics(), Severity::Error, Location,
                 "'" + Current->Name + "' needs a size");
      if (Current)
        closeArguments();
    } else if (Depth) {
      Depth -= Next.is(tok::r_paren);
      if (Current && Current->Kind == AttributeKind::NamedSubGroupSize)
        SizeName += StringRef(Tokens.getSpelling(Next)).trim('"');
    } else {
      if (std::exchange(Current, nullptr))
        diagnose(Tokens.getDiagnostics(), Severity::Error, Location,
                 "this attribute needs arguments in parentheses");
      readOutsideArguments(Next);
    }
  }

  void readOutsideArguments(const Token &Next) {
    if (Next.isOneOf(tok::r_square, tok::semi)) {
      InList = false;
      UsedScope = {};
    } else if (Next.is(tok::identifier) && Last.is(tok::kw_using)) {
      UsedScope = Next.getIdentifierInfo()->getName();
    } else if (Next.is(tok::identifier)) {
      const bool HasScope =
          Last.is(tok::coloncolon) && BeforeLast.is(tok::identifier);
      readName(HasScope ? BeforeLast.getIdentifierInfo()->getName() : UsedScope,
               Next);
    }
  }

  void readName(StringRef Scope, const Token &Name) {
    StringRef Text = Name.getIdentifierInfo()->getName();
    Location = Name.getLocation();
    Current = findAttribute((Scope + "::" + Text).str());
    if (Current)
      openArguments();
    else if (Scope.empty())
      warnIfScopeIsMissing(Text);
  }

  /// Clang would say nothing, as it has the bare names for
  /// `__has_cpp_attribute`.
  void warnIfScopeIsMissing(StringRef Name) {
    for (const AttributeSpelling &Spelling : AttributeSpellings)
      if (withoutScope(Spelling.Name) == Name)
        return diagnose(Tokens.getDiagnostics(), Severity::Warning, Location,
                        "unknown attribute '" + Name +
                            "' ignored; did you mean '" + Spelling.Name + "'?");
  }

  /// A carrier gets one expression: Clang would not look up a lone identifier,
  /// expand a pack or parse a type. So a number keeps its own parentheses, a
  /// list goes into a call and a type into `sizeof`. A name stays in the
  /// original and is repeated as a string.
  void openArguments() {
    SizeName.clear();
    if (Current->Kind == AttributeKind::NamedSubGroupSize)
      return;
    openCarrier();
    if (Current->Kind == AttributeKind::VectorTypeHint)
      addWord("sizeof");
    else if (Current->Kind != AttributeKind::SubGroupSize)
      for (StringRef Part : {"sycl", "detail", "attribute_arguments"}) {
        add(tok::coloncolon);
        addWord(Part);
      }
    insert();
  }

  void closeArguments() {
    if (Current->Kind == AttributeKind::NamedSubGroupSize) {
      openCarrier();
      Tokens.CreateString('"' + Lexer::Stringify(SizeName) + '"',
                          add(tok::string_literal), Location, Location);
    }
    add(tok::r_paren);
    add(tok::l_square);
    add(tok::l_square);
    if (!UsedScope.empty()) {
      addWord("using");
      addWord(UsedScope);
      add(tok::colon);
    }
    insert();
    Current = nullptr;
  }

  Token &add(tok::TokenKind Kind) {
    Token &New = Pending.emplace_back();
    New.startToken();
    New.setKind(Kind);
    New.setLocation(Location);
    return New;
  }

  void addWord(StringRef Text) {
    IdentifierInfo *Word = Tokens.getIdentifierInfo(Text);
    add(Word->getTokenID()).setIdentifierInfo(Word);
  }

  void openCarrier() {
    add(tok::r_square);
    add(tok::r_square);
    Tokens.getIdentifierTable().get(Current->Name, CarrierKind);
    addWord(Current->Name);
    add(tok::l_paren);
  }

  void insert() {
    auto Owned = std::make_unique<Token[]>(Pending.size());
    llvm::copy(Pending, Owned.get());
    Tokens.EnterTokenStream(std::move(Owned), Pending.size(),
                            /*DisableMacroExpansion=*/true,
                            /*IsReinject=*/true);
    Pending.clear();
  }

  Preprocessor &Tokens;
  Token Last{}, BeforeLast{};
  bool InList = false;
  /// Of `[[using SCOPE: ...]]`.
  StringRef UsedScope;
  unsigned Depth = 0;
  const AttributeSpelling *Current = nullptr;
  SourceLocation Location;
  std::string SizeName;
  SmallVector<Token> Pending;
};

/// Swallows what is left of the original attribute.
struct EmptiedAttribute final : ParsedAttrInfo {
  EmptiedAttribute() : ParsedAttrInfo(AttributeCommonInfo::IgnoredAttribute) {
    for (const AttributeSpelling &Known : AttributeSpellings)
      for (StringRef Name : {StringRef(Known.Name), withoutScope(Known.Name)})
        Names.push_back({ParsedAttr::AS_CXX11, Name.data()});
    Spellings = Names;
  }

  SmallVector<Spelling> Names;
};

void annotate(Sema &S, Decl &D, const ParsedAttr &Written,
              StringRef Annotation) {
  SmallVector<Expr *> Arguments;
  if (Written.getNumArgs())
    Arguments.push_back(Written.getArgAsExpr(0));
  AttributeCommonInfo Info(
      Written.getAttrName(), AttributeScopeInfo(), Written.getRange(),
      AttributeCommonInfo::AT_Annotate,
      {AttributeCommonInfo::AS_GNU, AnnotateAttr::GNU_annotate, false, false});
  if (Attr *Made = S.CreateAnnotationAttr(Info, Annotation, Arguments))
    D.addAttr(Made);
}

/// Clang crashes on instantiating an annotation that names a parameter of a
/// lambda inside a template.
bool namesOwnParameter(FunctionDecl &Function, const ParsedAttr &Written) {
  struct Finder : DynamicRecursiveASTVisitor {
    ArrayRef<ParmVarDecl *> Parameters;
    bool VisitDeclRefExpr(DeclRefExpr *Use) override {
      return !llvm::is_contained(Parameters, Use->getDecl());
    }
  } Search;
  Search.Parameters = Function.parameters();
  return !Search.TraverseStmt(Written.getArgAsExpr(0));
}

struct CarrierAttribute final : ParsedAttrInfo {
  // Clang does nothing when it meets this kind on a type.
  CarrierAttribute() : ParsedAttrInfo(AttributeCommonInfo::AT_MayAlias) {
    NumArgs = 1;
    for (const AttributeSpelling &Known : AttributeSpellings)
      Names.push_back({ParsedAttr::AS_Keyword, Known.Name.data()});
    Spellings = Names;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &Written) const override {
    StringRef Name = Written.getAttrName()->getName();
    auto Refuse = [&](StringRef Reason) {
      diagnose(S.getDiagnostics(), Severity::Error, Written.getLoc(),
               "'" + Name + "' " + Reason);
      return AttributeNotApplied;
    };
    auto *Function = dyn_cast<FunctionDecl>(D);
    if (!Function)
      return Refuse("applies only to functions");
    if (isLambdaCallOperator(Function) && namesOwnParameter(*Function, Written))
      return Refuse("cannot name a parameter of its own lambda");
    annotate(S, *Function, Written, (AnnotationPrefix + Name).str());
    // A lambda that nothing launches has no later chance of a diagnostic.
    readRequirements(*Function);
    return AttributeApplied;
  }

  SmallVector<Spelling> Names;
};

/// What SYCL_EXTERNAL expands to in DPC++, which needs no header.
struct DeviceAttribute final : ParsedAttrInfo {
  DeviceAttribute() {
    static constexpr Spelling Name[] = {{ParsedAttr::AS_GNU, "sycl_device"}};
    Spellings = Name;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &Written) const override {
    annotate(S, *D, Written, ExternalAnnotation);
    return AttributeApplied;
  }
};

ParsedAttrInfoRegistry::Add<EmptiedAttribute> Emptied("lanewise-emptied", "");
ParsedAttrInfoRegistry::Add<CarrierAttribute> Carrier("lanewise-carrier", "");
ParsedAttrInfoRegistry::Add<DeviceAttribute> Device("lanewise-device", "");

} // namespace

void watchForAttributes(Preprocessor &Tokens) {
  Tokens.setTokenWatcher(AttributeWatcher(Tokens));
}

} // namespace lanewise

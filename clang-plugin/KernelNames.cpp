#include "clang-plugin/KernelNames.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace lanewise {
namespace {

bool haveSameParameters(const CXXRecordDecl &Left, const CXXRecordDecl &Right) {
  auto ParametersOf = [](const CXXRecordDecl &Lambda) {
    return Lambda.getLambdaTypeInfo()
        ->getType()
        .getCanonicalType()
        ->castAs<FunctionProtoType>()
        ->getParamTypes();
  };
  return ParametersOf(Left) == ParametersOf(Right);
}

/// Clang numbers only the lambdas that other files can see. This numbers the
/// rest by the same rule, which is to count those of one signature.
UnsignedOrNone lambdaNumber(ASTContext &, const NamedDecl *D) {
  const auto *Lambda = dyn_cast<CXXRecordDecl>(D);
  if (!Lambda || !Lambda->isLambda() || Lambda->getLambdaManglingNumber())
    return std::nullopt;
  unsigned Number = 1;
  for (const Decl *Sibling : Lambda->getDeclContext()->noload_decls()) {
    if (Sibling == Lambda)
      break;
    const auto *Earlier = dyn_cast<CXXRecordDecl>(Sibling);
    Number +=
        Earlier && Earlier->isLambda() && haveSameParameters(*Earlier, *Lambda);
  }
  return Number;
}

PrintingPolicy policyWithoutPaths(const ASTContext &Context) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  return Policy;
}

} // namespace

KernelNames::KernelNames(ASTContext &Context)
    : Mangler(ItaniumMangleContext::create(Context, Context.getDiagnostics(),
                                           lambdaNumber)) {}

KernelNames::~KernelNames() = default;

std::string KernelNames::symbolOf(QualType KernelName) {
  std::string Symbol;
  llvm::raw_string_ostream Stream(Symbol);
  Mangler->mangleCanonicalTypeName(KernelName, Stream);
  return Symbol;
}

std::string KernelNames::symbolOf(const FunctionDecl &FreeFunction) {
  const std::string Name = FreeFunction.getNameAsString();
  std::string Prefixed = "__sycl_kernel_" + Name;
  if (!Mangler->shouldMangleDeclName(&FreeFunction))
    return Prefixed;

  std::string Symbol;
  llvm::raw_string_ostream Stream(Symbol);
  Mangler->mangleName(GlobalDecl(&FreeFunction), Stream);
  const std::string Old = std::to_string(Name.size()) + Name;
  const size_t At = Symbol.find(Old);
  if (At == std::string::npos)
    return Prefixed;
  return Symbol.replace(At, Old.size(),
                        std::to_string(Prefixed.size()) + Prefixed);
}

std::string sourceName(QualType KernelName, ASTContext &Context) {
  const CXXRecordDecl *Record = KernelName->getAsCXXRecordDecl();
  if (!Record || !Record->isLambda())
    return KernelName.getAsString(policyWithoutPaths(Context));
  const SourceManager &Sources = Context.getSourceManager();
  return "lambda at line " +
         std::to_string(Sources.getPresumedLineNumber(Record->getLocation()));
}

std::string sourceName(const FunctionDecl &Function) {
  std::string Name;
  llvm::raw_string_ostream Stream(Name);
  Function.getNameForDiagnostic(
      Stream, policyWithoutPaths(Function.getASTContext()), /*Qualified=*/true);
  return Name;
}

} // namespace lanewise

// Functions are collected as Clang hands them over or marks them used. Walking
// the whole AST instead would load all of a precompiled header.
#include "clang-plugin/FactsWriter.h"

#include "clang-plugin/Attributes.h"
#include "clang-plugin/DeviceOnlyMacro.h"
#include "clang-plugin/Diagnose.h"
#include "clang-plugin/HostAbi.h"
#include "clang-plugin/KernelNames.h"
#include "clang-plugin/Requirements.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTMutationListener.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace lanewise {
namespace {

/// The template arguments of sycl::detail::kernel_entry.
enum EntryArgument {
  NameArgument,
  FormArgument,
  DimensionsArgument,
  LaunchPropertiesArgument,
  EmbeddedPropertiesArgument,
  UserKernelArgument,
  ClosureArgument
};

bool hasAnnotation(const Decl &D, StringRef Prefix) {
  return llvm::any_of(D.specific_attrs<AnnotateAttr>(),
                      [&](const AnnotateAttr *Annotation) {
                        return Annotation->getAnnotation().starts_with(Prefix);
                      });
}

/// The nearest call operator of `UserKernel` that `Entry` reaches. A function
/// object may have several, each with its own attributes.
FunctionDecl *findCallOperator(FunctionDecl &Entry,
                               const CXXRecordDecl &UserKernel) {
  FunctionSet Reached;
  Reached.insert(&Entry);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    auto *Method = dyn_cast<CXXMethodDecl>(Reached[Next]);
    if (Method && Method->getOverloadedOperator() == OO_Call &&
        (declaresSameEntity(Method->getParent(), &UserKernel) ||
         UserKernel.isDerivedFrom(Method->getParent())))
      return Method;
    addCallees(*Reached[Next], Reached);
  }
  return nullptr;
}

FunctionFacts factsFrom(const Requirements &Stated) {
  FunctionFacts Facts;
  Facts.IsExternal = Stated.IsExternal;
  Facts.SizeOrigin = Stated.SizeOrigin;
  if (Stated.Size)
    Facts.Size = Stated.Size->Value;
  if (Stated.RequiredGroupSize)
    Facts.RequiredGroupSize = Stated.RequiredGroupSize->Value;
  if (Stated.GroupSizeHint)
    Facts.GroupSizeHint = Stated.GroupSizeHint->Value;
  if (Stated.Aspects)
    Facts.DeclaredAspects = Stated.Aspects->Value;
  return Facts;
}

/// Why the function cannot be a kernel; empty if it can.
StringRef freeKernelFault(const FunctionDecl &Function) {
  if (Function.isCXXInstanceMember())
    return "be a non-static member function";
  if (!Function.getReturnType()->isVoidType())
    return "return a value";
  if (Function.isVariadic())
    return "be variadic";
  for (const ParmVarDecl *Parameter : Function.parameters()) {
    if (Parameter->getType()->isReferenceType())
      return "take a reference";
    if (Parameter->hasDefaultArg())
      return "have default arguments";
  }
  return {};
}

/// Lays the parameters out as the members of a struct.
void layOutClosure(Signature &Abi, KernelFacts &Kernel) {
  for (ValueLayout &Parameter : Abi.Parameters) {
    Parameter.ClosureOffset =
        llvm::alignTo(Kernel.ClosureSize, Parameter.Alignment);
    Kernel.ClosureSize = Parameter.ClosureOffset + Parameter.Size;
    Kernel.ClosureAlignment =
        std::max(Kernel.ClosureAlignment, Parameter.Alignment);
  }
}

/// Gives an instance of sycl::detail::free_function_kernel_dimensions its
/// result, before anything evaluates it.
void answerKernelQuery(FunctionDecl &Query) {
  const TemplateArgument &Asked = Query.getTemplateSpecializationArgs()->get(0);
  auto *Function = Asked.getKind() == TemplateArgument::Declaration
                       ? dyn_cast<FunctionDecl>(Asked.getAsDecl())
                       : nullptr;
  if (!Function)
    return;
  auto Dimensions = readRequirements(*Function).KernelDimensions;
  if (!Dimensions)
    return;
  ASTContext &Context = Query.getASTContext();
  const SourceLocation Where = Query.getLocation();
  Expr *Result = IntegerLiteral::Create(
      Context, Context.MakeIntValue(Dimensions->Value, Context.IntTy),
      Context.IntTy, Where);
  Stmt *Return = ReturnStmt::Create(Context, Where, Result, nullptr);
  Query.setBody(CompoundStmt::Create(Context, Return, {}, Where, Where));
}

class FactsWriter final : public ASTConsumer, ASTMutationListener {
public:
  explicit FactsWriter(CompilerInstance &Compiler) : Compiler(Compiler) {
    auto Owned = std::make_unique<DeviceOnlyMacro>(Compiler.getPreprocessor());
    MacroTests = Owned.get();
    Compiler.getPreprocessor().addPPCallbacks(std::move(Owned));
  }

  ASTMutationListener *GetASTMutationListener() override { return this; }

  void DeclarationMarkedUsed(const Decl *D) override {
    if (const auto *Function = dyn_cast<FunctionDecl>(D))
      collect(const_cast<FunctionDecl &>(*Function));
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      collectWithin(*D);
    return true;
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    Names.emplace(Context);
    // Reading a body can load declarations from a PCH, which adds to the list.
    for (size_t Next = 0; Next < Functions.size(); ++Next)
      write(*Functions[Next]->getMostRecentDecl());
    MacroTests->warn(DeviceRoots);
    Abi.reset();
    Names.reset();
  }

private:
  void collectWithin(Decl &D) {
    if (FunctionDecl *Function = D.getAsFunction())
      collect(*Function);
    else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D))
      for (Decl *Member : cast<DeclContext>(D).noload_decls())
        collectWithin(*Member);
  }

  void collect(FunctionDecl &Function) {
    if (!hasAnnotation(Function, AnnotationPrefix))
      return;
    if (!hasAnnotation(Function, QueryAnnotation))
      Functions.insert(Function.getCanonicalDecl());
    else if (Function.isTemplateInstantiation() && Function.hasBody())
      answerKernelQuery(Function);
  }

  void write(FunctionDecl &Function) {
    if (Function.isInvalidDecl() || hasAnnotation(Function, FactsAnnotation))
      return;
    std::optional<FunctionFacts> Facts =
        hasAnnotation(Function, EntryAnnotation) ? describeEntry(Function)
                                                 : describeFunction(Function);
    if (!Facts)
      return;
    if (Facts->Kernel || Facts->IsExternal)
      DeviceRoots.insert(&Function);
    const std::string Text = (FactsAnnotation + encodeFacts(*Facts)).str();
    for (FunctionDecl *Declaration : Function.redecls())
      Declaration->addAttr(AnnotateAttr::CreateImplicit(
          Function.getASTContext(), Text, nullptr, 0));
  }

  std::optional<FunctionFacts> describeEntry(FunctionDecl &Entry) {
    if (!Entry.isTemplateInstantiation() || !Entry.hasBody())
      return std::nullopt;
    ASTContext &Context = Entry.getASTContext();
    const SourceManager &Sources = Context.getSourceManager();
    const TemplateArgumentList &Arguments =
        *Entry.getTemplateSpecializationArgs();
    const QualType Name = Arguments[NameArgument].getAsType();
    const QualType Closure = Arguments[ClosureArgument].getAsType();
    const CXXRecordDecl *UserKernel =
        Arguments[UserKernelArgument].getAsType()->getAsCXXRecordDecl();
    const SourceLocation Where =
        UserKernel ? UserKernel->getLocation() : Entry.getLocation();

    Requirements Stated;
    if (UserKernel)
      if (FunctionDecl *Operator = findCallOperator(Entry, *UserKernel))
        Stated = readRequirements(*Operator);
    Stated.IsExternal = false;
    for (EntryArgument List :
         {EmbeddedPropertiesArgument, LaunchPropertiesArgument})
      addPropertyList(Stated, Arguments[List].getAsType(), Where, Context);

    FunctionFacts Facts = factsFrom(Stated);
    Facts.Name = sourceName(Name, Context);
    Facts.Position = positionOf(Where, Sources);
    Facts.Kernel = KernelFacts{
        .Symbol = Names->symbolOf(Name),
        .Form =
            KernelForm(Arguments[FormArgument].getAsIntegral().getZExtValue()),
        .Dimensions = uint32_t(
            Arguments[DimensionsArgument].getAsIntegral().getZExtValue()),
        .ClosureSize =
            uint32_t(Context.getTypeSizeInChars(Closure).getQuantity()),
        .ClosureAlignment =
            uint32_t(Context.getTypeAlignInChars(Closure).getQuantity()),
        .IsInMainFile = Sources.isInMainFile(Sources.getExpansionLoc(Where))};
    return Facts;
  }

  std::optional<FunctionFacts> describeFunction(FunctionDecl &Function) {
    Requirements Stated = readRequirements(Function);
    warnOfLateAttributes(Function);
    // Only what is defined or called has IR, and is sure to have whole types.
    if (Function.isTemplated() || !(Function.isDefined() || Function.isUsed()))
      return std::nullopt;

    // DPC++ programs write SYCL_EXTERNAL on functions of one file too.
    Stated.IsExternal &= Function.isExternallyVisible();
    FunctionFacts Facts = factsFrom(Stated);
    Facts.AllowsAnySize = hasAnnotation(Function, AnySizeAnnotation);
    Facts.Name = sourceName(Function);
    Facts.Position =
        positionOf(Function.getLocation(), Compiler.getSourceManager());
    if (!Stated.IsExternal && !Stated.KernelDimensions)
      return Facts;
    if (Stated.KernelDimensions && !freeKernelFault(Function).empty())
      diagnose(Compiler.getDiagnostics(), Severity::Error,
               Function.getLocation(),
               "a free-function kernel cannot " + freeKernelFault(Function));
    if (Compiler.getDiagnostics().hasUncompilableErrorOccurred() ||
        !hasCompleteSignature(Function))
      return std::nullopt;

    if (!Abi)
      Abi.emplace(Compiler);
    Facts.Abi = Abi->signatureOf(Function);
    if (Stated.KernelDimensions) {
      const uint32_t Dimensions = Stated.KernelDimensions->Value;
      Facts.Kernel = KernelFacts{.Symbol = Names->symbolOf(Function),
                                 .Form = Dimensions ? KernelForm::NdRange
                                                    : KernelForm::SingleTask,
                                 .Dimensions = std::max(Dimensions, 1u),
                                 .IsFreeFunction = true};
      layOutClosure(*Facts.Abi, *Facts.Kernel);
    }
    return Facts;
  }

  static bool hasCompleteSignature(const FunctionDecl &Function) {
    const QualType Result = Function.getReturnType();
    return !Result->isUndeducedType() &&
           (Result->isVoidType() || !Result->isIncompleteType()) &&
           llvm::none_of(Function.parameters(), [](const ParmVarDecl *P) {
             return P->getType()->isIncompleteType();
           });
  }

  /// SYCL wants a diagnostic. DPC++ accepts such programs, so it is a warning.
  void warnOfLateAttributes(const FunctionDecl &Function) {
    const FunctionDecl *First = Function.getFirstDecl();
    if (First == &Function || Function.getTemplateSpecializationKind())
      return;
    for (const AnnotateAttr *Written :
         Function.specific_attrs<AnnotateAttr>()) {
      StringRef Name = Written->getAnnotation();
      if (!hasAnnotation(*First, Name) &&
          Name.consume_front(AnnotationPrefix) && findAttribute(Name))
        diagnose(Compiler.getDiagnostics(), Severity::Warning,
                 Written->getLocation(),
                 "'" + Name + "' belongs on the function's first declaration");
    }
  }

  CompilerInstance &Compiler;
  /// The preprocessor owns it.
  DeviceOnlyMacro *MacroTests;
  FunctionSet Functions, DeviceRoots;
  std::optional<KernelNames> Names;
  std::optional<HostAbi> Abi;
};

} // namespace

std::unique_ptr<ASTConsumer> makeFactsWriter(CompilerInstance &Compiler) {
  return std::make_unique<FactsWriter>(Compiler);
}

} // namespace lanewise

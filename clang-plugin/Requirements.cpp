#include "clang-plugin/Requirements.h"

#include "clang-plugin/Attributes.h"
#include "clang-plugin/Diagnose.h"
#include "targets/Aspects.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"

#include "llvm/ADT/StringExtras.h"

using namespace clang;
using llvm::APSInt;

namespace lanewise {
namespace {

using Numbers = SmallVector<APSInt, 3>;

/// The template arguments of `Type`, if it is an instance of `Template`.
ArrayRef<TemplateArgument> argumentsOf(QualType Type, StringRef Template) {
  const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Type->getAsCXXRecordDecl());
  if (!Instance || Instance->getName() != Template)
    return {};
  return Instance->getTemplateArgs().asArray();
}

bool isAspect(const APSInt &Number) {
  static constexpr int64_t Known[] = {
#define LANEWISE_ASPECT(Name, Number, NativeCpuHasIt) Number,
#include "lanewise/aspects.def"
  };
  return llvm::any_of(Known, [&](int64_t Value) { return Number == Value; });
}

/// Adds one attribute or property. Each function returns whether it was valid.
class Merger {
public:
  Merger(Requirements &Merged, ASTContext &Context, SourceLocation Where)
      : Merged(Merged), Context(Context), Where(Where) {}

  bool addAnnotation(const AnnotateAttr &Annotation) {
    StringRef Name = Annotation.getAnnotation();
    ArrayRef<Expr *> Arguments(Annotation.args_begin(), Annotation.args_end());
    if (llvm::any_of(Arguments, std::mem_fn(&Expr::isInstantiationDependent)))
      return true;
    Merged.IsExternal |= Name == ExternalAnnotation;
    if (Name == PropertyAnnotation)
      return Arguments.size() == 1 &&
                     !argumentsOf(Arguments[0]->getType(), "property_value")
                          .empty()
                 ? addProperty(Arguments[0]->getType())
                 : fail("SYCL_EXT_ONEAPI_FUNCTION_PROPERTY takes one "
                        "compile-time property");
    const AttributeSpelling *Spelling =
        Name.consume_front(AnnotationPrefix) ? findAttribute(Name) : nullptr;
    return !Spelling || addAttribute(*Spelling, Arguments[0]);
  }

  bool addProperty(QualType Property) {
    ArrayRef<TemplateArgument> Arguments =
        argumentsOf(Property, "property_value");
    const CXXRecordDecl *Key =
        Arguments.empty() ? nullptr
                          : Arguments[0].getAsType()->getAsCXXRecordDecl();
    if (!Key)
      return true;
    Numbers Values;
    for (const TemplateArgument &Parameter : Arguments[1].pack_elements())
      if (auto Constant =
              argumentsOf(Parameter.getAsType(), "integral_constant");
          !Constant.empty())
        Values.push_back(Constant[1].getAsIntegral());

    StringRef Name = Key->getName();
    if (Name == "sub_group_size_key" && !Values.empty())
      return addSize(Values[0], SubGroupSizeOrigin::Extension);
    if (Name == "work_group_size_key")
      return addGroupSize(Merged.RequiredGroupSize, Values);
    if (Name == "work_group_size_hint_key")
      return addGroupSize(Merged.GroupSizeHint, Values);
    if (Name == "device_has_key")
      return addAspects(Values);
    if (Name == "nd_range_kernel_key" || Name == "single_task_kernel_key")
      return merge(Merged.KernelDimensions,
                   uint32_t(Values.empty() ? 0 : Values[0].getZExtValue()),
                   "kinds of kernel");
    return true;
  }

private:
  /// AttributeSyntax.cpp says how the arguments are wrapped.
  bool addAttribute(const AttributeSpelling &Spelling, Expr *Wrapped) {
    Wrapped = Wrapped->IgnoreImplicit();
    ArrayRef<Expr *> Arguments(Wrapped);
    if (Spelling.Kind == AttributeKind::NamedSubGroupSize)
      return addNamedSize(cast<StringLiteral>(Wrapped)->getString());
    if (auto *Call = dyn_cast<CallExpr>(Wrapped))
      Arguments = {Call->getArgs(), Call->getNumArgs()};
    else if (auto *List = dyn_cast<BinaryOperator>(Wrapped->IgnoreParens()))
      if (List->isCommaOp())
        return fail("a sub-group size is one number");

    Numbers Values;
    for (const Expr *Argument : Arguments) {
      Expr::EvalResult Result;
      if (!Argument->EvaluateAsInt(Result, Context))
        return fail("'" + Spelling.Name + "' takes integers, not '" +
                    Argument->getType().getUnqualifiedType().getAsString() +
                    "'");
      Values.push_back(Result.Val.getInt());
    }
    switch (Spelling.Kind) {
    case AttributeKind::SubGroupSize:
      return addSize(Values[0], Spelling.Origin);
    case AttributeKind::WorkGroupSize:
      return addGroupSize(Merged.RequiredGroupSize, Values);
    case AttributeKind::WorkGroupSizeHint:
      return addGroupSize(Merged.GroupSizeHint, Values);
    case AttributeKind::DeviceHas:
      return addAspects(Values);
    default:
      return true;
    }
  }

  bool addNamedSize(StringRef Name) {
    std::optional<SubGroupSize> Size = SubGroupSize::parse(Name);
    if (!Size || Size->isNumber())
      return fail("unknown sub-group size name '" + Name +
                  "'; the names are 'primary' and 'automatic'");
    return addSize(*Size, SubGroupSizeOrigin::Extension);
  }

  bool addSize(const APSInt &Value, SubGroupSizeOrigin Origin) {
    if (Value != SubGroupSize::Primary && Value != SubGroupSize::Automatic &&
        (Value < 1 || Value > SubGroupSize::MaxNumber))
      return fail("sub-group size " + toString(Value, 10) +
                  " is not between 1 and " + Twine(SubGroupSize::MaxNumber));
    return addSize(SubGroupSize{uint32_t(Value.getZExtValue())}, Origin);
  }

  bool addSize(SubGroupSize Size, SubGroupSizeOrigin Origin) {
    const std::string Earlier = Merged.Size ? Merged.Size->Value.str() : "";
    if (!merge(Merged.Size, Size,
               "sub-group sizes, " + Earlier + " and " + Size.str()))
      return false;
    if (Merged.SizeOrigin != SubGroupSizeOrigin::Extension)
      Merged.SizeOrigin =
          Size.isNumber() ? Origin : SubGroupSizeOrigin::Extension;
    return true;
  }

  bool addGroupSize(std::optional<Stated<WorkGroupSize>> &Field,
                    const Numbers &Values) {
    if (Values.empty() || Values.size() > 3)
      return fail("a work-group size has 1, 2 or 3 dimensions");
    WorkGroupSize Size{1, 1, 1};
    for (auto [Value, Extent] : llvm::zip_first(llvm::reverse(Values), Size)) {
      if (Value < 1)
        return fail("work-group size " + toString(Value, 10) +
                    " is not positive");
      // No device has so large a group, and SYCL says so when it is submitted.
      Extent = Value.getLimitedValue(UINT32_MAX);
    }
    return merge(Field, Size, "work-group sizes");
  }

  bool addAspects(const Numbers &Values) {
    std::vector<uint32_t> Aspects;
    for (const APSInt &Value : Values) {
      if (!isAspect(Value))
        return fail(toString(Value, 10) + " is not a value of sycl::aspect");
      Aspects.push_back(Value.getZExtValue());
    }
    llvm::sort(Aspects);
    Aspects.erase(llvm::unique(Aspects), Aspects.end());
    return merge(Merged.Aspects, Aspects, "'device_has' lists");
  }

  template <typename T>
  bool merge(std::optional<Stated<T>> &Field, const T &Value,
             const Twine &What) {
    if (!Field)
      Field = Stated<T>{Value, Where};
    if (Field->Value == Value)
      return true;
    fail("conflicting " + What);
    if (Field->Location != Where)
      diagnose(Context.getDiagnostics(), Severity::Note, Field->Location,
               "the other is stated here");
    return false;
  }

  bool fail(const Twine &Message) {
    diagnose(Context.getDiagnostics(), Severity::Error, Where, Message);
    return false;
  }

  Requirements &Merged;
  ASTContext &Context;
  SourceLocation Where;
};

} // namespace

Requirements readRequirements(FunctionDecl &Function) {
  ASTContext &Context = Function.getASTContext();
  SmallVector<FunctionDecl *> NewestFirst;
  for (FunctionDecl *D = Function.getMostRecentDecl(); D;
       D = D->getPreviousDecl())
    NewestFirst.push_back(D);

  Requirements Merged;
  for (FunctionDecl *Declaration : llvm::reverse(NewestFirst)) {
    if (!Declaration->hasAttrs())
      continue;
    llvm::erase_if(Declaration->getAttrs(), [&](const Attr *A) {
      const auto *Annotation = dyn_cast<AnnotateAttr>(A);
      return Annotation && !Annotation->isInherited() &&
             !Merger(Merged, Context, A->getLocation())
                  .addAnnotation(*Annotation);
    });
  }
  return Merged;
}

void addPropertyList(Requirements &Merged, QualType List, SourceLocation Where,
                     ASTContext &Context) {
  ArrayRef<TemplateArgument> Arguments = argumentsOf(List, "properties");
  if (Arguments.empty())
    return;
  for (const TemplateArgument &Property :
       argumentsOf(Arguments[0].getAsType(), "type_list")[0].pack_elements())
    Merger(Merged, Context, Where).addProperty(Property.getAsType());
}

} // namespace lanewise

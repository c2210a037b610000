#include "clang-plugin/HostAbi.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/CodeGen/CGFunctionInfo.h"
#include "clang/CodeGen/CodeGenABITypes.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"

using namespace clang;
using namespace clang::CodeGen;

namespace lanewise {
namespace {

ValueLayout layoutOf(QualType Type, const ABIArgInfo &Passed,
                     const ASTContext &Context) {
  ValueLayout Layout;
  if (Type->isVoidType())
    return Layout;
  if (Type->isReferenceType())
    Type = Context.VoidPtrTy;
  Layout.Size = Context.getTypeSizeInChars(Type).getQuantity();
  Layout.Alignment = Context.getTypeAlignInChars(Type).getQuantity();

  if (Passed.isIndirect()) {
    Layout.How = ValueLayout::Passing::Memory;
  } else if (Passed.isIgnore()) {
    Layout.How = ValueLayout::Passing::Registers;
    Layout.Registers = 0;
  } else if (Passed.isDirect()) {
    const auto *Pair = dyn_cast<llvm::StructType>(Passed.getCoerceToType());
    if (Pair || !Type->isScalarType() || Type->isAnyComplexType())
      Layout.How = ValueLayout::Passing::Registers;
    if (Pair && Passed.getCanBeFlattened())
      Layout.Registers = Pair->getNumElements();
    Layout.Offset = Passed.getDirectOffset();
  }
  return Layout;
}

} // namespace

HostAbi::HostAbi(CompilerInstance &Compiler) {
  // The user's options would start a second set of debug and profile data.
  static const CodeGenOptions Defaults;
  Generator = CreateLLVMCodeGen(
      Compiler.getDiagnostics(), "", Compiler.getVirtualFileSystemPtr(),
      Compiler.getHeaderSearchOpts(), Compiler.getPreprocessorOpts(), Defaults,
      Scratch);
  Generator->Initialize(Compiler.getASTContext());
}

HostAbi::~HostAbi() = default;

Signature HostAbi::signatureOf(const FunctionDecl &Function) {
  const ASTContext &Context = Function.getASTContext();
  auto Type =
      Context.getCanonicalType(Function.getType()).castAs<FunctionProtoType>();
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  const CGFunctionInfo &Info =
      Method && Method->isImplicitObjectMemberFunction()
          ? arrangeCXXMethodType(Generator->CGM(), Method->getParent(),
                                 Type.getTypePtr(), Method)
          : arrangeFreeFunctionType(Generator->CGM(), Type);

  Signature Abi;
  Abi.Result = layoutOf(Info.getReturnType(), Info.getReturnInfo(), Context);
  for (const auto &Parameter : Info.arguments())
    Abi.Parameters.push_back(layoutOf(Parameter.type, Parameter.info, Context));
  return Abi;
}

} // namespace lanewise

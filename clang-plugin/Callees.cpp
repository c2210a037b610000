#include "clang-plugin/Callees.h"

#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace lanewise {
namespace {

void addCalleesIn(Stmt *S, FunctionSet &Callees) {
  if (!S)
    return;
  if (auto *Call = dyn_cast<CallExpr>(S); Call && Call->getDirectCallee())
    Callees.insert(Call->getDirectCallee());
  else if (auto *Construction = dyn_cast<CXXConstructExpr>(S))
    Callees.insert(Construction->getConstructor());
  for (Stmt *Child : S->children())
    addCalleesIn(Child, Callees);
}

} // namespace

void addCallees(const FunctionDecl &Caller, FunctionSet &Callees) {
  addCalleesIn(Caller.getBody(), Callees);
}

} // namespace lanewise

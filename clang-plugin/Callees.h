#pragma once

#include "llvm/ADT/SetVector.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace lanewise {

using FunctionSet = llvm::SetVector<clang::FunctionDecl *>;

/// Adds the functions and constructors that the body of `Caller` names in
/// calls.
void addCallees(const clang::FunctionDecl &Caller, FunctionSet &Callees);

} // namespace lanewise

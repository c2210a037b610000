// Calls the functions of library/, which has one overload for each element type
// and so stays small.
//
// A call with vectors uses an overload that takes them by reference, with a
// vector result as the last parameter. If there is none, it calls the scalar
// overload for each element. A `bool` result becomes 1, or -1 in a vector.
#pragma once

#include "llvm-passes/import/builtins/BuiltinCall.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

namespace lanewise {

class Library {
public:
  /// Gives the module the library's target, which is that of portable IR.
  explicit Library(llvm::Module &User);

  /// Null if no overload fits. One for the other signedness may be taken.
  llvm::Value *call(BuiltinCall &B, llvm::StringRef Name,
                    llvm::ArrayRef<llvm::Value *> Arguments,
                    llvm::Type *Result);

  /// Moves in the definitions of what has been called.
  void link() &&;

private:
  struct Overload : MangledName {
    llvm::Function *Definition;
  };

  llvm::Function &declare(const Overload &Callee);

  llvm::Module &User;
  std::unique_ptr<llvm::Module> Definitions;
  llvm::StringMap<llvm::SmallVector<Overload, 0>> Overloads;
};

} // namespace lanewise

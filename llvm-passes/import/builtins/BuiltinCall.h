// A call that may be to one of OpenCL C's built-in functions.
#pragma once

#include "llvm-passes/device/SpirAddressSpace.h"

#include "llvm/IR/IRBuilder.h"

#include <optional>

namespace lanewise {

/// What a mangled name says and the IR's types do not. That is all in the first
/// parameter, and the translator's substitutions in later ones are unreliable.
struct MangledName {
  /// Takes `_Z3sinf`, and the library's `_ZN6opencl3sinEf`.
  static std::optional<MangledName> parse(llvm::StringRef Symbol);

  llvm::StringRef Name;
  // Of the first parameter or, if it is a pointer, of what it points to.
  unsigned Space = PrivateSpace;
  unsigned Width = 1;
  /// 0 if the element is not a number.
  unsigned ElementBytes = 0;
  bool IsUnsigned = false;
};

class Library;

/// Builds the code that replaces the call.
struct BuiltinCall : MangledName, llvm::IRBuilder<> {
  BuiltinCall(const MangledName &Callee, llvm::CallInst &Call, Library &Shared)
      : MangledName(Callee), IRBuilder(&Call), Arguments(Call.args()),
        Result(Call.getType()), Functions(Shared) {}

  bool takes(size_t Count) const { return Arguments.size() == Count; }

  llvm::SmallVector<llvm::Value *> Arguments;
  llvm::Type *Result;
  Library &Functions;
};

/// 1 for a scalar.
unsigned widthOf(const llvm::Type *Ty);

// Each of these returns null if the call is not one of its own. Otherwise it
// returns the call's value, or any value if the call has none.
llvm::Value *lowerWorkItemFunction(BuiltinCall &Call);
llvm::Value *lowerGroupFunction(BuiltinCall &Call);
llvm::Value *lowerAtomicFunction(BuiltinCall &Call);
llvm::Value *lowerVectorFunction(BuiltinCall &Call);
llvm::Value *lowerConversion(BuiltinCall &Call);
llvm::Value *lowerHalfAccess(BuiltinCall &Call);
llvm::Value *lowerLibraryFunction(BuiltinCall &Call);

} // namespace lanewise

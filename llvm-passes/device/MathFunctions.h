// Recognises calls to the functions of <lanewise/math_functions.def>.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
class Instruction;
class Module;
} // namespace llvm

namespace lanewise {

/// A row of LANEWISE_MATH.
struct MathFunction {
  llvm::StringLiteral Name;
  unsigned Operands;
  llvm::StringLiteral Variant;
  double FloatLimit;
  double DoubleLimit;
};

/// The name of the double form of a C function, or of an intrinsic's meaning.
llvm::StringRef mathNameOf(const llvm::Function &F);

const MathFunction *findMathFunction(llvm::StringRef Name);
/// What `I` computes, as a C call, an intrinsic or `frem`; null if no row does.
const MathFunction *mathFunctionOf(const llvm::Instruction &I);

/// Frees math calls of errno, and turns into instructions those that can be.
void canonicalizeMath(llvm::Module &M);

} // namespace lanewise

// Operations that the vectorizer writes as calls, for lowering to turn into the
// best that the CPU has once optimisation has found their constant operands.
#pragma once

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace lanewise {

/// `(Values, Indices)`: lane N gets `Values[Indices[N] % width]`.
inline constexpr llvm::StringLiteral PermutePrefix = "lanewise.permute.";
/// The name of a MathFunction follows.
inline constexpr llvm::StringLiteral MathPrefix = "lanewise.math.";

/// Calls a pure function whose result has the type of its first operand.
llvm::Value *callVectorOperation(llvm::IRBuilderBase &B,
                                 const llvm::Twine &Name,
                                 llvm::ArrayRef<llvm::Value *> Operands);

/// `Count` lanes from `First` on, repeating the vector if it is too short.
llvm::Value *slice(llvm::IRBuilderBase &B, llvm::Value *Vector, unsigned First,
                   unsigned Count);

llvm::Value *concatenate(llvm::IRBuilderBase &B,
                         llvm::ArrayRef<llvm::Value *> Pieces);

/// Applies an operation on vectors of `Lanes` lanes to operands of any width.
llvm::Value *inPieces(
    llvm::IRBuilderBase &B, llvm::ArrayRef<llvm::Value *> Operands,
    unsigned Lanes,
    llvm::function_ref<llvm::Value *(llvm::ArrayRef<llvm::Value *>)> Operation);

/// Runs the code that `Quick` writes in place of `I` where the condition holds.
void addFastPath(llvm::Instruction &I, llvm::Value *Condition,
                 llvm::function_ref<llvm::Value *(llvm::IRBuilder<> &)> Quick);

inline unsigned laneCount(const llvm::Value *Vector) {
  return llvm::cast<llvm::FixedVectorType>(Vector->getType())->getNumElements();
}

} // namespace lanewise

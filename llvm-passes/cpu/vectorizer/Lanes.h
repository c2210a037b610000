// Builds IR on values that have one lane for each work-item.
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace lanewise {

/// A number or pointer widens to a vector. A struct, array or vector widens to
/// a struct or array of its widened members.
class Lanes {
public:
  Lanes(llvm::IRBuilder<> &B, unsigned Width) : B(B), Width(Width) {}

  static bool isElement(const llvm::Type *Ty) {
    return Ty->isIntOrPtrTy() || Ty->isFloatingPointTy();
  }
  llvm::Type *widen(llvm::Type *Ty) const;

  llvm::Value *splat(llvm::Value *Scalar);
  /// `<0, Stride, 2 * Stride, ...>`.
  llvm::Constant *offsets(llvm::Type *Ty, int64_t Stride) const;
  /// `Base + Offset` for integers and pointers.
  llvm::Value *advance(llvm::Value *Base, llvm::Value *Offset);
  llvm::Type *offsetType(llvm::Type *Ty) const;
  llvm::Value *extract(llvm::Value *Wide, llvm::Type *Ty, llvm::Value *Lane);
  llvm::Value *insert(llvm::Value *Wide, llvm::Value *Scalar,
                      llvm::Value *Lane);
  /// The condition is a mask or one bit.
  llvm::Value *select(llvm::Value *Condition, llvm::Value *IfTrue,
                      llvm::Value *IfFalse);

  llvm::Constant *allLanes() const;
  static bool isAll(const llvm::Value *Mask);
  /// Lanes outside `Mask` give false even if their condition is poison.
  llvm::Value *restrict(llvm::Value *Mask, llvm::Value *Condition);
  llvm::Value *bits(llvm::Value *Mask);
  llvm::Value *any(llvm::Value *Mask);
  /// Both need an active lane.
  llvm::Value *firstLane(llvm::Value *Mask);
  llvm::Value *lastLane(llvm::Value *Mask);

  using Branch = llvm::function_ref<llvm::Value *()>;
  /// Joins the results, unless they are null.
  llvm::Value *ifElse(llvm::Value *Condition, Branch Usual, Branch Rare);
  /// Loops over the active lanes, in order. `Body` gets the lane and the result
  /// so far, which starts as `Initial` and may be null.
  llvm::Value *forEachLane(
      llvm::Value *Mask, llvm::Value *Initial,
      llvm::function_ref<llvm::Value *(llvm::Value *, llvm::Value *)> Body);

  /// A block right after the current one.
  llvm::BasicBlock *createBlock(const llvm::Twine &Name);
  llvm::AllocaInst *createVariable(llvm::Type *Ty, const llvm::Twine &Name);

private:
  llvm::IRBuilder<> &B;
  unsigned Width;
};

} // namespace lanewise

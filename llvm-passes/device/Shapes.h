// Finds how each value differs between the lanes of a sub-group.
#pragma once

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

#include <optional>

namespace lanewise {

/// In each active lane, a linear value is `base + lane * Stride` with the
/// wrap-around of its type. A uniform value is linear with stride 0.
struct Shape {
  /// `Likely` is a guess that is worth testing at run time.
  enum Certainty { Linear, Likely, Varying };

  Certainty Kind = Varying;
  int64_t Stride = 0;
  /// How many low bits of a linear value's base are known to be zero.
  unsigned BaseZeros = 0;

  static Shape uniform(unsigned Zeros = 0) { return {Linear, 0, Zeros}; }
  static Shape linear(int64_t Stride, unsigned Zeros) {
    return {Linear, Stride, Zeros};
  }
  static Shape likely(int64_t Stride) { return {Likely, Stride, 0}; }
  static Shape varying() { return {}; }

  bool isLinear() const { return Kind == Linear; }
  bool isUniform() const { return isLinear() && Stride == 0; }
  bool isVarying() const { return Kind == Varying; }
  bool operator==(const Shape &) const = default;
};

/// Up to this stride, in elements, one wide access and shuffles beat a gather.
inline constexpr int64_t MaxDenseFields = 8;

/// Why a linear value stays linear when it is extended to a wider type.
enum class ExtensionProof {
  None,
  /// No lane wraps around, so the base extends like the value.
  NoLaneWraps,
  /// Active lanes are not negative, so the base is at worst just below zero.
  NonNegative,
  /// The value is an operation that does not overflow in active lanes, and its
  /// operands extend.
  NoOverflow,
};

/// Needs the form that normalizeControlFlow gives. Which joins and loop exits
/// a divergent branch affects comes from LLVM's uniformity analysis.
class ShapeAnalysis {
public:
  /// Gives the shape of instructions that do not take it from their operands.
  using Sources =
      llvm::function_ref<std::optional<Shape>(const llvm::Instruction &)>;

  /// Shapes across `Width` consecutive work-items.
  ShapeAnalysis(llvm::Function &F, unsigned Width);
  ShapeAnalysis(llvm::Function &F, unsigned Width, Sources Source);

  Shape of(const llvm::Value *V) const;
  bool isDivergent(const llvm::BasicBlock &Block) const {
    return DivergentBranches.contains(&Block);
  }
  /// Whether lanes may leave the loop in different iterations.
  bool isDivergent(const llvm::Loop &L) const {
    return DivergentLoops.contains(&L);
  }
  ExtensionProof proveExtension(const llvm::Value *V, bool Signed,
                                unsigned Depth = 0) const;

  unsigned width() const { return Width; }
  const llvm::DominatorTree &dominators() const { return Dominators; }
  const llvm::LoopInfo &loops() const { return Loops; }

private:
  void solve(llvm::Function &F, Sources Source);
  std::optional<Shape> workItemSource(const llvm::Instruction &I) const;
  Shape transferPhi(const llvm::PHINode &Phi) const;
  Shape transfer(const llvm::Instruction &I) const;
  Shape transferAddress(const llvm::GetElementPtrInst &Address) const;
  Shape transferArithmetic(const llvm::Instruction &I) const;
  Shape transferBits(const llvm::Instruction &I) const;
  Shape transferExtension(const llvm::Value *V, bool Signed) const;
  /// If the lane's offset has low bits to itself, how many.
  std::optional<unsigned> laneBits(Shape S) const;

  unsigned Width;
  const llvm::DataLayout &Layout;
  llvm::DominatorTree Dominators;
  llvm::LoopInfo Loops;
  llvm::DenseMap<const llvm::Value *, Shape> Shapes;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 16> DivergentBranches;
  llvm::SmallPtrSet<const llvm::BasicBlock *, 16> DivergentJoins;
  llvm::SmallPtrSet<const llvm::Loop *, 4> DivergentLoops;
};

/// Marks a call that a sub-group makes once, with uniform arguments.
inline constexpr llvm::StringLiteral OncePerSubGroupAttribute =
    "lanewise-once-per-sub-group";

} // namespace lanewise

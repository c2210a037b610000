#include "llvm-passes/device/InstructionCosts.h"

#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/MathFunctions.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"

#include <cmath>

using namespace llvm;

namespace lanewise {
namespace {

constexpr double ScalarCycles = 0.25;
constexpr double VectorCycles = 0.5;
constexpr double SlowVectorCycles = 5;
constexpr double ScatteredLaneCycles = 1;
constexpr double ChunkLaneCycles = 0.75;
/// Rows are often a power of two apart, and then share a set of the cache.
constexpr double CacheWays = 8;
/// A mask's test and a branch that is sometimes mispredicted.
constexpr double DivergentBranchCycles = 2;
/// Far below the lanes, since the loop may be short.
constexpr double LoopVectorizerGain = 4;

bool isDivision(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return I.getOpcode() == Instruction::FDiv ||
         (I.isIntDivRem() && !isa<Constant>(I.getOperand(1))) ||
         (Call && Call->getIntrinsicID() == Intrinsic::sqrt);
}

/// The length of a copy or fill, or 0 for anything else.
uint64_t bulkBytes(const Instruction &I) {
  const auto *Bulk = dyn_cast<MemIntrinsic>(&I);
  const auto *Length =
      Bulk ? dyn_cast<ConstantInt>(Bulk->getLength()) : nullptr;
  return Length ? Length->getZExtValue() : 0;
}

/// Scalar code has more ports, and needs no gathers, masks or loops over lanes.
double scalarThroughputOf(const Instruction &I) {
  if (mathFunctionOf(I))
    return MathCallCycles;
  if (I.isAtomic() || isDivision(I))
    return SlowVectorCycles;
  if (uint64_t Bytes = bulkBytes(I))
    return divideCeil(Bytes, 2 * ChunkBytes);
  if (isa<PHINode, CastInst, GetElementPtrInst>(I))
    return 0;
  return isa<LoadInst, StoreInst>(I) || isa<FPMathOperator>(I) ? VectorCycles
                                                               : ScalarCycles;
}

} // namespace

InstructionCosts::InstructionCosts(Function &Kernel, const Target &T,
                                   unsigned Size, const RowLoops &Rows)
    : Layout(Kernel.getDataLayout()), T(T), Size(Size), Shapes(Kernel, Size),
      Rows(Rows) {
  if (T.Family == TargetFamily::NativeCpu && Size != 1)
    for (BasicBlock &Block : Kernel)
      Groups.addBlock(Block);
}

double InstructionCosts::registersOf(const Value *V) const {
  Type *Ty = V->getType();
  if (Shapes.of(V).isLinear() || !Ty->isSized() || Ty->isIntegerTy(1))
    return 0;
  return divideCeil(Layout.getTypeStoreSize(Ty) * Size, T.VectorBytes);
}

/// Whether a scattered access has an address that comes from the id and the
/// counters of loops, as in `matrix[id * pitch + k]`.
bool InstructionCosts::walksOwnRow(const Instruction &Access) const {
  if (T.Family != TargetFamily::NativeCpu)
    return false;
  SmallSetVector<const Value *, 16> Inputs;
  Inputs.insert(getLoadStorePointerOperand(&Access));
  for (unsigned Next = 0; Next != Inputs.size(); ++Next) {
    const auto *I = dyn_cast<Instruction>(Inputs[Next]);
    if (!I || Shapes.of(I).isLinear())
      continue;
    if (!isa<GetElementPtrInst, CastInst, OverflowingBinaryOperator, PHINode>(
            I))
      return false;
    Inputs.insert_range(I->operand_values());
  }
  return true;
}

double InstructionCosts::accessThroughputOf(const Instruction &I) const {
  const Value *Address = getLoadStorePointerOperand(&I);
  Shape S = Shapes.of(Address);
  int64_t Bytes = accessBytes(I);
  // Private arrays are yet to be interleaved, and then are vectors too.
  if (S.isUniform() && !isa<AllocaInst>(Address->stripInBoundsOffsets()))
    return VectorCycles;
  if (!S.isVarying() && std::abs(S.Stride) <= MaxDenseFields * Bytes)
    return divideCeil(Bytes * Size, T.VectorBytes) *
           (S.isLinear() && S.Stride <= Bytes ? 1 : 4) * VectorCycles;

  double Conflicts = walksOwnRow(I) ? std::max(1.0, Size / CacheWays) : 1;
  if (const AccessGroup *Group = Groups.groupOf(I))
    return Group->Leader != &I
               ? 0
               : Size * ChunkLaneCycles * (Group->Chunks.size() + 0.5) *
                     std::sqrt(Conflicts);
  if (T.Family == TargetFamily::NativeCpu && Size >= MinChunkLanes &&
      Rows.groupsOnceUnrolled(I))
    return Size * ChunkLaneCycles * Bytes / ChunkBytes * std::sqrt(Conflicts);
  return Size * ScatteredLaneCycles * (Bytes < 4 ? 1.5 : 1) * Conflicts;
}

double InstructionCosts::throughputOf(const Instruction &I) const {
  if (Size == 1)
    return scalarThroughputOf(I) /
           (Rows.vectorizesAlone(*I.getParent()) ? LoopVectorizerGain : 1);
  double Registers = std::max(1.0, registersOf(&I));
  for (const Value *Operand : I.operands())
    if (!Operand->getType()->isPointerTy())
      Registers = std::max(Registers, registersOf(Operand));

  if (isa<LoadInst, StoreInst>(I))
    return accessThroughputOf(I);
  if (uint64_t Bytes = bulkBytes(I)) {
    bool IsDense = all_of(I.operands(), [&](const Use &U) {
      return !Shapes.of(U).isVarying() &&
             Shapes.of(U).Stride <= 4 * MaxDenseFields;
    });
    return Size * ChunkLaneCycles * divideCeil(Bytes, ChunkBytes) *
           (IsDense ? 0.5 : 3);
  }
  if (I.isAtomic() && !isa<FenceInst>(I))
    return Shapes.of(I.getOperand(0)).isUniform()
               ? MathCallCycles
               : Size * (SlowVectorCycles + ScatteredLaneCycles);
  if (I.isTerminator())
    return Shapes.isDivergent(*I.getParent()) ? DivergentBranchCycles
                                              : ScalarCycles;
  if (std::optional<Builtin> Kind = builtinOf(&I)) {
    if (Kind == Builtin::Shuffle)
      return Registers * Registers * VectorCycles;
    if (Kind == Builtin::InclusiveScan || Kind == Builtin::ExclusiveScan)
      return 2 * Registers * Log2_32(Size);
    if (isGroupOperation(*Kind))
      return Registers + 2 * Log2_32(Size);
  }
  if (isa<PHINode>(I))
    return 0;
  if (Shapes.of(&I).isLinear())
    return ScalarCycles;
  return Registers * (mathFunctionOf(I) ? MathCallCycles
                      : isDivision(I)   ? SlowVectorCycles
                                        : VectorCycles);
}

double InstructionCosts::latencyOf(const Instruction &I) const {
  if (isDivision(I))
    return 14;
  if (isa<PHINode>(I) || Shapes.of(&I).isLinear())
    return 0;
  if (mathFunctionOf(I))
    return 4 * MathCallCycles;
  if (Size == 1 && Rows.vectorizesAlone(*I.getParent()))
    return 0;
  if (Size == 1)
    return isa<LoadInst>(I)                      ? 5
           : isa<FPMathOperator>(I)              ? 3
           : isa<CastInst, GetElementPtrInst>(I) ? 0
                                                 : 1;
  // An address that is known early leaves time for its load.
  if (isa<LoadInst>(I))
    return !Shapes.of(I.getOperand(0)).isVarying() ? 8
           : walksOwnRow(I)                        ? 0
                                                   : 40;
  return I.getType()->isFloatingPointTy() ? 4 : 2;
}

} // namespace lanewise

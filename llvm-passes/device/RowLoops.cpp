#include "llvm-passes/device/RowLoops.h"

#include "llvm-passes/device/AccessGroups.h"
#include "llvm-passes/device/MathFunctions.h"

#include "llvm/Analysis/IVDescriptors.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace lanewise {
namespace {

constexpr size_t MaxUnrolledBody = 48;
/// More would leave longer remainders, which gather.
constexpr int64_t UnrolledBytes = 2 * ChunkBytes, MaxUnrollCount = 16;

/// Other math functions leave rare arguments to a library.
bool isBranchless(const CallInst &Call) {
  if (const MathFunction *Math = mathFunctionOf(Call))
    return is_contained({"exp", "exp2", "tanh"}, Math->Name);
  return isTriviallyVectorizable(Call.getIntrinsicID());
}

/// Loads do not group across blocks.
bool isCandidate(const Loop &L, const ShapeAnalysis &Lanes) {
  return L.getNumBlocks() == 1 &&
         all_of(*L.getHeader(),
                [](const Instruction &I) {
                  if (const auto *Call = dyn_cast<CallInst>(&I))
                    return isBranchless(*Call);
                  return !I.mayReadOrWriteMemory() ||
                         (isa<LoadInst, StoreInst>(I) &&
                          isVectorizableAccess(I));
                }) &&
         any_of(*L.getHeader(), [&](const Instruction &I) {
           return isa<LoadInst, StoreInst>(I) && isScattered(I, Lanes);
         });
}

/// How a value of a one-block loop changes from one iteration to the next.
Shape stepOf(const PHINode &Phi) {
  Value *Next = Phi.getIncomingValueForBlock(Phi.getParent());
  const APInt *Step = nullptr;
  if (match(Next, m_AddLike(m_Specific(&Phi), m_APInt(Step))) &&
      Step->isSignedIntN(16))
    return Shape::linear(Step->getSExtValue(), 0);
  APInt Offset(64, 0);
  if (Phi.getType()->isPointerTy() &&
      Next->stripAndAccumulateConstantOffsets(Phi.getDataLayout(), Offset,
                                              true) == &Phi)
    return Shape::linear(Offset.getSExtValue(), 0);
  return Shape::varying();
}

} // namespace

RowLoops::RowLoops(Function &Kernel) {
  // Which accesses are scattered hardly depends on the width.
  ShapeAnalysis Lanes(Kernel, 16);
  SmallVector<Loop *, 4> Loops = Lanes.loops().getLoopsInPreorder();
  erase_if(Loops, [&](Loop *L) { return !isCandidate(*L, Lanes); });
  if (Loops.empty())
    return;
  SmallPtrSet<const BasicBlock *, 8> Bodies;
  for (Loop *L : Loops)
    Bodies.insert(L->getHeader());
  // Here the lanes stand for consecutive iterations.
  ShapeAnalysis Iterations(Kernel, MaxUnrollCount,
                           [&](const Instruction &I) -> std::optional<Shape> {
                             if (!Bodies.contains(I.getParent()))
                               return Shape::uniform();
                             const auto *Phi = dyn_cast<PHINode>(&I);
                             return Phi ? std::optional(stepOf(*Phi))
                                        : std::nullopt;
                           });
  for (Loop *L : Loops)
    addLoop(*L, Lanes, Iterations);
}

void RowLoops::addLoop(Loop &L, const ShapeAnalysis &Lanes,
                       const ShapeAnalysis &Iterations) {
  BasicBlock &Body = *L.getHeader();
  ICmpInst *Test = L.getLatchCmpInst();
  if (!Test || any_of(Test->operands(), [&](const Use &U) {
        return Iterations.of(U).isVarying();
      }))
    return;

  bool IsConsecutive = true, Stores = false;
  SmallVector<Instruction *> Loads;
  int64_t Count = 1;
  for (Instruction &I : Body) {
    const Value *Address = getLoadStorePointerOperand(&I);
    if (!Address)
      continue;
    Shape Step = Iterations.of(Address);
    Stores |= isa<StoreInst>(I);
    IsConsecutive &=
        !Step.isVarying() && (Step.Stride == accessBytes(I) ||
                              (Step.isUniform() && isa<LoadInst>(I)));
    if (Step.Stride > 0 && Step.Stride <= ChunkBytes / 2 &&
        isScattered(I, Lanes)) {
      Loads.push_back(&I);
      Count = std::max(Count, UnrolledBytes / Step.Stride);
    }
  }

  if (IsConsecutive && all_of(Body.phis(), [&](PHINode &Phi) {
        RecurrenceDescriptor Reduction;
        return Iterations.of(&Phi).isLinear() ||
               (RecurrenceDescriptor::isReductionPHI(&Phi, &L, Reduction) &&
                !Reduction.hasExactFPMath());
      }))
    Alone.insert(&Body);
  // A load cannot move past a store.
  if (!Loads.empty() && !Stores && !Lanes.isDivergent(L) &&
      Body.size() <= MaxUnrolledBody) {
    Walks.insert_range(Loads);
    Unrollings.emplace_back(
        &Body, bit_floor<uint64_t>(std::min(Count, MaxUnrollCount)));
  }
}

} // namespace lanewise

// The back end can split long vectors itself, but it then orders the pieces one
// whole chain after another, which forfeits their overlap.
#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/cpu/Passes.h"
#include "llvm-passes/cpu/VectorOperations.h"
#include "llvm-passes/device/RunPasses.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"

#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace lanewise {
namespace {

using Pieces = SmallVector<Value *, 4>;

class Splitter {
public:
  Splitter(Function &F, unsigned Lanes)
      : F(F), Lanes(Lanes), B(F.getContext()) {}
  void run();

private:
  unsigned pieceCount(const Instruction &I) const;
  Type *pieceType(Type *Ty) const {
    return Ty->isVectorTy() ? FixedVectorType::get(Ty->getScalarType(), Lanes)
                            : Ty;
  }
  Value *pieceOf(Value *Whole, unsigned Index);
  Value *createPiece(Instruction &I, unsigned Index);
  Value *joinMaskBits(Instruction &I);

  Function &F;
  unsigned Lanes;
  IRBuilder<> B;
  DenseMap<Value *, Pieces> Parts;
};

/// The operand that addresses consecutive elements, if there is one.
std::optional<unsigned> addressOperand(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  Intrinsic::ID Id = Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
  if (isa<LoadInst>(I) || Id == Intrinsic::masked_load)
    return 0;
  if (isa<StoreInst>(I) || Id == Intrinsic::masked_store)
    return 1;
  return std::nullopt;
}

bool worksLaneByLane(const Instruction &I) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return !I.getType()->isStructTy() &&
           (isTriviallyVectorizable(Call->getIntrinsicID()) ||
            addressOperand(I) ||
            is_contained({Intrinsic::masked_gather, Intrinsic::masked_scatter},
                         Call->getIntrinsicID()));
  return isa<BinaryOperator, UnaryOperator, CmpInst, SelectInst, FreezeInst,
             CastInst, GetElementPtrInst, PHINode, LoadInst, StoreInst>(I);
}

/// 0 to leave the instruction whole. Bytes and shorts fill a register only in
/// longer vectors, and masks in memory are packed.
unsigned Splitter::pieceCount(const Instruction &I) const {
  if (!worksLaneByLane(I) || I.isVolatile())
    return 0;
  Type *Data =
      I.getType()->isVoidTy() ? I.getOperand(0)->getType() : I.getType();
  auto *Vector = dyn_cast<FixedVectorType>(Data);
  if (!Vector || Vector->getNumElements() % Lanes != 0)
    return 0;
  auto BitsOf = [&](Type *Ty) {
    return F.getDataLayout()
        .getTypeSizeInBits(Ty->getScalarType())
        .getFixedValue();
  };
  uint64_t Bits = BitsOf(Vector);
  if (addressOperand(I) && !isPowerOf2_64(Bits / 8))
    return 0;
  for (const Value *Operand : I.operands()) {
    if (Operand->getType()->isVectorTy())
      Bits = std::max(Bits, BitsOf(Operand->getType()));
    if (isa<CastInst>(I) && (!Operand->getType()->isVectorTy() ||
                             laneCount(Operand) != laneCount(&I)))
      return 0;
  }
  unsigned Count = Vector->getNumElements() / Lanes;
  return Count > 1 && (Bits >= 32 || Bits == 1) ? Count : 0;
}

Value *Splitter::pieceOf(Value *Whole, unsigned Index) {
  if (!Whole->getType()->isVectorTy())
    return Whole;
  if (auto Known = Parts.find(Whole); Known != Parts.end())
    return Known->second[Index];
  IRBuilderBase::InsertPointGuard Guard(B);
  if (auto *Definition = dyn_cast<Instruction>(Whole))
    B.SetInsertPoint(*Definition->getInsertionPointAfterDef());
  Value *Repeated = getSplatValue(Whole);
  Value *Splat = Repeated ? B.CreateVectorSplat(Lanes, Repeated) : nullptr;
  Pieces &New = Parts[Whole];
  for (unsigned First = 0; First != laneCount(Whole); First += Lanes)
    New.push_back(Splat ? Splat : slice(B, Whole, First, Lanes));
  return New[Index];
}

Value *Splitter::createPiece(Instruction &I, unsigned Index) {
  Type *Ty = pieceType(I.getType());
  if (isa<PHINode>(I))
    return B.CreatePHI(Ty, I.getNumOperands(), I.getName());
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  auto Operands = map_to_vector(Call ? Call->args() : I.operands(),
                                [&](Value *V) { return pieceOf(V, Index); });
  std::optional<unsigned> Address = addressOperand(I);
  uint64_t Offset = 0;
  if (Address) {
    Offset = Index * F.getDataLayout().getTypeStoreSize(
                         *Address ? Operands[0]->getType() : Ty);
    Operands[*Address] = B.CreatePtrAdd(Operands[*Address], B.getInt64(Offset));
  }

  if (Call) {
    CallInst *Piece =
        B.CreateIntrinsic(Ty, Call->getIntrinsicID(), Operands,
                          isa<FPMathOperator>(I) ? Call : nullptr);
    for (unsigned Argument : seq(Call->arg_size()))
      if (MaybeAlign Whole = Call->getParamAlign(Argument))
        Piece->addParamAttr(
            Argument, Attribute::getWithAlignment(
                          B.getContext(), commonAlignment(*Whole, Offset)));
    return Piece;
  }
  Instruction *Piece = I.clone();
  Piece->mutateType(Ty);
  for (auto [Position, Operand] : enumerate(Operands))
    Piece->setOperand(Position, Operand);
  if (Address)
    setLoadStoreAlignment(Piece,
                          commonAlignment(getLoadStoreAlignment(&I), Offset));
  return B.Insert(Piece, I.getName());
}

/// A mask as an integer, or the test of that for zero. Null for anything else.
Value *Splitter::joinMaskBits(Instruction &I) {
  auto *Test = dyn_cast<ICmpInst>(&I);
  auto *Zero = Test ? dyn_cast<ConstantInt>(Test->getOperand(1)) : nullptr;
  bool TestsAny = Zero && Zero->isZero() && Test->isEquality();
  auto *Bits = dyn_cast<BitCastInst>(TestsAny ? Test->getOperand(0) : &I);
  if (!Bits || !Bits->getType()->isIntegerTy() ||
      !Bits->getSrcTy()->isIntOrIntVectorTy(1) ||
      !Parts.contains(Bits->getOperand(0)))
    return nullptr;

  const Pieces &Masks = Parts[Bits->getOperand(0)];
  auto BitsOf = [&](Value *Mask) {
    return B.CreateBitCast(Mask, B.getIntNTy(Lanes));
  };
  if (TestsAny)
    return B.CreateICmp(Test->getPredicate(), BitsOf(B.CreateOr(Masks)),
                        B.getIntN(Lanes, 0));
  Value *All = Constant::getNullValue(I.getType());
  for (auto [Index, Mask] : enumerate(Masks))
    All = B.CreateOr(
        B.CreateShl(B.CreateZExt(BitsOf(Mask), I.getType()), Index * Lanes),
        All);
  return All;
}

void Splitter::run() {
  SmallVector<Instruction *> Original, Split;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    append_range(Original, make_pointer_range(*Block));
  SmallVector<std::pair<Instruction *, Value *>> Replacements;
  for (Instruction *I : Original) {
    B.SetInsertPoint(I);
    if (Value *Joined = joinMaskBits(*I)) {
      Replacements.push_back({I, Joined});
    } else if (unsigned Count = pieceCount(*I)) {
      Pieces New = map_to_vector<4>(
          seq(Count), [&](unsigned Index) { return createPiece(*I, Index); });
      Parts[I] = std::move(New);
      Split.push_back(I);
    }
  }

  for (Instruction *I : Split) {
    Pieces New = Parts[I];
    if (auto *Phi = dyn_cast<PHINode>(I))
      for (auto [Index, Piece] : enumerate(New))
        for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks()))
          cast<PHINode>(Piece)->addIncoming(pieceOf(Incoming, Index), From);
    if (I->getType()->isVoidTy()) {
      Replacements.push_back({I, nullptr});
      continue;
    }
    B.SetInsertPoint(*I->getInsertionPointAfterDef());
    Replacements.push_back({I, concatenate(B, New)});
  }
  for (auto [I, New] : Replacements) {
    if (New)
      I->replaceAllUsesWith(New);
    I->eraseFromParent();
  }
}

} // namespace

void splitVectors(Module &M) {
  for (Function &F : M)
    if (!F.isDeclaration())
      Splitter(F, nativeCpuTarget(vectorSetOf(F)).VectorBytes / 4).run();
  runPasses(M, "function(adce)");
}

} // namespace lanewise

// The back end rounds an odd width up without masking, which gives wrong
// results, and aborts above 64 bits. The host's ABI and the optimiser make both
// kinds. Here such an integer becomes 64-bit limbs, lowest first, whose spare
// bits are 0.
#include "llvm-passes/device/RunPasses.h"
#include "llvm-passes/spirv/Passes.h"
#include "llvm-passes/spirv/Rewrite.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/IntegerDivision.h"

using namespace llvm;

namespace lanewise::spirv {
namespace {

using Limbs = SmallVector<Value *, 2>;

bool isIllegal(Type *Ty) {
  return Ty->isIntegerTy() && !Ty->isIntegerTy(1) &&
         !isLegalWidth(Ty->getIntegerBitWidth());
}

unsigned widthOf(const Value *X) { return X->getType()->getScalarSizeInBits(); }
unsigned limbCount(unsigned Bits) { return divideCeil(Bits, 64); }

class Splitter {
public:
  explicit Splitter(Function &F) : F(F), B(F.getContext()) {}

  void run() {
    SmallVector<Instruction *> Done;
    for (BasicBlock *Block : ReversePostOrderTraversal(&F))
      for (Instruction &I : *Block)
        if (isIllegal(I.getType()) || any_of(I.operands(), [](Value *X) {
              return isIllegal(X->getType());
            }))
          Done.push_back(&I);
    // What cannot be split stays whole, for checkAllowed to name.
    if (!all_of(Done, canSplit))
      return;

    for (Instruction *I : Done) {
      B.SetInsertPoint(I);
      Limbs Result = split(*I);
      if (isIllegal(I->getType()))
        Known[I] = isa<PHINode>(I) ? Result : truncate(Result, widthOf(I));
      else if (!Result.empty())
        I->replaceAllUsesWith(I->getType()->isIntegerTy()
                                  ? B.CreateTrunc(Result[0], I->getType())
                                  : Result[0]);
    }
    for (Instruction *I : Done)
      if (auto *Phi = dyn_cast<PHINode>(I))
        for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks()))
          for (auto [New, Limb] : zip(Known.lookup(Phi), limbsOf(Incoming)))
            cast<PHINode>(New)->addIncoming(Limb, From);
    for (Instruction *I : Done)
      I->dropAllReferences();
    for (Instruction *I : Done)
      I->eraseFromParent();
  }

private:
  static bool canSplit(Instruction *I) {
    if (isa<SIToFPInst, UIToFPInst>(I))
      return widthOf(I->getOperand(0)) <= 64;
    if (isa<FPToSIInst, FPToUIInst>(I))
      return widthOf(I) <= 64;
    return !I->isAtomic() &&
           isa<BinaryOperator, ICmpInst, TruncInst, ZExtInst, SExtInst, PHINode,
               SelectInst, LoadInst, StoreInst, PtrToIntInst, IntToPtrInst>(I);
  }

  Limbs limbsOf(Value *X) {
    if (auto Found = Known.find(X); Found != Known.end())
      return Found->second;
    if (!isIllegal(X->getType()))
      return {B.CreateZExt(X, B.getInt64Ty())};
    Limbs Result(limbCount(widthOf(X)), B.getInt64(0));
    if (auto *Number = dyn_cast<ConstantInt>(X))
      for (auto [Index, Limb] : enumerate(Result))
        Limb = B.getInt64(Number->getValue().getRawData()[Index]);
    return Result;
  }

  /// With the sign in the spare bits, and in any further limbs.
  Limbs signedLimbsOf(Value *X, unsigned Count = 0) {
    Limbs Result = limbsOf(X);
    if (unsigned Spare = -widthOf(X) % 64)
      Result.back() = B.CreateAShr(B.CreateShl(Result.back(), Spare), Spare);
    if (Count > Result.size())
      Result.resize(Count, B.CreateAShr(Result.back(), 63));
    return Result;
  }

  Limbs truncate(Limbs X, unsigned Bits) {
    X.resize(limbCount(Bits), B.getInt64(0));
    if (Bits % 64)
      X.back() = B.CreateAnd(X.back(), maskTrailingOnes<uint64_t>(Bits % 64));
    return X;
  }

  /// Adds `Term` at limb `First`, and carries.
  void accumulate(Limbs &Sum, unsigned First, Value *Term) {
    for (Value *&Limb : drop_begin(Sum, std::min<size_t>(First, Sum.size()))) {
      Limb = B.CreateAdd(Limb, Term);
      Term = B.CreateZExt(B.CreateICmpULT(Limb, Term), B.getInt64Ty());
    }
  }

  Limbs multiply(const Limbs &X, const Limbs &Y) {
    Limbs Product(X.size(), B.getInt64(0));
    for (unsigned I = 0; I != X.size(); ++I)
      for (unsigned J = 0; I + J != X.size(); ++J) {
        accumulate(Product, I + J, B.CreateMul(X[I], Y[J]));
        if (I + J + 1 != X.size())
          accumulate(Product, I + J + 1,
                     callBuiltin(B, "__spirv_ocl_u_mul_hi", B.getInt64Ty(),
                                 {X[I], Y[J]}));
      }
    return Product;
  }

  /// Shifts down, with `Fill` coming in, or up.
  Limbs shift(Limbs X, Value *Count, Value *Fill, bool Up) {
    if (Up)
      std::reverse(X.begin(), X.end());
    Value *WholeLimbs = B.CreateLShr(Count, 6);
    Limbs Moved(X.size() + 1, Fill);
    for (unsigned To = 0; To != X.size(); ++To)
      for (unsigned From = To; From != X.size(); ++From)
        Moved[To] =
            B.CreateSelect(B.CreateICmpEQ(WholeLimbs, B.getInt64(From - To)),
                           X[From], Moved[To]);
    auto Along = Up ? Instruction::Shl : Instruction::LShr;
    auto Against = Up ? Instruction::LShr : Instruction::Shl;
    Value *Bits = B.CreateAnd(Count, 63);
    for (auto [Index, Limb] : enumerate(X)) {
      Value *Carried = B.CreateBinOp(
          Against, B.CreateBinOp(Against, Moved[Index + 1], B.getInt64(1)),
          B.CreateXor(Bits, 63));
      Limb = B.CreateOr(B.CreateBinOp(Along, Moved[Index], Bits), Carried);
    }
    if (Up)
      std::reverse(X.begin(), X.end());
    return X;
  }

  Limbs splitBinary(BinaryOperator &I) {
    Instruction::BinaryOps Operation = I.getOpcode();
    bool Signed = is_contained(
        {Instruction::AShr, Instruction::SDiv, Instruction::SRem}, Operation);
    auto Operand = [&](unsigned Index) {
      return Signed ? signedLimbsOf(I.getOperand(Index))
                    : limbsOf(I.getOperand(Index));
    };
    Limbs X = Operand(0);
    Limbs Y = Operand(1);
    if (X.size() == 1 || I.isBitwiseLogicOp()) {
      for (auto [Left, Right] : zip(X, Y))
        Left = B.CreateBinOp(Operation, Left, Right);
      return X;
    }
    if (I.isShift())
      return shift(X, Y[0], Signed ? B.CreateAShr(X.back(), 63) : B.getInt64(0),
                   Operation == Instruction::Shl);
    if (Operation == Instruction::Mul)
      return multiply(X, Y);
    bool Subtracts = Operation == Instruction::Sub;
    for (auto [Index, Term] : enumerate(Y))
      accumulate(X, Index, Subtracts ? B.CreateNot(Term) : Term);
    if (Subtracts)
      accumulate(X, 0, B.getInt64(1));
    return X;
  }

  /// The highest limbs that differ decide.
  Value *compare(ICmpInst &I) {
    auto Operand = [&](unsigned Index) {
      return I.isSigned() ? signedLimbsOf(I.getOperand(Index))
                          : limbsOf(I.getOperand(Index));
    };
    Limbs X = Operand(0);
    Limbs Y = Operand(1);
    Value *Result = nullptr;
    for (auto [Index, Left, Right] : enumerate(X, Y)) {
      Value *Here = B.CreateICmp(
          Index + 1 == X.size() ? I.getPredicate() : I.getUnsignedPredicate(),
          Left, Right);
      Result = Result
                   ? B.CreateSelect(B.CreateICmpEQ(Left, Right), Result, Here)
                   : Here;
    }
    return Result;
  }

  Limbs access(Instruction &I) {
    auto *Store = dyn_cast<StoreInst>(&I);
    uint64_t Bytes = I.getDataLayout().getTypeStoreSize(getLoadStoreType(&I));
    Limbs X = Store ? limbsOf(Store->getValueOperand())
                    : Limbs(divideCeil(Bytes, 8), B.getInt64(0));
    for (uint64_t At = 0; At != Bytes;) {
      uint64_t Size = std::min<uint64_t>(bit_floor(Bytes - At), 8);
      Type *Piece = B.getIntNTy(8 * Size);
      Value *Address =
          B.CreatePtrAdd(getLoadStorePointerOperand(&I), B.getInt64(At));
      Align Alignment = commonAlignment(getLoadStoreAlignment(&I), At);
      Value *&Limb = X[At / 8];
      if (Store) {
        B.CreateAlignedStore(
            B.CreateTrunc(B.CreateLShr(Limb, At % 8 * 8), Piece), Address,
            Alignment, I.isVolatile());
      } else {
        Value *Loaded =
            B.CreateAlignedLoad(Piece, Address, Alignment, I.isVolatile());
        Limb = B.CreateOr(
            B.CreateShl(B.CreateZExt(Loaded, B.getInt64Ty()), At % 8 * 8),
            Limb);
      }
      At += Size;
    }
    return Store ? Limbs() : X;
  }

  Limbs split(Instruction &I) {
    if (auto *Binary = dyn_cast<BinaryOperator>(&I))
      return splitBinary(*Binary);
    if (auto *Comparison = dyn_cast<ICmpInst>(&I))
      return {compare(*Comparison)};
    if (isa<LoadInst, StoreInst>(I))
      return access(I);
    if (isa<PHINode, SelectInst>(I)) {
      Limbs Result(limbCount(widthOf(&I)));
      for (auto [Index, Limb] : enumerate(Result))
        Limb = isa<PHINode>(I)
                   ? B.CreatePHI(B.getInt64Ty(), 2)
                   : B.CreateSelect(I.getOperand(0),
                                    limbsOf(I.getOperand(1))[Index],
                                    limbsOf(I.getOperand(2))[Index]);
      return Result;
    }

    Value *X = I.getOperand(0);
    Instruction::CastOps Cast = cast<CastInst>(I).getOpcode();
    if (!X->getType()->isIntegerTy())
      return {B.CreateCast(Cast, X, B.getInt64Ty())};
    Limbs Result = isa<SExtInst, SIToFPInst>(I)
                       ? signedLimbsOf(X, limbCount(widthOf(&I)))
                       : limbsOf(X);
    if (!I.getType()->isIntegerTy())
      return {B.CreateCast(Cast, Result[0], I.getType())};
    return Result;
  }

  Function &F;
  IRBuilder<> B;
  DenseMap<Value *, Limbs> Known;
};

/// SPIR-V's booleans are not numbers: they have logic and equality alone.
Value *widenBoolean(IRBuilder<> &B, Instruction &I) {
  if (isa<TruncInst>(I) && I.getType()->isIntegerTy(1))
    return B.CreateIsNotNull(B.CreateAnd(I.getOperand(0), 1));
  if (!isa<BinaryOperator, ICmpInst, CastInst>(I) || I.isBitwiseLogicOp() ||
      !I.getOperand(0)->getType()->isIntegerTy(1))
    return nullptr;
  auto Widen = [&](unsigned Index, bool Signed, Type *Ty) {
    return B.CreateSelect(I.getOperand(Index),
                          Ty->isIntegerTy()
                              ? ConstantInt::getSigned(Ty, Signed ? -1 : 1)
                              : ConstantFP::get(Ty, Signed ? -1 : 1),
                          Constant::getNullValue(Ty));
  };
  if (isa<CastInst>(I))
    return Widen(0, isa<SExtInst, SIToFPInst>(I), I.getType());
  Type *Word = B.getInt32Ty();
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return B.CreateICmp(Compare->getPredicate(),
                        Widen(0, Compare->isSigned(), Word),
                        Widen(1, Compare->isSigned(), Word));
  Value *Result = B.CreateBinOp(cast<BinaryOperator>(I).getOpcode(),
                                Widen(0, false, Word), Widen(1, false, Word));
  return B.CreateIsNotNull(B.CreateAnd(Result, 1));
}

/// Converts `X` without casting the result of a cast.
Value *resize(IRBuilder<> &B, Value *X, Type *Ty, bool Signed) {
  if (X->getType() == Ty || !isa<TruncInst, ZExtInst, SExtInst>(X))
    return B.CreateIntCast(X, Ty, Signed);
  Value *Direct =
      resize(B, cast<CastInst>(X)->getOperand(0), Ty, isa<SExtInst>(X));
  if (widthOf(X) > widthOf(Direct))
    return Direct;
  unsigned Spare = widthOf(Direct) - widthOf(X);
  return Signed ? B.CreateAShr(B.CreateShl(Direct, Spare), Spare)
                : B.CreateAnd(Direct, maskTrailingOnes<uint64_t>(widthOf(X)));
}

/// The back end merges a cast of a cast itself, and gets the types wrong.
Value *mergeCasts(IRBuilder<> &B, Instruction &I) {
  if (!isa<TruncInst, ZExtInst, SExtInst>(I) ||
      !isa<TruncInst, ZExtInst, SExtInst>(I.getOperand(0)) ||
      isIllegal(I.getType()) || isIllegal(I.getOperand(0)->getType()))
    return nullptr;
  return resize(B, I.getOperand(0), I.getType(), isa<SExtInst>(I));
}

void expandWideDivisions(Function &F) {
  SmallVector<BinaryOperator *> Divisions;
  for (Instruction &I : instructions(F))
    if (I.isIntDivRem() && widthOf(&I) > 64)
      Divisions.push_back(cast<BinaryOperator>(&I));
  for (BinaryOperator *I : Divisions) {
    if (is_contained({Instruction::UDiv, Instruction::SDiv}, I->getOpcode()))
      expandDivision(I);
    else
      expandRemainder(I);
  }
}

} // namespace

void legalizeIntegers(Module &M) {
  for_each(M, expandWideDivisions);
  // For the leading-zero counts of those divisions.
  expandIntrinsics(M);
  runPasses(M, "function(lower-switch,unreachableblockelim)");
  for (Function &F : M)
    if (!F.isDeclaration())
      Splitter(F).run();
  runPasses(M, "function(instsimplify,adce)");
  rewrite(M, widenBoolean);
  rewrite(M, mergeCasts);
}

} // namespace lanewise::spirv

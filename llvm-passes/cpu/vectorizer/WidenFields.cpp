// Loads and stores of neighbouring fields, and how those of consecutive structs
// move together.
#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/cpu/VectorOperations.h"
#include "llvm-passes/cpu/vectorizer/Widener.h"
#include "llvm-passes/device/AccessGroups.h"
#include "llvm-passes/device/AddressSum.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Members of a group have one size, but not always one type.
Value *reinterpret(IRBuilder<> &B, Value *Wide, Type *To) {
  if (Wide->getType() == To)
    return Wide;
  Type *Bits = To->getWithNewType(B.getInt64Ty());
  if (Wide->getType()->isPtrOrPtrVectorTy() || To->isPtrOrPtrVectorTy())
    Wide = B.CreateBitOrPointerCast(Wide, Bits);
  return B.CreateBitOrPointerCast(Wide, To);
}

unsigned fieldBytes(const AccessGroup &Group) {
  return accessBytes(*Group.Leader);
}

int64_t leaderOffset(const AccessGroup &Group) {
  return (find(Group.Fields, Group.Leader) - Group.Fields.begin()) *
         fieldBytes(Group);
}

/// Whether each struct is small fields that one integer can carry. A gap may be
/// read, if it is on the same page as a field, but never written.
bool fitsInteger(const AccessGroup &Group) {
  unsigned Bytes = fieldBytes(Group) * Group.Fields.size();
  if (fieldBytes(Group) >= 4 || Bytes > 8 || !isPowerOf2_32(Bytes))
    return false;
  if (isa<StoreInst>(Group.Leader))
    return !is_contained(Group.Fields, nullptr);
  return Group.Fields.back() ||
         getLoadStoreAlignment(Group.Fields.front()) >= Bytes;
}

/// Repeats each lane for each field, and leaves out gaps unless `WithGaps`. The
/// back end does well only with shuffles that keep a mask's length.
Value *spreadMask(IRBuilder<> &B, Value *Active, const AccessGroup &Group,
                  bool WithGaps) {
  unsigned Lanes = laneCount(Active), Count = Group.Fields.size();
  return concatenate(
      B, map_to_vector(seq(Count), [&](unsigned Part) {
        auto Sources = map_to_vector(
            seq(Part * Lanes, (Part + 1) * Lanes), [&](unsigned Element) {
              return int(WithGaps || Group.Fields[Element % Count]
                             ? Element / Count
                             : Lanes);
            });
        return B.CreateShuffleVector(
            Active, Constant::getNullValue(Active->getType()), Sources);
      }));
}

} // namespace

Value *Widener::packField(Value *Words, Instruction &Store, unsigned Bit) {
  Value *Field = reinterpret(B, lanesOf(Store.getOperand(0)),
                             L.widen(B.getIntNTy(8 * accessBytes(Store))));
  if (Field->getType() == Words->getType())
    return Field;
  // One undefined field must not spoil the others.
  return B.CreateOr(
      B.CreateShl(B.CreateZExt(B.CreateFreeze(Field), Words->getType()), Bit),
      Words);
}

SmallVector<Value *> Widener::accessAsIntegers(const AccessGroup &Group,
                                               Value *Base) {
  unsigned Bits = 8 * fieldBytes(Group);
  Type *Field = L.widen(B.getIntNTy(Bits));
  Type *Whole = L.widen(B.getIntNTy(Bits * Group.Fields.size()));
  Value *Stored = nullptr;
  if (isa<StoreInst>(Group.Leader)) {
    Stored = Constant::getNullValue(Whole);
    for (auto [Index, Store] : enumerate(Group.Fields))
      Stored = packField(Stored, *Store, Index * Bits);
  }
  Value *All = accessVector(*Group.Leader, Whole, Base, Mask, Stored);
  return map_to_vector(seq(Group.Fields.size()), [&](size_t Index) {
    return All ? B.CreateTrunc(B.CreateLShr(All, Index * Bits), Field)
               : nullptr;
  });
}

/// It goes one register of each field at a time, since the back end does badly
/// with longer shuffles.
SmallVector<Value *> Widener::accessWithShuffles(const AccessGroup &Group,
                                                 Value *Base) {
  Instruction &Leader = *Group.Leader;
  Type *Ty = getLoadStoreType(&Leader);
  unsigned Count = Group.Fields.size(), Size = fieldBytes(Group);
  unsigned Piece = std::min(
      Width,
      nativeCpuTarget(vectorSetOf(*Leader.getFunction())).VectorBytes / Size);

  SmallVector<SmallVector<Value *, 4>> Loaded(Count);
  for (unsigned First = 0; First != Width; First += Piece) {
    // A gap between two elements that are read can be read too.
    bool ReadsGaps = isa<LoadInst>(Leader) && Lanes::isAll(Mask) &&
                     (First + Piece != Width || Group.Fields.back());
    Value *Used = spreadMask(B, slice(B, Mask, First, Piece), Group, ReadsGaps);
    Value *Stored = nullptr;
    if (isa<StoreInst>(Leader)) {
      auto Fields = map_to_vector(Group.Fields, [&](Instruction *Store) {
        return slice(
            B,
            Store ? reinterpret(B, lanesOf(Store->getOperand(0)), L.widen(Ty))
                  : PoisonValue::get(L.widen(Ty)),
            First, Piece);
      });
      Stored = B.CreateShuffleVector(concatenateVectors(B, Fields),
                                     createInterleaveMask(Piece, Count));
    }
    Value *All = accessVector(
        Leader, FixedVectorType::get(Ty, Count * Piece),
        B.CreatePtrAdd(Base, B.getInt64(uint64_t(First) * Count * Size)), Used,
        Stored);
    for (unsigned Field = 0; All && Field != Count; ++Field)
      Loaded[Field].push_back(
          B.CreateShuffleVector(All, createStrideMask(Field, Count, Piece)));
  }
  return map_to_vector(Loaded, [&](ArrayRef<Value *> Pieces) {
    return Pieces.empty() ? nullptr : concatenate(B, Pieces);
  });
}

void Widener::widenGroup(const AccessGroup &Group, Value *Holds,
                         function_ref<SmallVector<Value *>()> Together) {
  Type *Ty = L.widen(getLoadStoreType(Group.Leader));
  bool Loads = isa<LoadInst>(Group.Leader);
  // Gives the loaded fields as one array.
  auto EachField = [&](function_ref<Value *(Instruction &, int64_t)> Access) {
    Value *All = PoisonValue::get(ArrayType::get(Ty, Group.Fields.size()));
    for (auto [Field, I] : enumerate(Group.Fields))
      if (Value *Loaded = I ? Access(*I, Field) : nullptr)
        All = B.CreateInsertValue(All, reinterpret(B, Loaded, Ty), Field);
    return Loads ? All : nullptr;
  };
  auto Usual = [&] {
    SmallVector<Value *> Fields = Together();
    return EachField(
        [&](Instruction &, int64_t Field) { return Fields[Field]; });
  };

  Value *All = L.ifElse(
      B.CreateAnd(indexStaysInRange(Group), Holds),
      [&] { return Group.Chunks.empty() ? unmaskedIfFull(Usual) : Usual(); },
      [&] {
        return EachField([&](Instruction &I, int64_t Field) {
          return accessScattered(I, addressesOf(Group, Field));
        });
      });
  for (auto [Field, I] : enumerate(Group.Fields))
    if (I && Loads)
      define(I, reinterpret(B, B.CreateExtractValue(All, Field),
                            L.widen(I->getType())));
}

Value *Widener::indexStaysInRange(const AccessGroup &Group) {
  if (!Group.Index)
    return B.getTrue();
  Value *Lowest =
      B.CreateSub(lanesOf(Group.Index), L.splat(B.getInt32(Group.Below)));
  Value *Limit = L.splat(B.getInt32(INT32_MAX - Group.Below - Group.Above));
  return B.CreateNot(L.any(L.restrict(Mask, B.CreateICmpUGT(Lowest, Limit))));
}

/// A load's own address may not have been computed yet.
Value *Widener::addressesOf(const AccessGroup &Group, unsigned Field) {
  Value *Addresses = B.CreatePtrAdd(
      lanesOf(getLoadStorePointerOperand(Group.Leader)),
      B.getInt64(int64_t(Field) * fieldBytes(Group) - leaderOffset(Group)));
  if (!Group.Index)
    return Addresses;
  // Adds what the wrapping of the index, if any, makes of the distance.
  auto Extended = [&](Value *Index, const AddressSum &Sum) {
    return B.CreateCast(cast<CastInst>(Sum.Index)->getOpcode(), Index,
                        L.widen(B.getInt64Ty()));
  };
  auto SumOf = [](Instruction *I) {
    return AddressSum(getLoadStorePointerOperand(I), I->getDataLayout());
  };
  AddressSum Own = SumOf(Group.Fields[Field]), Leader = SumOf(Group.Leader);
  int32_t Distance = Own.IndexConstant - Leader.IndexConstant;
  Value *Index = lanesOf(Group.Index);
  Value *Moved = B.CreateSub(
      Extended(B.CreateAdd(Index, L.splat(B.getInt32(Distance))), Own),
      Extended(Index, Leader));
  Value *Excess = B.CreateSub(Moved, L.splat(B.getInt64(Distance)));
  return B.CreatePtrAdd(
      Addresses, B.CreateMul(Excess, L.splat(B.getInt64(Own.IndexScale))));
}

void Widener::widenDenseGroup(const AccessGroup &Group,
                              const Progression &Leader) {
  widenGroup(Group, Leader.Holds, [&] {
    Value *Base = B.CreatePtrAdd(Leader.Base, B.getInt64(-leaderOffset(Group)));
    return fitsInteger(Group) ? accessAsIntegers(Group, Base)
                              : accessWithShuffles(Group, Base);
  });
}

void Widener::widenScatteredGroup(const AccessGroup &Group) {
  widenGroup(Group, B.getTrue(), [&] {
    return accessChunks(
        Group, B.CreatePtrAdd(lanesOf(getLoadStorePointerOperand(Group.Leader)),
                              B.getInt64(-leaderOffset(Group))));
  });
}

} // namespace lanewise

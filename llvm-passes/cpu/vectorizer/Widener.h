// Writes one work-item's instruction for all active lanes.
#pragma once

#include "llvm-passes/cpu/vectorizer/Lanes.h"
#include "llvm-passes/device/Builtins.h"
#include "llvm-passes/device/Shapes.h"

namespace lanewise {

struct AccessGroup;
class AccessGroups;

class Widener {
public:
  Widener(llvm::IRBuilder<> &B, const ShapeAnalysis &Shapes)
      : B(B), L(B, Shapes.width()), Shapes(Shapes), Width(Shapes.width()) {}

  /// Writes all but the phis and the terminator.
  void widenBlock(llvm::BasicBlock &Block, llvm::Value *ActiveLanes);

  /// `New` is the base if the old value is linear, and else all its lanes.
  void define(const llvm::Value *Old, llvm::Value *New) { Values[Old] = New; }
  llvm::Value *baseOf(llvm::Value *Old) const;
  llvm::Value *lanesOf(llvm::Value *Old);
  Lanes &lanes() { return L; }

private:
  // Widener.cpp
  void widenInstructions(llvm::BasicBlock &Block, const AccessGroups &Groups);
  llvm::Value *widen(llvm::Instruction &I);
  llvm::Value *copyWith(llvm::Instruction &I,
                        llvm::ArrayRef<llvm::Value *> Operands,
                        llvm::Type *Result);
  llvm::Value *computeBase(llvm::Instruction &I);
  llvm::Value *extendBase(llvm::Value *Old, llvm::Type *To, bool Signed);
  llvm::Value *compareNarrow(llvm::ICmpInst &Test);
  void makeDivisionSafe(llvm::Instruction &I,
                        llvm::MutableArrayRef<llvm::Value *> Operands);
  llvm::Value *widenElementwise(llvm::Instruction &I);
  llvm::Value *widenCall(llvm::CallInst &Call);
  llvm::Value *repeatPerLane(llvm::Instruction &I);

  // WidenMemory.cpp
  /// Lanes are `Stride` bytes apart from `Base` on, provided that `Holds`.
  struct Progression {
    llvm::Value *Base;
    int64_t Stride;
    llvm::Value *Holds;
  };
  std::optional<Progression> deriveProgression(llvm::Value *Old,
                                               unsigned Depth);
  Progression observeProgression(llvm::Value *Address);
  llvm::Value *widenAccess(llvm::Instruction &I, const AccessGroups &Groups);
  /// Stores if there is a value to store, and otherwise loads.
  llvm::Value *accessVector(const llvm::Instruction &Original, llvm::Type *Ty,
                            llvm::Value *Address, llvm::Value *Active,
                            llvm::Value *Stored);
  void prefetchForNextVector(llvm::Instruction &Load, llvm::Value *Base,
                             int64_t Stride);
  llvm::Value *unmaskedIfFull(Lanes::Branch Access);
  llvm::Value *accessStrided(llvm::Instruction &I, llvm::Value *Base,
                             int64_t Stride);
  llvm::Value *addressLanes(llvm::Value *Address);
  llvm::Value *accessScattered(llvm::Instruction &I, llvm::Value *Addresses);

  // WidenFields.cpp
  /// `Together` gives the lanes of each loaded field, and needs `Holds`.
  void
  widenGroup(const AccessGroup &Group, llvm::Value *Holds,
             llvm::function_ref<llvm::SmallVector<llvm::Value *>()> Together);
  llvm::Value *indexStaysInRange(const AccessGroup &Group);
  llvm::Value *addressesOf(const AccessGroup &Group, unsigned Field);
  void widenDenseGroup(const AccessGroup &Group, const Progression &Leader);
  void widenScatteredGroup(const AccessGroup &Group);
  /// Adds what the store writes to the words, at that bit.
  llvm::Value *packField(llvm::Value *Words, llvm::Instruction &Store,
                         unsigned Bit);
  /// Both give the lanes of each loaded field.
  llvm::SmallVector<llvm::Value *> accessAsIntegers(const AccessGroup &Group,
                                                    llvm::Value *Base);
  llvm::SmallVector<llvm::Value *> accessWithShuffles(const AccessGroup &Group,
                                                      llvm::Value *Base);

  // WidenChunks.cpp
  llvm::Value *tableOf(llvm::Value *Addresses);
  llvm::SmallVector<llvm::Value *> accessChunks(const AccessGroup &Group,
                                                llvm::Value *Addresses);
  llvm::Value *accessWord(llvm::Value *Addresses, unsigned Bytes,
                          llvm::Value *Stored);

  // WidenCollectives.cpp
  llvm::Value *widenCollective(llvm::CallInst &Call, Builtin Kind);
  llvm::Value *activeOrIdentity(llvm::Value *Wide, GroupOperation Operation);
  llvm::Value *reduce(llvm::Value *Wide, GroupOperation Operation);
  llvm::Value *scan(llvm::Value *Wide, GroupOperation Operation,
                    bool Inclusive);

  // WidenAtomics.cpp
  llvm::Value *widenAtomic(llvm::AtomicRMWInst &Atomic);
  llvm::Value *updateAtomically(llvm::AtomicRMWInst &Atomic);
  llvm::Value *widenCompareExchange(llvm::AtomicCmpXchgInst &Exchange);

  llvm::IRBuilder<> &B;
  Lanes L;
  const ShapeAnalysis &Shapes;
  unsigned Width;
  llvm::Value *Mask = nullptr;
  /// False where the whole block has been tested.
  bool TestsForFullMask = true;
  llvm::Value *AddressTable = nullptr, *IdlePlace = nullptr;
  llvm::DenseMap<const llvm::Value *, llvm::Value *> Values;
};

} // namespace lanewise

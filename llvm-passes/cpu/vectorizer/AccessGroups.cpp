#include "llvm-passes/cpu/vectorizer/AccessGroups.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

#include <map>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace lanewise {
namespace {

int64_t accessSize(const Instruction &I) {
  return I.getDataLayout().getTypeStoreSize(getLoadStoreType(&I));
}

/// An address as a sum of scaled values and a constant.
struct AddressSum {
  std::map<const Value *, uint64_t> Terms;
  uint64_t Constant = 0;

  void addIndex(const Value *V, uint64_t Scale, bool SignExtended) {
    const Value *Inner = nullptr;
    const APInt *Number = nullptr;
    if (match(V, m_SExtLike(m_Value(Inner))))
      return addIndex(Inner, Scale, true);
    if (SignExtended ? match(V, m_NSWAddLike(m_Value(Inner), m_APInt(Number)))
                     : match(V, m_AddLike(m_Value(Inner), m_APInt(Number)))) {
      Constant += Scale * Number->getSExtValue();
      return addIndex(Inner, Scale, SignExtended);
    }
    Terms[V] += Scale;
  }

  void addPointer(const Value *V, const DataLayout &Layout) {
    SmallMapVector<Value *, APInt, 4> Indices;
    APInt Offset(64, 0);
    const auto *Step = dyn_cast<GEPOperator>(V);
    if (!Step || !Step->collectOffset(Layout, 64, Indices, Offset)) {
      ++Terms[V];
      return;
    }
    Constant += Offset.getZExtValue();
    for (const auto &[Index, Scale] : Indices)
      addIndex(Index, Scale.getZExtValue(), !Index->getType()->isIntegerTy(64));
    addPointer(Step->getPointerOperand(), Layout);
  }
};

struct OpenGroup {
  std::map<const Value *, uint64_t> Terms;
  int64_t Stride;
  std::map<int64_t, Instruction *> ByOffset;
  Instruction *Leader;

  bool accepts(const Instruction &I, const AddressSum &Address) const {
    int64_t Offset = Address.Constant;
    int64_t First = ByOffset.begin()->first, Last = ByOffset.rbegin()->first;
    return I.getOpcode() == Leader->getOpcode() && Address.Terms == Terms &&
           accessSize(I) == accessSize(*Leader) && !ByOffset.contains(Offset) &&
           (Offset - First) % accessSize(I) == 0 &&
           std::max(Last, Offset) - std::min(First, Offset) < Stride;
  }
};

} // namespace

bool isVectorizableAccess(const Instruction &I) {
  Type *Ty = getLoadStoreType(&I);
  bool IsWord = Ty->isPointerTy() || Ty->isHalfTy() || Ty->isFloatTy() ||
                Ty->isDoubleTy() ||
                (Ty->isIntegerTy() &&
                 is_contained({8U, 16U, 32U, 64U}, Ty->getIntegerBitWidth()));
  return IsWord && !I.isAtomic() && !I.isVolatile();
}

bool isDenseStride(const Instruction &I, int64_t Stride) {
  int64_t Size = accessSize(I);
  return Stride >= -Size && Stride <= MaxDenseFields * Size &&
         Stride % Size == 0;
}

AccessGroups::AccessGroups(BasicBlock &Block, const ShapeAnalysis &Shapes) {
  std::vector<OpenGroup> Open;
  auto Close = [&](auto ShouldClose) {
    std::erase_if(Open, [&](const OpenGroup &Group) {
      if (!ShouldClose(Group))
        return false;
      int64_t Size = accessSize(*Group.Leader);
      AccessGroup &Closed = Groups.emplace_back();
      Closed.Leader = Group.Leader;
      Closed.Fields.resize(Group.Stride / Size);
      for (auto [Offset, Access] : Group.ByOffset) {
        Closed.Fields[(Offset - Group.ByOffset.begin()->first) / Size] = Access;
        Membership[Access] = &Closed;
      }
      return true;
    });
  };

  for (Instruction &I : Block) {
    if (!I.mayReadOrWriteMemory())
      continue;
    const Value *Pointer = getLoadStorePointerOperand(&I);
    Shape S = Pointer ? Shapes.of(Pointer) : Shape::varying();
    bool Strided = !S.isVarying() && isVectorizableAccess(I) &&
                   S.Stride > accessSize(I) && isDenseStride(I, S.Stride);
    AddressSum Address;
    if (Strided)
      Address.addPointer(Pointer, Block.getDataLayout());
    auto Joins = [&](const OpenGroup &Group) {
      return Strided && Group.accepts(I, Address);
    };
    // Loads move up and stores move down, so neither may pass the other kind,
    // nor a store another group's store.
    Close([&](const OpenGroup &Group) {
      return !Joins(Group) &&
             (I.mayWriteToMemory() || isa<StoreInst>(Group.Leader));
    });
    if (!Strided)
      continue;
    auto Group = find_if(Open, Joins);
    if (Group == Open.end())
      Group = Open.insert(Group, {Address.Terms, S.Stride, {}, &I});
    Group->ByOffset[Address.Constant] = &I;
    if (isa<StoreInst>(I))
      Group->Leader = &I;
  }
  Close([](const OpenGroup &) { return true; });
}

} // namespace lanewise

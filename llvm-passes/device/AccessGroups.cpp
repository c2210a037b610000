#include "llvm-passes/device/AccessGroups.h"

#include "llvm-passes/device/AddressSum.h"

#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Looking for an access's group takes time for each one that is open.
constexpr size_t MaxOpenGroups = 32;
constexpr int64_t MaxIndexDistance = 1 << 20;

struct Member {
  Instruction *Access;
  AddressSum Address;
};

class OpenGroup {
public:
  /// The stride is 0 for scattered lanes.
  OpenGroup(const Member &First, int64_t Stride)
      : Stride(Stride), Size(accessBytes(*First.Access)),
        Stores(isa<StoreInst>(First.Access)) {
    add(First);
  }

  bool stores() const { return Stores; }
  bool accepts(const Member &New, int64_t NewStride) const;
  void add(const Member &New) { ByOffset.emplace(New.Address.offset(), New); }
  std::optional<AccessGroup> close();

private:
  SmallVector<AccessGroup::Chunk, 4> keepChunks();

  int64_t Stride, Size;
  bool Stores;
  std::map<int64_t, Member> ByOffset;
};

bool OpenGroup::accepts(const Member &New, int64_t NewStride) const {
  const auto &[First, Known] = *ByOffset.begin();
  int64_t Offset = New.Address.offset(), Last = ByOffset.rbegin()->first;
  uint64_t Span = uint64_t(std::max(Last, Offset)) - std::min(First, Offset);
  return isa<StoreInst>(New.Access) == Stores && NewStride == Stride &&
         accessBytes(*New.Access) == Size &&
         Span < uint64_t(Stride ? Stride : MaxScatteredSpan) &&
         (Offset - First) % Size == 0 && !ByOffset.contains(Offset) &&
         std::abs(int64_t(New.Address.IndexConstant) -
                  Known.Address.IndexConstant) < MaxIndexDistance &&
         New.Address.hasSameTerms(Known.Address);
}

/// Drops the members that have no neighbour near enough. A chunk is whole
/// 32-bit words, or else a load of less than one.
SmallVector<AccessGroup::Chunk, 4> OpenGroup::keepChunks() {
  SmallVector<AccessGroup::Chunk, 4> Chunks;
  for (auto First = ByOffset.begin(); First != ByOffset.end();) {
    int64_t Start = First->first, Bytes = 0;
    for (auto Next = First;
         Next != ByOffset.end() && Next->first - Start < ChunkBytes &&
         (!Stores || Next->first == Start + Bytes);
         ++Next)
      Bytes = Next->first + Size - Start;
    if (Stores || Bytes > 4)
      Bytes = alignDown(Bytes, 4);
    auto End = ByOffset.lower_bound(Start + Bytes);
    if (std::distance(First, End) < 2) {
      First = ByOffset.erase(First);
      continue;
    }
    Chunks.push_back({unsigned((Start - ByOffset.begin()->first) / Size),
                      unsigned(Bytes / Size)});
    First = End;
  }
  return Chunks;
}

std::optional<AccessGroup> OpenGroup::close() {
  AccessGroup Group;
  if (!Stride)
    Group.Chunks = keepChunks();
  if (ByOffset.empty())
    return std::nullopt;
  Group.Fields.resize(Stride ? Stride / Size
                             : Group.Chunks.back().First +
                                   Group.Chunks.back().Count);
  auto Members = make_second_range(ByOffset);
  auto ComesFirst = [&](const Member &A, const Member &B) {
    return A.Access->comesBefore(B.Access);
  };
  const Member &Leader = Stores ? *max_element(Members, ComesFirst)
                                : *min_element(Members, ComesFirst);
  Group.Leader = Leader.Access;
  for (const auto &[Offset, Each] : ByOffset) {
    Group.Fields[(Offset - ByOffset.begin()->first) / Size] = Each.Access;
    int32_t Distance =
        Each.Address.IndexConstant - Leader.Address.IndexConstant;
    Group.Below = std::max<int32_t>(Group.Below, -Distance);
    Group.Above = std::max<int32_t>(Group.Above, Distance);
  }
  bool IsOneIndex = all_of(Members, [&](const Member &Each) {
    return Each.Address.Index == Leader.Address.Index;
  });
  if (!IsOneIndex && any_of(Members, [](const Member &Each) {
        return Each.Address.IndexMayWrap;
      }))
    Group.Index = cast<User>(Leader.Address.Index)->getOperand(0);
  return Group;
}

} // namespace

int64_t accessBytes(const Instruction &Access) {
  return Access.getDataLayout().getTypeStoreSize(getLoadStoreType(&Access));
}

bool isVectorizableAccess(const Instruction &I) {
  Type *Ty = getLoadStoreType(&I);
  bool IsWord = Ty->isPointerTy() || Ty->isHalfTy() || Ty->isFloatTy() ||
                Ty->isDoubleTy() ||
                (Ty->isIntegerTy() &&
                 is_contained({8U, 16U, 32U, 64U}, Ty->getIntegerBitWidth()));
  return IsWord && !I.isAtomic() && !I.isVolatile();
}

bool isScattered(const Instruction &Access, const ShapeAnalysis &Shapes) {
  Shape S = Shapes.of(getLoadStorePointerOperand(&Access));
  int64_t Size = accessBytes(Access);
  return S.isVarying() || S.Stride < -Size ||
         S.Stride > MaxDenseFields * Size || S.Stride % Size != 0;
}

void AccessGroups::addBlock(BasicBlock &Block) {
  std::deque<OpenGroup> Open;
  auto Close = [&](OpenGroup &Ended) {
    if (std::optional<AccessGroup> Group = Ended.close())
      for (Instruction *Field : Groups.emplace_back(std::move(*Group)).Fields)
        if (Field)
          Membership[Field] = &Groups.back();
  };

  for (Instruction &I : Block) {
    if (!I.mayReadOrWriteMemory())
      continue;
    std::optional<Member> New;
    int64_t Stride = 0;
    if (Value *Pointer = getLoadStorePointerOperand(&I);
        Pointer && isVectorizableAccess(I)) {
      bool Scattered = isScattered(I, Shapes);
      Stride = Scattered ? 0 : Shapes.of(Pointer).Stride;
      if (Scattered ? Shapes.width() >= MinChunkLanes : Stride > accessBytes(I))
        New = {&I, AddressSum(Pointer, Block.getDataLayout())};
    }
    auto Joins = [&](const OpenGroup &Group) {
      return New && Group.accepts(*New, Stride);
    };
    // Loads move up and stores move down, so neither may pass the other kind,
    // nor a store another group's store.
    std::erase_if(Open, [&](OpenGroup &Group) {
      bool Ends = (I.mayWriteToMemory() || Group.stores()) && !Joins(Group);
      if (Ends)
        Close(Group);
      return Ends;
    });
    if (auto Group = find_if(Open, Joins); Group != Open.end())
      Group->add(*New);
    else if (New)
      Open.emplace_back(*New, Stride);
    if (Open.size() > MaxOpenGroups) {
      Close(Open.front());
      Open.pop_front();
    }
  }
  for_each(Open, Close);
}

} // namespace lanewise

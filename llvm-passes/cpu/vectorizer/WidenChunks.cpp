// Neighbouring fields at a different place for each lane, as in `points[i]` or
// `matrix[id][k + 1]`. Each lane moves a chunk of them at once, and registers
// are transposed, which is several times quicker than a gather for each field.
#include "llvm-passes/cpu/CpuKernelInfo.h"
#include "llvm-passes/cpu/VectorOperations.h"
#include "llvm-passes/cpu/vectorizer/Widener.h"
#include "llvm-passes/device/AccessGroups.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace lanewise {
namespace {

using Vectors = SmallVector<Value *, 4>;

/// Transposes the squares that lie side by side in the rows.
Vectors transposeSquares(IRBuilder<> &B, Vectors Rows) {
  unsigned Side = Rows.size(), Lanes = laneCount(Rows[0]);
  for (unsigned Round = 0; Round != Log2_32(Side); ++Round)
    Rows = map_to_vector<4>(seq(Side), [&](unsigned Row) {
      auto Sources = map_to_vector(seq(Lanes), [&](unsigned Lane) {
        return int(Lane % 2 * Lanes + alignDown(Lane, Side) +
                   (Row % 2 * Side + Lane % Side) / 2);
      });
      return B.CreateShuffleVector(Rows[Row / 2], Rows[(Row + Side) / 2],
                                   Sources);
    });
  return Rows;
}

/// The words of one chunk, a vector each.
struct Words {
  uint64_t Offset;
  Vectors Columns;
};

/// Loads or stores the chunks for one register's lanes. A lane does all its
/// chunks in a row, since the lanes' cache lines may well evict each other.
void moveChunks(IRBuilder<> &B, MutableArrayRef<Words> Chunks, Type *Word,
                unsigned Lanes, function_ref<Value *(unsigned)> AddressOf) {
  unsigned Side = 8 * ChunkBytes / Word->getIntegerBitWidth();
  bool Stores = Chunks[0].Columns[0];
  auto Rows = map_to_vector(Chunks, [&](const Words &Chunk) {
    Vectors Square = Chunk.Columns;
    Square.resize(Side, Square[0]);
    return Stores ? transposeSquares(B, Square) : Square;
  });

  for (unsigned Row = 0; Row != Side; ++Row) {
    SmallVector<Vectors> Loaded(Chunks.size());
    for (unsigned First = 0; First != Lanes; First += Side) {
      Value *Start = AddressOf(First + Row);
      for (auto [Index, Chunk] : enumerate(Chunks)) {
        unsigned Count = Chunk.Columns.size();
        Value *Address = B.CreatePtrAdd(Start, B.getInt64(Chunk.Offset));
        if (Stores)
          B.CreateAlignedStore(slice(B, Rows[Index][Row], First, Count),
                               Address, Align(1));
        else
          Loaded[Index].push_back(B.CreateShuffleVector(
              B.CreateAlignedLoad(FixedVectorType::get(Word, Count), Address,
                                  Align(1)),
              createSequentialMask(0, Count, Side - Count)));
      }
    }
    for (size_t Index = 0; !Stores && Index != Chunks.size(); ++Index)
      Rows[Index][Row] = concatenate(B, Loaded[Index]);
  }
  for (size_t Index = 0; !Stores && Index != Chunks.size(); ++Index)
    copy(ArrayRef<Value *>(transposeSquares(B, Rows[Index]))
             .take_front(Chunks[Index].Columns.size()),
         Chunks[Index].Columns.begin());
}

/// Calls `Visit` with each field's index, its word, and its bit offset there.
void forEachField(const AccessGroup &Group, AccessGroup::Chunk Chunk,
                  unsigned WordBits,
                  function_ref<void(unsigned, unsigned, unsigned)> Visit) {
  unsigned Bits = 8 * accessBytes(*Group.Leader);
  for (unsigned Field = 0; Field != Chunk.Count; ++Field)
    if (Group.Fields[Chunk.First + Field])
      Visit(Chunk.First + Field, Field * Bits / WordBits,
            Field * Bits % WordBits);
}

} // namespace

/// Less than a word is read together with other bytes of the aligned words that
/// it touches, which cannot fault.
Value *Widener::accessWord(Value *Addresses, unsigned Bytes, Value *Stored) {
  if (Stored)
    return B.CreateMaskedScatter(Stored, Addresses, Align(1), Mask);
  Type *Ints = L.widen(B.getInt32Ty());
  if (Bytes == 4)
    return B.CreateMaskedGather(Ints, Addresses, Align(1), Mask);
  Value *Back = B.CreateBinaryIntrinsic(
      Intrinsic::umin, B.CreateAnd(B.CreatePtrToInt(Addresses, Ints), 3),
      ConstantInt::get(Ints, 4 - Bytes));
  return B.CreateLShr(
      accessWord(B.CreatePtrAdd(Addresses, B.CreateNeg(Back)), 4, nullptr),
      B.CreateShl(Back, 3));
}

SmallVector<Value *> Widener::accessChunks(const AccessGroup &Group,
                                           Value *Addresses) {
  unsigned Size = accessBytes(*Group.Leader), WordBytes = std::max(Size, 4U);
  Type *Word = B.getIntNTy(8 * WordBytes),
       *Field = L.widen(B.getIntNTy(8 * Size));
  bool Stores = isa<StoreInst>(Group.Leader);

  SmallVector<Words> Chunks;
  for (AccessGroup::Chunk Chunk : Group.Chunks) {
    Vectors Columns(divideCeil(Chunk.Count * Size, WordBytes),
                    Stores ? Constant::getNullValue(L.widen(Word)) : nullptr);
    if (Stores)
      forEachField(Group, Chunk, 8 * WordBytes,
                   [&](unsigned Index, unsigned Column, unsigned Bit) {
                     Columns[Column] =
                         packField(Columns[Column], *Group.Fields[Index], Bit);
                   });
    Chunks.push_back({uint64_t(Chunk.First) * Size, Columns});
  }

  // A gather does well enough for one word.
  auto Longer = to_vector(make_pointer_range(make_filter_range(
      Chunks, [](const Words &Chunk) { return Chunk.Columns.size() > 1; })));
  for (auto [Chunk, Run] : zip(Chunks, Group.Chunks))
    if (Chunk.Columns.size() == 1)
      Chunk.Columns[0] =
          accessWord(B.CreatePtrAdd(Addresses, B.getInt64(Chunk.Offset)),
                     Run.Count * Size, Chunk.Columns[0]);

  if (!Longer.empty()) {
    Value *Idle = L.createVariable(
        ArrayType::get(B.getInt8Ty(), Group.Fields.size() * Size), "idle");
    Addresses = L.select(Mask, Addresses, L.splat(Idle));
    // Taking addresses out of a register is slower than reading them back, and
    // `volatile` keeps LLVM from doing so.
    Value *Table = L.createVariable(Addresses->getType(), "addresses");
    B.CreateStore(Addresses, Table);
    unsigned Lanes = std::min(
        Width,
        nativeCpuTarget(vectorSetOf(*Group.Leader->getFunction())).VectorBytes /
            WordBytes);
    SmallVector<SmallVector<Words>, 4> Pieces;
    for (unsigned First = 0; First != Width; First += Lanes) {
      Pieces.push_back(map_to_vector(Longer, [&](const Words *Chunk) {
        return Words{Chunk->Offset,
                     map_to_vector<4>(Chunk->Columns, [&](Value *Column) {
                       return Column ? slice(B, Column, First, Lanes) : nullptr;
                     })};
      }));
      moveChunks(B, Pieces.back(), Word, Lanes, [&](unsigned Lane) {
        return B.CreateLoad(
            B.getPtrTy(),
            B.CreateConstGEP1_32(B.getPtrTy(), Table, First + Lane),
            /*isVolatile=*/true);
      });
    }
    for (unsigned Index = 0; !Stores && Index != Longer.size(); ++Index)
      for (unsigned Column : seq(Longer[Index]->Columns.size()))
        Longer[Index]->Columns[Column] =
            concatenate(B, map_to_vector(Pieces, [&](ArrayRef<Words> Piece) {
                          return Piece[Index].Columns[Column];
                        }));
  }

  SmallVector<Value *> Fields(Group.Fields.size());
  for (unsigned Index = 0; !Stores && Index != Chunks.size(); ++Index)
    forEachField(Group, Group.Chunks[Index], 8 * WordBytes,
                 [&](unsigned Which, unsigned Column, unsigned Bit) {
                   Fields[Which] = B.CreateTrunc(
                       B.CreateLShr(Chunks[Index].Columns[Column], Bit), Field);
                 });
  return Fields;
}

} // namespace lanewise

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

/// Moves chunks for the lanes of one register. A lane does all its chunks in a
/// row, since the lanes' cache lines may well evict each other.
struct RegisterMover {
  IRBuilder<> &B;
  Type *Word;
  /// Every lane's address, in memory.
  Value *Table;
  unsigned FirstLane, Lanes;
  unsigned Side = 8 * ChunkBytes / Word->getIntegerBitWidth();

  /// Visits each chunk's address for a lane of a row of the squares.
  void forEachPlace(ArrayRef<Words *> Chunks,
                    function_ref<void(size_t, unsigned, Value *)> Visit) {
    for (unsigned Row = 0; Row != Side; ++Row)
      for (unsigned Lane = Row; Lane < Lanes; Lane += Side) {
        // Taking addresses out of a register is slower than reading them back,
        // and `volatile` keeps LLVM from doing so.
        Value *Start = B.CreateLoad(
            B.getPtrTy(),
            B.CreateConstGEP1_32(B.getPtrTy(), Table, FirstLane + Lane),
            /*isVolatile=*/true);
        for (auto [Index, Chunk] : enumerate(Chunks))
          Visit(Index, Lane, B.CreatePtrAdd(Start, B.getInt64(Chunk->Offset)));
      }
  }

  void store(ArrayRef<Words *> Chunks) {
    auto Rows = map_to_vector(Chunks, [&](const Words *Chunk) {
      Vectors Square = map_to_vector<4>(Chunk->Columns, [&](Value *Column) {
        return slice(B, Column, FirstLane, Lanes);
      });
      Square.resize(Side, Square[0]);
      return transposeSquares(B, Square);
    });
    forEachPlace(Chunks, [&](size_t Index, unsigned Lane, Value *Place) {
      B.CreateAlignedStore(slice(B, Rows[Index][Lane % Side],
                                 alignDown(Lane, Side),
                                 Chunks[Index]->Columns.size()),
                           Place, Align(1));
    });
  }

  /// Gives the columns of each chunk.
  SmallVector<Vectors> load(ArrayRef<Words *> Chunks) {
    SmallVector<SmallVector<Vectors, 4>> Rows(Chunks.size(),
                                              SmallVector<Vectors, 4>(Side));
    forEachPlace(Chunks, [&](size_t Index, unsigned Lane, Value *Place) {
      unsigned Count = Chunks[Index]->Columns.size();
      Value *Loaded = B.CreateAlignedLoad(FixedVectorType::get(Word, Count),
                                          Place, Align(1));
      Rows[Index][Lane % Side].push_back(B.CreateShuffleVector(
          Loaded, createSequentialMask(0, Count, Side - Count)));
    });
    return map_to_vector(Rows, [&](ArrayRef<Vectors> Parts) {
      return transposeSquares(
          B, map_to_vector<4>(Parts, [&](ArrayRef<Value *> Row) {
            return concatenate(B, Row);
          }));
    });
  }
};

/// Stores the chunks if they have columns, and otherwise loads those.
void moveChunks(IRBuilder<> &B, ArrayRef<Words *> Chunks, Type *Word,
                Value *Table, unsigned Width) {
  unsigned RegisterBytes =
      nativeCpuTarget(vectorSetOf(*B.GetInsertBlock()->getParent()))
          .VectorBytes;
  unsigned Lanes =
      std::min(Width, 8 * RegisterBytes / Word->getIntegerBitWidth());
  SmallVector<SmallVector<Vectors>, 4> Loaded;
  for (unsigned First = 0; First != Width; First += Lanes) {
    RegisterMover Mover{B, Word, Table, First, Lanes};
    if (Chunks[0]->Columns[0])
      Mover.store(Chunks);
    else
      Loaded.push_back(Mover.load(Chunks));
  }
  if (Loaded.empty())
    return;
  for (auto [Index, Chunk] : enumerate(Chunks))
    for (auto [Column, Whole] : enumerate(Chunk->Columns))
      Whole =
          concatenate(B, map_to_vector(Loaded, [&](ArrayRef<Vectors> Piece) {
                        return Piece[Index][Column];
                      }));
}

/// Visits each field's index, its word, and its first bit there.
void forEachField(const AccessGroup &Group, MutableArrayRef<Words> Chunks,
                  unsigned WordBits,
                  function_ref<void(unsigned, Value *&, unsigned)> Visit) {
  unsigned Bits = 8 * accessBytes(*Group.Leader);
  for (auto [Run, Chunk] : zip(Group.Chunks, Chunks))
    for (unsigned Field = 0; Field != Run.Count; ++Field)
      if (Group.Fields[Run.First + Field])
        Visit(Run.First + Field, Chunk.Columns[Field * Bits / WordBits],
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

/// Idle lanes get the address of a place that nothing else uses. All groups
/// share both variables, to keep the frame small.
Value *Widener::tableOf(Value *Addresses) {
  if (!AddressTable) {
    AddressTable = L.createVariable(Addresses->getType(), "addresses");
    IdlePlace = L.createVariable(
        ArrayType::get(B.getInt8Ty(), MaxScatteredSpan + ChunkBytes), "idle");
  }
  B.CreateStore(L.select(Mask, Addresses, L.splat(IdlePlace)), AddressTable);
  return AddressTable;
}

SmallVector<Value *> Widener::accessChunks(const AccessGroup &Group,
                                           Value *Addresses) {
  unsigned Size = accessBytes(*Group.Leader), WordBytes = std::max(Size, 4U);
  Type *Word = B.getIntNTy(8 * WordBytes);
  bool Stores = isa<StoreInst>(Group.Leader);
  auto Chunks = map_to_vector(Group.Chunks, [&](AccessGroup::Chunk Run) {
    return Words{
        uint64_t(Run.First) * Size,
        Vectors(divideCeil(Run.Count * Size, WordBytes),
                Stores ? Constant::getNullValue(L.widen(Word)) : nullptr)};
  });
  if (Stores)
    forEachField(Group, Chunks, 8 * WordBytes,
                 [&](unsigned Index, Value *&Column, unsigned Bit) {
                   Column = packField(Column, *Group.Fields[Index], Bit);
                 });

  // A gather or scatter does well enough for one word.
  SmallVector<Words *> Longer;
  for (auto [Chunk, Run] : zip(Chunks, Group.Chunks))
    if (Chunk.Columns.size() == 1)
      Chunk.Columns[0] =
          accessWord(B.CreatePtrAdd(Addresses, B.getInt64(Chunk.Offset)),
                     Run.Count * Size, Chunk.Columns[0]);
    else
      Longer.push_back(&Chunk);
  if (!Longer.empty())
    moveChunks(B, Longer, Word, tableOf(Addresses), Width);

  SmallVector<Value *> Fields(Group.Fields.size());
  if (!Stores)
    forEachField(Group, Chunks, 8 * WordBytes,
                 [&](unsigned Index, Value *&Column, unsigned Bit) {
                   Fields[Index] =
                       B.CreateTrunc(B.CreateLShr(Column, Bit),
                                     L.widen(B.getIntNTy(8 * Size)));
                 });
  return Fields;
}

} // namespace lanewise

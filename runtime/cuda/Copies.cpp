#include "runtime/cuda/Copies.h"

#include "llvm/ADT/STLExtras.h"

#include <cstring>

using namespace llvm;

namespace lanewise::cuda {
namespace {

/// The evenly spaced runs of some length that start at a position in a region.
struct Runs {
  Runs(const Region &In, size_t Position, size_t Length)
      : First{.Address = In.address(Position), .Pitch = Length},
        Count(In.bytesLeftInRow(Position) / Length) {
    if (In.RowBytes != Length || !In.RowPitch)
      return;
    First.Pitch = In.RowPitch;
    Count = In.RowsPerPlane - Position / Length % In.RowsPerPlane;
  }

  Rows First;
  size_t Count;
};

/// Copies to `ToStart` and on, as many rows at a time as the driver can.
void copyRows(const Copy &Move, size_t ToStart, CUstream_st *Stream) {
  for (size_t Done = 0; Done < Move.Bytes;) {
    size_t Length = std::min({Move.Bytes - Done, Move.From.bytesLeftInRow(Done),
                              Move.To.bytesLeftInRow(ToStart + Done)});
    Runs From(Move.From, Done, Length), To(Move.To, ToStart + Done, Length);
    size_t Count =
        std::min({From.Count, To.Count, (Move.Bytes - Done) / Length});
    // The driver may refuse a pitch that it did not choose itself.
    RowCopy Block{From.First, To.First, Length, Count};
    if (Count == 1 || Api.cuMemcpy2DAsync(&Block, Stream) != Result::Success) {
      Count = 1;
      check(Api.cuMemcpyAsync(Move.To.address(ToStart + Done),
                              From.First.Address, Length, Stream),
            "copy memory");
    }
    Done += Count * Length;
  }
}

/// Returns how many bytes of the first row it has filled.
size_t startFill(const Fill &Set, CUstream_st *Stream) {
  StringRef Pattern(static_cast<const char *>(Set.Pattern), Set.PatternBytes);
  char *Row = Set.To.First;
  size_t Bytes = Set.To.RowBytes;
  uint32_t Word;
  if (all_equal(Pattern)) {
    check(Api.cuMemsetD8Async(Row, Pattern[0], Bytes, Stream), "fill memory");
    return Bytes;
  }
  if (Pattern.size() % sizeof Word == 0 && uintptr_t(Row) % sizeof Word == 0 &&
      Pattern.ends_with(Pattern.drop_back(sizeof Word))) {
    std::memcpy(&Word, Set.Pattern, sizeof Word);
    check(Api.cuMemsetD32Async(Row, Word, Bytes / sizeof Word, Stream),
          "fill memory");
    return Bytes;
  }
  // The driver has read pageable memory by the time that it returns.
  constexpr size_t SeedBytes = 32 << 10;
  std::string Seed;
  while (Seed.size() < std::min(Bytes, SeedBytes))
    Seed += Pattern;
  check(Api.cuMemcpyAsync(Row, Seed.data(), Seed.size(), Stream),
        "fill memory");
  return Seed.size();
}

} // namespace

void enqueueCopy(const Copy &Move, CUstream_st *Stream) {
  copyRows(Move, 0, Stream);
}

/// Doubles what is filled, first to the end of the row and then by whole rows.
void enqueueFill(const Fill &Set, CUstream_st *Stream) {
  size_t Done = startFill(Set, Stream);
  for (size_t End : {Set.To.RowBytes, Set.Bytes})
    while (Done < End) {
      size_t Count = std::min(Done, End - Done);
      copyRows({Set.To, Set.To, Count}, Done, Stream);
      Done += Count;
    }
}

} // namespace lanewise::cuda

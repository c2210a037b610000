#include "formats/Syclbin.h"
#include "test/unit/packaging/Random.h"

#include "llvm/Support/Endian.h"

using namespace lanewise;
using llvm::StringRef;

namespace {

/// The images of a module are encodings of one code, and share its sets.
Syclbin contents(Random &Make) {
  return {BundleState(Make.below(3)), Make.list([&] {
            AbstractModule Module(1 + Make.below(3), Make.image());
            for (DeviceImage &Image : llvm::drop_begin(Module)) {
              Image.Target = Make.name();
              Image.LinkOptions = Make.name();
              Image.Code = SharedBytes(Make.bytes());
              Image.Properties["own"][Make.name()] = Make.number();
            }
            return Module;
          })};
}

void expectSame(const Syclbin &A, const Syclbin &B) {
  EXPECT_EQ(A.State, B.State);
  ASSERT_EQ(A.Modules.size(), B.Modules.size());
  for (auto [Left, Right] : llvm::zip(A.Modules, B.Modules)) {
    ASSERT_EQ(Left.size(), Right.size());
    for (auto [First, Second] : llvm::zip(Left, Right))
      lanewise::expectSame(First, Second);
  }
}

std::string words(std::initializer_list<uint64_t> Values) {
  return {reinterpret_cast<const char *>(Values.begin()), Values.size() * 8};
}

struct Entry {
  std::vector<std::pair<std::string, std::string>> Strings;
  std::string Bytes;
};

/// Written from the description of the format, not from the reader's
/// structures.
std::string version2(const std::vector<Entry> &Entries) {
  std::string Table, Heap;
  uint64_t HeapOffset = 32 + 40 * Entries.size();
  auto Put = [&](const std::string &Bytes) {
    Heap.resize(llvm::alignTo(Heap.size(), 8));
    Heap += Bytes;
    return HeapOffset + Heap.size() - Bytes.size();
  };
  for (const auto &[Strings, Bytes] : Entries) {
    std::string Records;
    for (const auto &[Key, Value] : Strings)
      Records += words({Put(Key + '\0'), Put(Value), Value.size()});
    Table += words(
        {7 | 8 << 16, Put(Records), Strings.size(), Put(Bytes), Bytes.size()});
  }
  return words({0x2AD10FF10, HeapOffset + Heap.size(), 32, Entries.size()}) +
         Table + Heap;
}

Entry globalEntry(BundleState State) {
  return {{{"role", "global_metadata"}},
          "[SYCLBIN/global metadata]\nstate=1|" +
              std::to_string(unsigned(State)) + "\n"};
}

} // namespace

TEST(Syclbin, Version1RoundTripsByteForByte) {
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    Random Make(Seed);
    Syclbin Written = contents(Make);
    std::string File = writeSyclbin(Written);
    Syclbin Read = valueOf(readSyclbin(File));
    expectSame(Read, Written);
    EXPECT_EQ(writeSyclbin(Read), File);
  }
}

TEST(Syclbin, Version2IsReadInAnyOrder) {
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    Random Make(Seed);
    Syclbin Expected{BundleState(Make.below(3)), {}};
    std::vector<Entry> Entries = {globalEntry(Expected.State)};
    for (unsigned Index = 0, Count = Make.below(4); Index < Count; ++Index) {
      DeviceImage Image = Make.image();
      Image.CompileOptions = Image.LinkOptions = "";
      Expected.Modules.push_back({Image});
      std::string Number = std::to_string(Index);
      Entries.push_back({{{"role", "am_metadata"}, {"am_index", Number}},
                         printPropertySets(Image.Properties)});
      Entries.push_back({{{"role", Make.below(2) ? "ir" : "native"},
                          {"am_index", Number},
                          {"triple", Image.Target}},
                         words({1}) + "\n" + Image.Code.ref().str()});
    }
    std::shuffle(Entries.begin(), Entries.end(), std::mt19937(Seed));
    Syclbin Read = valueOf(readSyclbin(version2(Entries)));
    EXPECT_EQ(Read.Version, 2u);
    expectSame(Read, Expected);
  }
}

TEST(Syclbin, Version1IsReadInsideAVersion2Envelope) {
  Random Make(3);
  Syclbin Written = contents(Make);
  expectSame(
      valueOf(readSyclbin(version2({{{}, writeSyclbin(Written).substr(80)}}))),
      Written);
}

TEST(Syclbin, Version2NamesWhatIsMissing) {
  Entry Global = globalEntry(BundleState::Input);
  Entry Second{{{"role", "am_metadata"}, {"am_index", "1"}}, ""};
  EXPECT_CONTAINS(errorOf(readSyclbin(version2({Global, Second}))),
                  "module 0 has no metadata");
  EXPECT_CONTAINS(errorOf(readSyclbin(version2({Global, Global}))),
                  "two entries of global metadata");
  EXPECT_CONTAINS(errorOf(readSyclbin(version2({}))), "no entry");
}

TEST(Syclbin, PortableIrHidesFromDpcppOnlyBesideSpirV) {
  auto IrCount = [](const AbstractModule &Module) {
    std::string File = writeSyclbin({BundleState::Input, {Module}});
    return llvm::support::endian::read32le(File.data() + 80 + 12);
  };
  DeviceImage Portable = makePortableImage("BC\xC0\xDE", {}), SpirV;
  SpirV.Code = SharedBytes("\x03\x02\x23\x07");
  EXPECT_EQ(IrCount({Portable}), 1u);
  EXPECT_EQ(IrCount({Portable, SpirV}), 1u);
}

TEST(Syclbin, RefusesEveryTruncation) {
  Random Make(5);
  std::string File = writeSyclbin(contents(Make));
  for (size_t Size = 4; Size < File.size(); ++Size)
    EXPECT_CONTAINS(errorOf(readSyclbin(StringRef(File).take_front(Size))),
                    "truncated");
}

TEST(Syclbin, AFlippedBitNeverChangesAnImage) {
  Random Make(7);
  Syclbin Written{BundleState::Object, {{Make.image()}, {Make.image()}}};
  std::string File = writeSyclbin(Written);
  for (size_t Bit = 0; Bit < File.size() * 8; ++Bit) {
    std::string Damaged = File;
    Damaged[Bit / 8] ^= char(1 << Bit % 8);
    if (auto Read = expectedToOptional(readSyclbin(Damaged))) {
      Read->State = Written.State;
      expectSame(*Read, Written);
    }
  }
}

TEST(Syclbin, RefusesNewerVersionsAndHugeCounts) {
  std::string File = writeSyclbin({});
  auto With = [&](size_t Offset, uint32_t Value) {
    std::string Changed = File;
    llvm::support::endian::write32le(&Changed[Offset], Value);
    return errorOf(readSyclbin(Changed));
  };
  EXPECT_CONTAINS(With(4, 3), "version 3");
  EXPECT_CONTAINS(With(84, 2), "version 2");
  EXPECT_CONTAINS(With(88, 60000), "a module's header lies outside");
  EXPECT_CONTAINS(With(88, UINT32_MAX), "more than the limit of 65535");
}

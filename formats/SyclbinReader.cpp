#include "formats/RecordCodec.h"
#include "formats/Syclbin.h"
#include "formats/SyclbinLayout.h"
#include "targets/Limits.h"

#include "llvm/Support/Endian.h"

#include <cstring>
#include <map>

using namespace llvm;

namespace lanewise {
namespace {

using namespace syclbin;

bool startsWith(StringRef Bytes, uint32_t Magic) {
  return Bytes.size() >= 4 && support::endian::read32le(Bytes.data()) == Magic;
}

/// After its first failure it reads only empty values.
class SyclbinReader {
public:
  explicit SyclbinReader(StringRef File)
      : File(File), Budget(64 * File.size() + (1 << 20)) {}

  Expected<Syclbin> read() {
    readEnvelope();
    if (Failure.empty())
      readGlobalMetadata();
    if (!Failure.empty())
      return createStringError(Failure);
    return std::move(Result);
  }

private:
  struct Binary {
    StringRef Metadata, Code;
    /// Serves if the metadata names no target.
    StringRef Triple = {};
  };

  struct Module {
    std::optional<StringRef> Metadata;
    std::vector<Binary> Binaries;
  };

  void fail(const Twine &Message) {
    if (Failure.empty())
      Failure = Message.str();
  }

  void damaged(const Twine &Cause) {
    fail("the SYCLBIN file is damaged: " + Cause);
  }

  bool isWithin(const Limit &Allowed, uint64_t Count) {
    if (Error Excess = Allowed.check(Count))
      fail(toString(std::move(Excess)));
    return Failure.empty();
  }

  /// Items may overlap, so a small file could describe a huge result.
  bool spend(uint64_t Bytes) {
    if (Bytes > Budget)
      damaged("it refers to far more data than it holds");
    Budget -= Bytes;
    return Failure.empty();
  }

  StringRef slice(StringRef Table, Extent Part, StringRef What) {
    if (Part.Offset > Table.size() || Part.Size > Table.size() - Part.Offset)
      damaged(What + " lies outside the file");
    return spend(Part.Size) ? Table.substr(Part.Offset, Part.Size) : "";
  }

  template <typename T>
  std::vector<T> array(StringRef Table, uint64_t Offset, uint64_t Count,
                       StringRef What) {
    StringRef Bytes = slice(
        Table, {Offset, SaturatingMultiply<uint64_t>(Count, sizeof(T))}, What);
    std::vector<T> Items(Bytes.size() / sizeof(T));
    llvm::copy(Bytes, reinterpret_cast<char *>(Items.data()));
    return Items;
  }

  template <typename T> T front(StringRef Table, StringRef What) {
    std::vector<T> One = array<T>(Table, 0, 1, What);
    return One.empty() ? T{} : One[0];
  }

  PropertySets properties(StringRef Text) {
    PropertySets Sets;
    if (Error Bad = parsePropertySets(Text).moveInto(Sets))
      damaged("in its metadata, " + toString(std::move(Bad)));
    return Sets;
  }

  void failIfNewer(uint32_t Version, uint32_t Newest) {
    if (Version < 1 || Version > Newest)
      fail("the SYCLBIN file has version " + Twine(Version) +
           ", which this release of Lanewise cannot read");
  }

  void readEnvelope() {
    if (!isSyclbin(File))
      return fail("not a SYCLBIN file: the magic number is missing");
    if (File.size() < sizeof(Envelope))
      return fail("the SYCLBIN file is truncated inside its header");
    isWithin(limits::SyclbinBytes, File.size());
    auto Header = front<Envelope>(File, "the header");
    failIfNewer(Header.Version, 2);
    if (Header.FileSize > File.size())
      fail("the SYCLBIN file is truncated: it has " + Twine(File.size()) +
           " of " + Twine(Header.FileSize) + " bytes");
    uint64_t Count = Header.Version == 1 ? 1 : Header.EntrySizeOrCount;
    // A module has an entry of its own, beside those of its images.
    isWithin(limits::Images, Count / 2);
    std::vector<Entry> Entries =
        array<Entry>(File, Header.EntryOffset, Count, "an entry");
    if (Entries.empty())
      return damaged("it has no entry");
    StringRef First = slice(File, Entries[0].Bytes, "the payload");
    if (startsWith(First, PayloadMagic))
      readVersion1(First);
    else if (Header.Version == 2)
      readVersion2(Entries);
    else
      fail("not a SYCLBIN file: the offload binary holds something else");
  }

  void readVersion1(StringRef Payload) {
    auto Header = front<PayloadHeader>(Payload, "the payload's header");
    failIfNewer(Header.Version, 1);
    isWithin(limits::Images,
             std::max<uint64_t>(Header.ModuleCount,
                                uint64_t(Header.IrCount) + Header.NativeCount));
    uint64_t Offset = sizeof Header;
    auto Modules = array<ModuleHeader>(Payload, Offset, Header.ModuleCount,
                                       "a module's header");
    Offset += Modules.size() * sizeof(ModuleHeader);
    auto Ir =
        array<BinaryHeader>(Payload, Offset, Header.IrCount, "an IR header");
    Offset += Ir.size() * sizeof(BinaryHeader);
    auto Native = array<BinaryHeader>(Payload, Offset, Header.NativeCount,
                                      "a native image's header");
    Offset += Native.size() * sizeof(BinaryHeader);
    StringRef Metadata = slice(Payload, {Offset, Header.MetadataTableSize},
                               "the metadata table");
    Offset += alignTo(Metadata.size(), 8);
    StringRef Binaries =
        slice(Payload, {Offset, Header.BinaryTableSize}, "the binary table");

    GlobalMetadata = slice(Metadata, Header.Metadata, "the global metadata");
    for (const ModuleHeader &Each : Modules) {
      Module Found{slice(Metadata, Each.Metadata, "a module's metadata"), {}};
      auto Add = [&](ArrayRef<BinaryHeader> All, uint64_t First,
                     uint64_t Count) {
        if (First + Count > All.size())
          damaged("a module refers to a binary that is not there");
        if (spend(Count * sizeof(DeviceImage)))
          for (const BinaryHeader &Item : All.slice(First, Count))
            Found.Binaries.push_back(
                {slice(Metadata, Item.Metadata, "a binary's metadata"),
                 slice(Binaries, Item.Binary, "a binary")});
      };
      Add(Ir, Each.FirstIr, Each.IrCount);
      Add(Native, Each.FirstNative, Each.NativeCount);
      addModule(Found);
    }
  }

  StringMap<StringRef> stringsOf(const Entry &Item) {
    StringMap<StringRef> Strings;
    for (const StringRecord &Record : array<StringRecord>(
             File, Item.StringOffset, Item.StringCount, "a string table")) {
      StringRef Key = File.substr(Record.KeyOffset, 64).split('\0').first;
      Strings[Key] = slice(File, Record.Value, "a string");
    }
    return Strings;
  }

  void readVersion2(ArrayRef<Entry> Entries) {
    Result.Version = 2;
    std::map<uint64_t, Module> Modules;
    for (const Entry &Item : Entries) {
      StringMap<StringRef> Strings = stringsOf(Item);
      StringRef Role = Strings["role"];
      StringRef Bytes = slice(File, Item.Bytes, "an entry's data");
      uint64_t Index = 0;
      if (Role == "global_metadata") {
        if (std::exchange(GlobalMetadata, Bytes))
          damaged("it has two entries of global metadata");
      } else if (Strings["am_index"].getAsInteger(10, Index)) {
        damaged("an entry lacks its module's index");
      } else if (Role == "am_metadata") {
        if (std::exchange(Modules[Index].Metadata, Bytes))
          damaged("a module has two entries of metadata");
      } else if (Role == "ir" || Role == "native") {
        StringRef Metadata =
            slice(Bytes, {8, front<uint64_t>(Bytes, "a binary's metadata")},
                  "a binary's metadata");
        Modules[Index].Binaries.push_back(
            {Metadata, Bytes.substr(8 + Metadata.size()), Strings["triple"]});
      } else {
        damaged("an entry has an unknown role");
      }
    }
    for (const auto &[Index, Found] : Modules) {
      if (Index != Result.Modules.size() || !Found.Metadata)
        return damaged("module " + Twine(Result.Modules.size()) +
                       " has no metadata");
      addModule(Found);
    }
  }

  void addModule(const Module &Found) {
    Sum.add(*Found.Metadata);
    PropertySets Shared = properties(*Found.Metadata);
    AbstractModule &Images = Result.Modules.emplace_back();
    for (const Binary &Each : Found.Binaries)
      if (spend(Found.Metadata->size()) &&
          isWithin(limits::Images, ++ImageCount))
        Images.push_back(imageOf(Each, Shared));
  }

  DeviceImage imageOf(const Binary &Found, const PropertySets &Shared) {
    Sum.add(Found.Metadata);
    Sum.add(Found.Code);
    DeviceImage Image;
    Image.Code = SharedBytes(Found.Code.str());
    // DPC++ files some native code as SPIR-V, so the type is not trusted.
    Image.Format = detectFormat(Found.Code);
    Image.Properties = Shared;
    StringRef Triple = Found.Triple;
    PropertySets Own = properties(Found.Metadata);
    for (const auto &[Name, Set] : Own) {
      if (Name == IrSet || Name == NativeSet) {
        Triple = findBytes(Set, "target").value_or(Triple);
      } else if (Name == OptionsSet) {
        Image.CompileOptions = findBytes(Set, "compile").value_or("");
        Image.LinkOptions = findBytes(Set, "link").value_or("");
      } else {
        Image.Properties[Name] = Set;
      }
    }
    Triple.consume_back(TripleSuffix);
    Image.Target = Triple;
    Image.Entries = keysOf(findSet(Image.Properties, KernelNamesSet));
    return Image;
  }

  void readGlobalMetadata() {
    PropertySets Sets = properties(GlobalMetadata.value_or(""));
    std::optional<uint32_t> State =
        findInteger(findSet(Sets, GlobalSet), "state");
    if (!State || *State > uint32_t(BundleState::Executable))
      return damaged("it has no valid state");
    Result.State = BundleState(*State);
    if (!Sets.contains(FileSet))
      return;
    if (Error Newer = checkVersion(Sets[FileSet], FileSetVersion))
      fail(toString(std::move(Newer)));
    if (findBytes(Sets[FileSet], "checksum") != Sum.str())
      damaged("its checksum is wrong");
  }

  StringRef File;
  uint64_t Budget;
  uint64_t ImageCount = 0;
  std::optional<StringRef> GlobalMetadata;
  Checksum Sum;
  Syclbin Result;
  std::string Failure;
};

} // namespace

StringRef stateName(BundleState State) {
  constexpr StringLiteral Names[] = {"input", "object", "executable"};
  return Names[unsigned(State)];
}

bool isSyclbin(StringRef Bytes) { return startsWith(Bytes, EnvelopeMagic); }

Expected<Syclbin> readSyclbin(StringRef Bytes) {
  return SyclbinReader(Bytes).read();
}

} // namespace lanewise

#include "formats/Syclbin.h"
#include "formats/SyclbinLayout.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace lanewise {
namespace {

using namespace syclbin;

template <typename T> void append(std::string &Out, ArrayRef<T> Items) {
  Out.append(reinterpret_cast<const char *>(Items.data()),
             Items.size() * sizeof(T));
}

void padTo8(std::string &Out) { Out.resize(alignTo(Out.size(), 8)); }

bool isSpirV(const DeviceImage &Image) {
  return detectFormat(Image.Code.ref()) == ImageFormat::SpirV;
}

/// The first image's sets are the module's, so each image keeps only the rest.
std::string binaryMetadata(const DeviceImage &Image, const PropertySets &Shared,
                           bool IsIr) {
  PropertySets Sets;
  PropertySet &Standard = Sets[IsIr ? IrSet : NativeSet];
  if (IsIr)
    Standard["type"] = isSpirV(Image) ? SpirVType : PortableIrType;
  else
    Standard["arch"] = ByteArray{};
  Standard["target"] = ByteArray{Image.Target + TripleSuffix};
  if (!Image.CompileOptions.empty())
    Sets[OptionsSet]["compile"] = ByteArray{Image.CompileOptions};
  if (!Image.LinkOptions.empty())
    Sets[OptionsSet]["link"] = ByteArray{Image.LinkOptions};
  for (const auto &[Name, Set] : Image.Properties)
    if (!Shared.contains(Name) || !equal(Set, findSet(Shared, Name)))
      Sets[Name] = Set;
  return printPropertySets(Sets);
}

class PayloadWriter {
public:
  explicit PayloadWriter(const Syclbin &Contents) : State(Contents.State) {
    // DPC++ reads every IR module as SPIR-V, but skips foreign native images.
    bool ForDpcpp = any_of(Contents.Modules, [](const AbstractModule &Module) {
      return any_of(Module, isSpirV);
    });
    for (const AbstractModule &Module : Contents.Modules)
      add(Module, /*PortableIsIr=*/!ForDpcpp);
  }

  std::string write() {
    PayloadHeader Header{};
    Header.Magic = PayloadMagic;
    Header.Version = 1;
    Header.ModuleCount = Modules.size();
    Header.IrCount = Ir.size();
    Header.NativeCount = Native.size();
    Header.Metadata = put(MetadataTable, globalMetadata());

    std::string Headers;
    for (auto &[Module, Metadata] : Modules) {
      Module.Metadata = put(MetadataTable, Metadata);
      append<ModuleHeader>(Headers, Module);
    }
    for (const Binary &Each : concat<Binary>(Ir, Native))
      append<BinaryHeader>(Headers,
                           BinaryHeader{put(MetadataTable, Each.Metadata),
                                        put(BinaryTable, Each.Code)});
    Header.MetadataTableSize = MetadataTable.size();
    Header.BinaryTableSize = BinaryTable.size();
    padTo8(MetadataTable);
    padTo8(BinaryTable);

    std::string Payload;
    append<PayloadHeader>(Payload, Header);
    return Payload + Headers + MetadataTable + BinaryTable;
  }

private:
  struct Binary {
    std::string Metadata;
    StringRef Code;
  };

  static Extent put(std::string &Table, StringRef Item) {
    Table += Item;
    return {Table.size() - Item.size(), Item.size()};
  }

  void add(const AbstractModule &Module, bool PortableIsIr) {
    PropertySets Shared =
        Module.empty() ? PropertySets() : Module[0].Properties;
    ModuleHeader Header{{}, 0, uint32_t(Ir.size()), 0, uint32_t(Native.size())};
    for (const DeviceImage &Image : Module) {
      bool IsIr =
          isSpirV(Image) || (PortableIsIr && Image.Target == PortableTarget);
      Binary &Added = (IsIr ? Ir : Native).emplace_back();
      Added = {binaryMetadata(Image, Shared, IsIr), Image.Code.ref()};
      ++(IsIr ? Header.IrCount : Header.NativeCount);
      Sum.add(Added.Metadata);
      Sum.add(Added.Code);
    }
    Sum.add(Modules.emplace_back(Header, printPropertySets(Shared)).second);
  }

  std::string globalMetadata() const {
    PropertySets Sets;
    Sets[GlobalSet]["state"] = uint32_t(State);
    Sets[FileSet]["version"] = FileSetVersion;
    Sets[FileSet]["checksum"] = ByteArray{Sum.str()};
    return printPropertySets(Sets);
  }

  BundleState State;
  std::vector<std::pair<ModuleHeader, std::string>> Modules;
  std::vector<Binary> Ir, Native;
  std::string MetadataTable, BinaryTable;
  Checksum Sum;
};

} // namespace

std::string writeSyclbin(const Syclbin &Contents) {
  std::string Payload = PayloadWriter(Contents).write();
  constexpr uint64_t StringOffset = sizeof(Envelope) + sizeof(Entry);
  constexpr uint64_t PayloadOffset = StringOffset + 8;
  std::string File;
  append<Envelope>(File,
                   Envelope{EnvelopeMagic, 1, PayloadOffset + Payload.size(),
                            sizeof(Envelope), sizeof(Entry)});
  append<Entry>(File, Entry{ImageKind, OffloadKind, 0, StringOffset, 0,
                            Extent{PayloadOffset, Payload.size()}});
  File.resize(PayloadOffset);
  return File + Payload;
}

} // namespace lanewise

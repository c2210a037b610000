// Lays out an ELF file's data as a loader would, so that the pointers in its
// descriptors can be followed.
#include "offload-wrapper/Unwrap.h"

#include "formats/Descriptor.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"

using namespace llvm;

namespace lanewise {
namespace {

using ElfFile = object::ELF64LEFile;
using Section = ElfFile::Elf_Shdr;

class ElfLayout {
public:
  ElfLayout(const ElfFile &File, ArrayRef<Section> Sections)
      : File(File), Sections(Sections),
        IsLinked(File.getHeader().e_type != ELF::ET_REL) {}

  Expected<std::vector<DeviceImage>> images() {
    std::vector<RawRange> Tables;
    for (const Section &Each : Sections) {
      Expected<StringRef> Name = File.getSectionName(Each);
      if (!Name)
        return Name.takeError();
      if (*Name == DescriptorSection)
        Tables.push_back({addressOf(Each), addressOf(Each) + Each.sh_size});
    }
    std::vector<DeviceImage> Images;
    if (Tables.empty())
      return Images;
    for (const Section &Each : Sections)
      if (Error Failure = Each.sh_type == ELF::SHT_RELA ? addRelocations(Each)
                                                        : addRegion(Each))
        return Failure;
    for (RawRange Table : Tables) {
      Expected<std::vector<DeviceImage>> Found = readDescriptors(Space, Table);
      if (!Found)
        return Found.takeError();
      llvm::move(*Found, std::back_inserter(Images));
    }
    return Images;
  }

private:
  /// An object's sections have no addresses yet, so their offsets serve.
  uint64_t addressOf(const Section &Which) const {
    return IsLinked ? Which.sh_addr : Which.sh_offset;
  }

  static bool isData(const Section &Which) {
    return Which.sh_type == ELF::SHT_PROGBITS && Which.sh_size &&
           (Which.sh_flags & ELF::SHF_ALLOC);
  }

  Error addRegion(const Section &Which) {
    if (!isData(Which))
      return Error::success();
    Expected<ArrayRef<uint8_t>> Bytes = File.getSectionContents(Which);
    if (!Bytes)
      return Bytes.takeError();
    Space.Regions[addressOf(Which)] = toStringRef(*Bytes);
    return Error::success();
  }

  Error addRelocations(const Section &Table) {
    if (Table.sh_link >= Sections.size() || Table.sh_info >= Sections.size())
      return createStringError("a relocation section is damaged");
    const Section &Patched = Sections[Table.sh_info];
    if (IsLinked ? !(Table.sh_flags & ELF::SHF_ALLOC) : !isData(Patched))
      return Error::success();
    Expected<ElfFile::Elf_Rela_Range> Relocations = File.relas(Table);
    if (!Relocations)
      return Relocations.takeError();
    uint64_t Base = IsLinked ? 0 : addressOf(Patched);
    for (const ElfFile::Elf_Rela &Relocation : *Relocations) {
      uint32_t Type = Relocation.getType(/*isMips64EL=*/false);
      if (Type != ELF::R_X86_64_RELATIVE && Type != ELF::R_X86_64_64)
        continue;
      Expected<uint64_t> Symbol = symbolOf(Relocation, Sections[Table.sh_link]);
      if (!Symbol)
        return Symbol.takeError();
      Space.Relocations[Base + Relocation.r_offset] =
          *Symbol + Relocation.r_addend;
    }
    return Error::success();
  }

  Expected<uint64_t> symbolOf(const ElfFile::Elf_Rela &Relocation,
                              const Section &Symbols) {
    Expected<const ElfFile::Elf_Sym *> Found =
        File.getRelocationSymbol(Relocation, &Symbols);
    if (!Found)
      return Found.takeError();
    const ElfFile::Elf_Sym *Symbol = *Found;
    if (!Symbol || IsLinked)
      return Symbol ? uint64_t(Symbol->st_value) : 0;
    if (Symbol->st_shndx == ELF::SHN_XINDEX && ExtendedIndices.empty())
      if (Error Failure = readExtendedIndices())
        return Failure;
    Expected<const Section *> Home =
        File.getSection(*Symbol, &Symbols, ExtendedIndices);
    if (!Home)
      return Home.takeError();
    return *Home ? addressOf(**Home) + Symbol->st_value : 0;
  }

  Error readExtendedIndices() {
    for (const Section &Each : Sections)
      if (Each.sh_type == ELF::SHT_SYMTAB_SHNDX)
        return File.getSHNDXTable(Each).moveInto(ExtendedIndices);
    return Error::success();
  }

  const ElfFile &File;
  ArrayRef<Section> Sections;
  bool IsLinked;
  ArrayRef<ElfFile::Elf_Word> ExtendedIndices;
  AddressSpace Space;
};

} // namespace

Expected<std::vector<DeviceImage>> unwrapElf(MemoryBufferRef Buffer) {
  Expected<ElfFile> File = ElfFile::create(Buffer.getBuffer());
  if (!File)
    return File.takeError();
  if (!File->getHeader().checkMagic() ||
      File->getHeader().e_machine != ELF::EM_X86_64)
    return createStringError("not an x86-64 ELF file");
  Expected<ArrayRef<Section>> Sections = File->sections();
  if (!Sections)
    return Sections.takeError();
  return ElfLayout(*File, *Sections).images();
}

} // namespace lanewise

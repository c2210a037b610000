#include "tools/lanewise/FileContents.h"

#include "formats/Compression.h"
#include "formats/FileTable.h"
#include "offload-wrapper/Unwrap.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Object/Archive.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace lanewise {
namespace {

/// Empty if it is no host code.
StringRef hostFileKind(StringRef Bytes) {
  switch (identify_magic(Bytes)) {
  case file_magic::bitcode:
    return "bitcode";
  case file_magic::elf_relocatable:
    return "object";
  // A position-independent program has the same ELF type as a library.
  case file_magic::elf_executable:
  case file_magic::elf_shared_object:
    return "program or shared library";
  default:
    return "";
  }
}

Error addHostImages(MemoryBufferRef File, StringRef Member,
                    FileContents &Contents) {
  Expected<std::vector<DeviceImage>> Images =
      hostFileKind(File.getBuffer()) == "bitcode" ? unwrapBitcode(File)
                                                  : unwrapElf(File);
  if (!Images)
    return Images.takeError();
  for (DeviceImage &Image : *Images) {
    // The member of a thin archive is in a buffer that the archive owns.
    Image.Code = Image.Code.copy();
    Image.Manifest = Image.Manifest.copy();
    Contents.Images.push_back({std::move(Image), Member.str(), std::nullopt});
  }
  return Error::success();
}

Error addMember(const object::Archive::Child &Child, FileContents &Contents) {
  Expected<MemoryBufferRef> Member = Child.getMemoryBufferRef();
  if (!Member)
    return Member.takeError();
  if (hostFileKind(Member->getBuffer()).empty())
    return Error::success();
  // An archive aligns its members to two bytes, and ELF needs eight.
  StringRef Name = Member->getBufferIdentifier();
  auto Aligned = MemoryBuffer::getMemBufferCopy(Member->getBuffer(), Name);
  if (Error Failure = addHostImages(*Aligned, Name, Contents))
    return createFileError(Name, std::move(Failure));
  return Error::success();
}

Error addArchive(MemoryBufferRef File, FileContents &Contents) {
  auto Archive = object::Archive::create(File);
  if (!Archive)
    return Archive.takeError();
  Error Damage = Error::success();
  for (const object::Archive::Child &Child : (*Archive)->children(Damage))
    if (Error Failure = addMember(Child, Contents))
      return joinErrors(std::move(Failure), std::move(Damage));
  return Damage;
}

Error addSyclbin(MemoryBufferRef File, FileContents &Contents) {
  Expected<Syclbin> Read = readSyclbin(File.getBuffer());
  if (!Read)
    return Read.takeError();
  Contents.State = Read->State;
  Contents.Version = Read->Version;
  for (auto [Index, Module] : enumerate(Read->Modules))
    for (DeviceImage &Image : Module)
      Contents.Images.push_back({std::move(Image), "", Index});
  return Error::success();
}

Error addImages(MemoryBufferRef File, FileContents &Contents) {
  if (isSyclbin(File.getBuffer())) {
    Contents.Kind = "SYCLBIN";
    return addSyclbin(File, Contents);
  }
  if (identify_magic(File.getBuffer()) == file_magic::archive) {
    Contents.Kind = "archive";
    return addArchive(File, Contents);
  }
  Contents.Kind = hostFileKind(File.getBuffer());
  if (Contents.Kind.empty())
    return createStringError(
        "not an object, archive, library, program or SYCLBIN file");
  return addHostImages(File, "", Contents);
}

StringRef extensionFor(StringRef Code) {
  switch (detectFormat(Code)) {
  case ImageFormat::Native:
    return ".so";
  case ImageFormat::SpirV:
    return ".spv";
  case ImageFormat::Bitcode:
    return ".bc";
  default:
    return ".bin";
  }
}

} // namespace

Expected<FileContents> readContents(MemoryBufferRef File) {
  FileContents Contents;
  if (Error Failure = addImages(File, Contents))
    return Failure;
  return Contents;
}

Error extractImages(ArrayRef<FoundImage> Images, StringRef Folder) {
  // Gathered first, so that a damaged image leaves nothing behind.
  std::vector<std::pair<std::string, std::string>> Files;
  auto Add = [&](const Twine &Name, StringRef Bytes) {
    return Files.emplace_back((Folder + "/" + Name).str(), Bytes).first;
  };
  std::vector<FileTableRow> Rows;
  for (auto [Index, Image] : enumerate(Images)) {
    Expected<SharedBytes> Code = decompress(Image.Code);
    if (!Code)
      return Code.takeError();
    if (Code->ref().empty())
      continue;
    std::string Stem = utostr(Index) + "-" + Image.Target.substr(0, 64);
    std::replace_if(
        Stem.begin(), Stem.end(),
        [](char Character) { return !isAlnum(Character) && Character != '-'; },
        '_');
    StringRef Manifest = Image.Manifest.ref();
    Rows.push_back({Add(Stem + extensionFor(Code->ref()), Code->ref()),
                    Add(Stem + ".prop", printPropertySets(Image.Properties)),
                    Add(Stem + ".sym", printNameList(Image.Entries)),
                    Manifest.empty() ? "" : Add(Stem + ".mnf", Manifest)});
  }
  Add("images.table", printFileTable(Rows));

  if (std::error_code Failure = sys::fs::create_directories(Folder))
    return createFileError(Folder, Failure);
  for (auto [Index, File] : enumerate(Files)) {
    Error Failure = writeToOutput(File.first, [&](raw_ostream &Out) {
      Out << File.second;
      return Error::success();
    });
    if (!Failure)
      continue;
    for (const auto &Written : ArrayRef(Files).take_front(Index))
      std::ignore = sys::fs::remove(Written.first);
    return Failure;
  }
  return Error::success();
}

} // namespace lanewise

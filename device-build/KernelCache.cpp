#include "device-build/KernelCache.h"

#include "device-build/FileHandle.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

#include <fcntl.h>
#include <unistd.h>

using namespace llvm;
namespace fs = sys::fs;

namespace lanewise {
namespace {

constexpr StringLiteral FormatTag = "lanewise-cache-1";
constexpr StringLiteral EntrySuffix = ".so";
constexpr StringLiteral PartialSuffix = ".partial";
constexpr StringLiteral LimitName = "limit";
/// Listing the folder is slow, so it is done about this often for each limit's
/// worth of bytes that are stored.
constexpr uint64_t ChecksPerLimit = 64;

/// Its length depends only on the key.
std::string trailer(StringRef Key, StringRef Code) {
  return (FormatTag + Key +
          utohexstr(xxh3_64bits(Code), /*LowerCase=*/true, /*Width=*/16))
      .str();
}

bool othersCanWrite(const fs::file_status &Status) {
  return Status.permissions() & (fs::group_write | fs::others_write);
}

bool isPrivate(const fs::file_status &Status) {
  return Status.getUser() == geteuid() && !othersCanWrite(Status);
}

/// Many systems give each user a group of the same number, and let it write.
bool isOnlySharedWithOwnGroup(const fs::file_status &Status) {
  return !(Status.permissions() & fs::others_write) &&
         Status.getGroup() == getegid() && getegid() == geteuid();
}

/// Whether only this user, or root, can change where a real path leads.
bool isStable(StringRef Path) {
  for (; !Path.empty(); Path = sys::path::parent_path(Path)) {
    fs::file_status Status;
    if (fs::status(Path, Status) ||
        (Status.getUser() != geteuid() && Status.getUser() != 0) ||
        (othersCanWrite(Status) && !isOnlySharedWithOwnGroup(Status) &&
         !(Status.permissions() & fs::sticky_bit)))
      return false;
  }
  return true;
}

struct StoredFile {
  std::string Path;
  uint64_t Size;
  sys::TimePoint<> LastUse;
};

/// With what killed writers have left.
std::vector<StoredFile> listFiles(StringRef Folder) {
  std::vector<StoredFile> Files;
  std::error_code Failure;
  for (fs::directory_iterator Next(Folder, Failure), End;
       !Failure && Next != End; Next.increment(Failure)) {
    StringRef Suffix = sys::path::extension(Next->path());
    ErrorOr<fs::basic_file_status> Status = Next->status();
    if (Status && (Suffix == EntrySuffix || Suffix == PartialSuffix))
      Files.push_back({Next->path(), Status->getSize(),
                       std::max(Status->getLastAccessedTime(),
                                Status->getLastModificationTime())});
  }
  return Files;
}

} // namespace

std::optional<std::string> KernelCache::defaultRoot() {
  static constexpr std::pair<StringLiteral, StringLiteral> Places[] = {
      {"SYCL_CACHE_DIR", ""},
      {"XDG_CACHE_HOME", "/lanewise"},
      {"HOME", "/.cache/lanewise"}};
  for (auto [Variable, Below] : Places)
    if (auto Value = sys::Process::GetEnv(Variable); Value && !Value->empty())
      return *Value + Below.str();
  return std::nullopt;
}

KernelCache::KernelCache(StringRef Root)
    : Folder((Root + "/kernels-" + Twine(geteuid())).str()) {}

std::string KernelCache::pathOf(const Twine &Name) const {
  return (Folder + "/" + Name).str();
}

Error KernelCache::checkFolder() const {
  fs::file_status Status;
  if (std::error_code Failure = fs::status(Folder, Status, /*Follow=*/false))
    return createFileError(Folder, Failure);
  if (!fs::is_directory(Status) || !isPrivate(Status))
    return createStringError("'" + Folder + "' is not private to this user");
  return Error::success();
}

Expected<KernelCache::Entry> KernelCache::load(StringRef Key) const {
  SmallString<128> Path;
  if (fs::real_path(pathOf(Key + EntrySuffix), Path))
    return createStringError("there is no entry");
  if (Error Failure = checkFolder())
    return Failure;
  // Decided first, so that the path still leads to the file that is checked.
  bool IsStable = isStable(Path);
  FileHandle File(open(Path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  fs::file_status Status;
  if (fs::status(File.number(), Status) || !fs::is_regular_file(Status) ||
      Status.getSize() > DefaultLimit)
    return createStringError("the entry cannot be read");
  if (!isPrivate(Status))
    return createStringError("another user could have written the entry");

  auto Bytes = MemoryBuffer::getOpenFile(File.number(), Path, Status.getSize(),
                                         /*RequiresNullTerminator=*/false);
  if (!Bytes)
    return errorCodeToError(Bytes.getError());
  StringRef Whole = (*Bytes)->getBuffer();
  StringRef Code =
      Whole.drop_back(std::min(Whole.size(), trailer(Key, "").size()));
  if (Whole.substr(Code.size()) != trailer(Key, Code))
    return createStringError("the entry is damaged");
  return Entry{std::move(*Bytes), Code, IsStable ? std::string(Path) : ""};
}

// Not writeToOutput, which installs signal handlers.
Error KernelCache::publish(const Twine &Name, StringRef Bytes) const {
  if (std::error_code Failure = fs::create_directories(
          Folder, /*IgnoreExisting=*/true, fs::owner_all))
    return createFileError(Folder, Failure);
  if (Error Failure = checkFolder())
    return Failure;
  std::string Partial = pathOf("XXXXXX" + PartialSuffix);
  FileHandle File(mkostemps(Partial.data(), PartialSuffix.size(), O_CLOEXEC));
  if (File.number() < 0)
    return createFileError(Folder, errnoAsErrorCode());
  Error Failure = File.write(Bytes);
  if (!Failure)
    Failure = errorCodeToError(fs::rename(Partial, pathOf(Name)));
  if (!Failure)
    return Error::success();
  std::ignore = fs::remove(Partial);
  return createFileError(Folder, std::move(Failure));
}

Error KernelCache::store(StringRef Key, StringRef Code) const {
  uint64_t Limit = limit();
  std::string Bytes = Code.str() + trailer(Key, Code);
  if (Bytes.size() > Limit)
    return createStringError("the entry is larger than the cache's limit");
  // The key is a hash, so this holds with the right probability.
  if (xxh3_64bits(Key) % (Limit / ChecksPerLimit + 1) < Bytes.size())
    if (Error Failure = shrinkTo(Limit - Bytes.size()))
      return Failure;
  return publish(Key + EntrySuffix, Bytes);
}

KernelCache::Usage KernelCache::usage() const {
  Usage Total;
  for (const StoredFile &File : listFiles(Folder)) {
    Total.Entries += File.Path.ends_with(EntrySuffix);
    Total.Bytes += File.Size;
  }
  return Total;
}

uint64_t KernelCache::limit() const {
  // Anything else, such as a pipe, could block.
  if (!fs::is_regular_file(pathOf(LimitName)))
    return DefaultLimit;
  auto File = MemoryBuffer::getFile(pathOf(LimitName));
  uint64_t Bytes = 0;
  if (!File || (*File)->getBuffer().trim().getAsInteger(10, Bytes))
    return DefaultLimit;
  return Bytes;
}

Error KernelCache::setLimit(uint64_t Bytes) const {
  if (Error Failure = publish(LimitName, utostr(Bytes) + "\n"))
    return Failure;
  return shrinkTo(Bytes);
}

// Not pruneCache, which prints warnings and can end the process.
Error KernelCache::shrinkTo(uint64_t Bytes) const {
  std::vector<StoredFile> Files = listFiles(Folder);
  if (Error Failure = Files.empty() ? Error::success() : checkFolder())
    return Failure;
  sort(Files, [](const StoredFile &A, const StoredFile &B) {
    return A.LastUse > B.LastUse;
  });
  uint64_t Total = 0;
  for (const StoredFile &File : Files)
    if ((Total += File.Size) > Bytes || !Bytes)
      if (std::error_code Failure = fs::remove(File.Path))
        return createFileError(File.Path, Failure);
  return Error::success();
}

} // namespace lanewise

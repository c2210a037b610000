#include "device-build/FileHandle.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace lanewise {

FileHandle::~FileHandle() {
  if (Number >= 0)
    close(Number);
}

Expected<FileHandle> FileHandle::inMemory(StringRef Contents) {
  FileHandle Lowest(memfd_create("lanewise", MFD_CLOEXEC));
  // A program may have closed its standard streams, but their numbers keep
  // their meaning in a child.
  FileHandle File(Lowest.Number < 0 ? -1
                                    : fcntl(Lowest.Number, F_DUPFD_CLOEXEC,
                                            STDERR_FILENO + 1));
  if (File.Number < 0)
    return createStringError("cannot create a file in memory: " +
                             errnoAsErrorCode().message());
  if (Error Failure = File.write(Contents))
    return Failure;
  return File;
}

std::string FileHandle::path() const {
  return "/proc/self/fd/" + std::to_string(Number);
}

Expected<std::string> FileHandle::readAll() const {
  SmallString<0> Bytes;
  lseek(Number, 0, SEEK_SET);
  if (Error Failure = sys::fs::readNativeFileToEOF(Number, Bytes))
    return Failure;
  return std::string(Bytes);
}

Error FileHandle::write(StringRef Bytes) const {
  raw_fd_ostream Out(Number, /*shouldClose=*/false, /*unbuffered=*/true);
  Out << Bytes;
  std::error_code Failure = Out.error();
  Out.clear_error();
  return errorCodeToError(Failure);
}

} // namespace lanewise

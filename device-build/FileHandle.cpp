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

FileHandle FileHandle::pastStandardStreams(int Number) {
  FileHandle Given(Number);
  if (Number < 0 || Number > STDERR_FILENO)
    return Given;
  return FileHandle(fcntl(Number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
}

Expected<FileHandle> FileHandle::inMemory(StringRef Contents) {
  FileHandle File = pastStandardStreams(memfd_create("lanewise", MFD_CLOEXEC));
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

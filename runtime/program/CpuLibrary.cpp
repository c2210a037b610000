#include "runtime/program/CpuLibrary.h"

#include "device-build/FileHandle.h"
#include "formats/Compression.h"
#include "runtime/program/OrFail.h"

#include <atomic>
#include <dlfcn.h>
#include <fcntl.h>
#include <mutex>
#include <unistd.h>

using namespace llvm;

namespace lanewise {
namespace {

constexpr int LoadFlags = RTLD_NOW | RTLD_LOCAL;

/// The loader takes a path that it has seen for the same library, and numbers
/// of descriptors come back. So each load spells its path in a new way. It
/// names the process, since `self` would be wrong in a debugger.
///
/// A symbolizer may open the path much later. Going by way of `Proc`, it then
/// leads nowhere, and not to a pipe that has taken the file's number.
std::string freshPath(const FileHandle &Proc, const FileHandle &File) {
  static std::atomic<uint64_t> Loads;
  std::string Descriptors = "/" + std::to_string(getpid()) + "/fd/";
  std::string Path =
      "/proc" + Descriptors + std::to_string(Proc.number()) + Descriptors;
  for (uint64_t Bits = ++Loads; Bits; Bits /= 2)
    Path += Bits % 2 ? "./" : "/";
  return Path + std::to_string(File.number());
}

} // namespace

CpuLibrary CpuLibrary::separate(const SharedBytes &Code) {
  SharedBytes Image = orFail(sycl::errc::invalid, decompress(Code));
  FileHandle File =
      orFail(sycl::errc::build, FileHandle::inMemory(Image.ref()));
  FileHandle Proc(open("/proc", O_PATH | O_CLOEXEC));
  if (void *Handle = dlopen(freshPath(Proc, File).c_str(), LoadFlags))
    return CpuLibrary(Handle);
  fail(sycl::errc::build, Twine("cannot load native code: ") + dlerror());
}

CpuLibrary CpuLibrary::shared(const SharedBytes &Code) {
  static std::mutex Lock;
  static auto &Loaded = *new StringMap<void *>;
  std::string Hash = contentHash(Code.ref());
  if (std::lock_guard Guard(Lock); void *Handle = Loaded.lookup(Hash))
    return CpuLibrary(Handle);
  // Not under the lock: the loader has its own, and runs constructors with it.
  CpuLibrary Library = separate(Code);
  std::lock_guard Guard(Lock);
  Loaded[Hash] = Library.Handle;
  return Library;
}

std::optional<CpuLibrary> CpuLibrary::fromFile(const std::string &Path) {
  if (void *Handle = dlopen(Path.c_str(), LoadFlags))
    return CpuLibrary(Handle);
  return std::nullopt;
}

void *CpuLibrary::find(const Twine &Symbol) const {
  return dlsym(Handle, Symbol.str().c_str());
}

} // namespace lanewise

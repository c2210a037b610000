#include "runtime/program/CachedBuild.h"

#include "device-build/KernelCache.h"
#include "device-build/Trace.h"
#include "runtime/program/OrFail.h"

#include "llvm/Support/FileSystem.h"

#include <atomic>
#include <climits>
#include <cstdlib>
#include <dlfcn.h>

using namespace llvm;

namespace lanewise {
namespace {

std::string compilerPath() {
  StringRef Path = secure_getenv("LANEWISE_DEVICE_COMPILER");
  return Path.empty() ? toolPath("lanewise-device-compiler") : Path.str();
}

std::optional<KernelCache> openCache() {
  std::optional<std::string> Root = KernelCache::defaultRoot();
  if (Root && StringRef(std::getenv("SYCL_CACHE_PERSISTENT")) != "0")
    return KernelCache(*Root);
  trace(Root ? "the cache is off" : "the cache is off: HOME is not set");
  return std::nullopt;
}

/// A program with one or two builds leaves no process behind. SPIR-V would gain
/// little, since the driver's own build takes far longer.
bool wantsResidentCompiler(const CompileJob &Job) {
  static std::atomic<unsigned> Builds;
  return !Job.Device.usesSpirv() && ++Builds > 2;
}

} // namespace

std::string toolPath(StringRef Name) {
  Dl_info Unused;
  void *Runtime = nullptr;
  dladdr1(reinterpret_cast<void *>(&compilerPath), &Unused, &Runtime,
          RTLD_DL_LINKMAP);
  // Absolute, so it still holds after the program has changed directory.
  char Folder[PATH_MAX];
  if (dlinfo(Runtime, RTLD_DI_ORIGIN, Folder))
    fail(sycl::errc::build, Twine("cannot locate liblanewise: ") + dlerror());
  return (Twine(Folder) + "/../bin/" + Name).str();
}

std::string toolVersion(const std::string &Path) {
  sys::fs::file_status Status;
  if (std::error_code Failure = sys::fs::status(Path, Status))
    fail(sycl::errc::build, "cannot find the device compiler '" + Path +
                                "': " + Failure.message());
  auto Time = Status.getLastModificationTime().time_since_epoch().count();
  return LANEWISE_VERSION " " + std::to_string(Status.getSize()) + " " +
         std::to_string(Time);
}

CpuLibrary BuiltCode::load() const {
  if (auto Library = Path.empty() ? std::nullopt : CpuLibrary::fromFile(Path))
    return *Library;
  return CpuLibrary::shared(Bytes);
}

BuiltCode cachedOr(const std::string &Key, function_ref<std::string()> Build) {
  std::optional<KernelCache> Cache = openCache();
  if (Cache) {
    Expected<KernelCache::Entry> Entry = Cache->load(Key);
    if (Entry) {
      trace("cache hit: " + Key);
      return {SharedBytes(Entry->Code.str()), Entry->StablePath};
    }
    trace("cache miss: " + Key + ": " + toString(Entry.takeError()));
  }

  BuiltCode Built{SharedBytes(Build()), ""};
  if (!Cache)
    return Built;
  if (Error Failure = Cache->store(Key, Built.Bytes.ref()))
    trace("not cached: " + toString(std::move(Failure)));
  else if (auto Entry = expectedToOptional(Cache->load(Key)))
    Built.Path = Entry->StablePath;
  return Built;
}

BuiltCode buildCached(const CompileJob &Job) {
  std::string Compiler = compilerPath();
  std::string Version = toolVersion(Compiler);
  return cachedOr(hashOfParts({Version, Job.fingerprint()}), [&] {
    trace("running the device compiler");
    return orFail(sycl::errc::build,
                  wantsResidentCompiler(Job)
                      ? compileResidently(Compiler, Version, Job)
                      : compileForDevice(Compiler, Job));
  });
}

} // namespace lanewise

#include "runtime/program/Importer.h"

#include "device-build/Trace.h"
#include "runtime/program/CachedBuild.h"
#include "runtime/program/OrFail.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

#include <mutex>

using namespace llvm;

namespace lanewise {
namespace {

/// Older ones cannot read today's SPIR-V, and we cannot read newer bitcode.
constexpr unsigned OldestTranslator = 19, NewestTranslator = 22;

/// Never freed, like the code that refers to it.
void *allocateVariable(size_t Bytes, StringRef InitialValue) {
  static std::mutex Lock;
  static BumpPtrAllocator &Storage = *new BumpPtrAllocator;
  std::lock_guard Guard(Lock);
  constexpr size_t WidestVector = 128;
  auto *Variable = static_cast<char *>(Storage.Allocate(Bytes, WidestVector));
  std::fill(copy(InitialValue.take_front(Bytes), Variable), Variable + Bytes,
            0);
  return Variable;
}

} // namespace

Expected<std::string> findTranslator() {
  if (StringRef Path = secure_getenv("LANEWISE_LLVM_SPIRV"); !Path.empty()) {
    if (sys::fs::can_execute(Path))
      return Path.str();
    return createStringError("LANEWISE_LLVM_SPIRV names '" + Path +
                             "', which is not a program");
  }
  for (unsigned Version :
       reverse(seq_inclusive(OldestTranslator, NewestTranslator))) {
    std::string Name = "llvm-spirv-" + std::to_string(Version);
    if (std::string Beside = toolPath(Name); sys::fs::can_execute(Beside))
      return Beside;
    if (ErrorOr<std::string> OnPath = sys::findProgramByName(Name))
      return *OnPath;
  }
  return createStringError(
      "reading SPIR-V needs SPIRV-LLVM-Translator 19 to 22; install the "
      "package llvm-spirv-19 from your distribution or from conda-forge, and "
      "put it on PATH or name it in LANEWISE_LLVM_SPIRV");
}

ImportResult importCached(ImportJob Job) {
  std::string Tool = toolPath("lanewise-import");
  if (Job.Language == SourceLanguage::SpirV)
    Job.Helper = orFail(sycl::errc::build, findTranslator());
  if (Job.Language == SourceLanguage::Sycl)
    Job.Helper = toolPath("lanewise++");
  std::string Key =
      hashOfParts({toolVersion(Tool), Job.encode(),
                   Job.Helper.empty() ? "" : toolVersion(Job.Helper)});

  std::optional<ImportResult> Fresh;
  auto Import = [&] {
    trace("running the importer");
    Fresh = orFail(sycl::errc::build, runImport(Tool, Job));
    if (!Fresh->Image)
      fail(Fresh->HasBadFlag ? sycl::errc::invalid : sycl::errc::build,
           Fresh->Log);
    return Fresh->encode();
  };
  BuiltCode Entry = cachedOr(Key, Import);
  if (!Fresh) {
    ImportResult Kept =
        orFail(sycl::errc::build, ImportResult::decode(Entry.Bytes.ref()));
    if (!Kept.ReadsFiles)
      return Kept;
    trace("the source includes files from the disk, which may have changed");
    Import();
  }
  return std::move(*Fresh);
}

std::shared_ptr<LoadedModule> loadModule(AbstractModule Images) {
  auto Module = std::make_shared<LoadedModule>(
      orFail(sycl::errc::invalid, makeModule(std::move(Images))));
  append_range(Module->OwnKernels, seq<unsigned>(Module->Kernels.size()));
  if (!Module->Portable)
    return Module;
  const PropertySet &Values =
      findSet(Module->Portable->Properties, InitialValuesSet);
  for (const auto &[Symbol, Size] : Module->DeviceGlobals)
    if (std::optional<StringRef> Bytes = findBytes(Values, Symbol))
      Module->GlobalAddresses[Symbol] = allocateVariable(Size, *Bytes);
  return Module;
}

} // namespace lanewise
